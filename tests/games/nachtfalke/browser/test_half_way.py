"""A campaign is carried on from paper, and has a mistaken report put right a week later."""

import re

from playwright.sync_api import expect

from tests.games.nachtfalke.helpers import ORGANISER, skirmish


def add_unit(host, **fields):
    for label, value in fields.items():
        host.fill(re.compile(rf"^\s*{label}"), value, "#add-unit")
    return host.tap("Add the unit")


def test_nachtfalke_after_five_turns_on_paper(served, phone):
    host = phone(served.host_path).tap("New game", "#nachtfalke").fill("Name of the game", "Paper")
    host.fill(re.compile(r"^\s*Map"), "The continent: 37 nodes, 6 bases").fill("Half way in", True).look(
        "paper-new"
    ).tap("Start the game")
    host.fill("Treasury", 140).fill("Eisenwacht", True).fill("Otterfurt", True).look("paper-holdings")
    host.tap("Save, and on to the units")
    add_unit(host, Name="Hunchback", At="Otterfurt", Pilot="Kai", Crippled=True).sees("needs a tonnage", "#notice")
    host.tap("Wounds, abilities").fill("Wounds", "2").fill("Ability 1", "Dodge").look("paper-refused")
    add_unit(host, Tons=50).sees("Kai 7/6, Dodge, 2 wounds").look("paper-units", whole=True).tap("Next: Blue")
    expect(host.page.get_by_label("Otterfurt")).to_be_disabled()
    host.fill("Treasury", 85).fill("Falkhorst", True).tap("Save, and on to the units")
    add_unit(host, Name="Adder", Tons=35).tap("Check, and play on").fill("Turn", 6)
    host.fill("Phase", "Movement: income is in").look("paper-last").tap("Play on from here")
    host.is_told("Turn 6: Movement").sees("Seats and codes").look("paper-done")

    view = served.data_folder.game("paper").seat_view(None).state
    assert [player.treasury for player in view.players.values()] == [140, 85]
    assert [(unit.name, unit.node, unit.damage) for unit in view.units.values()] == [
        ("Hunchback", "Otterfurt", "crippled"),
        ("Adder", "Falkhorst", "none"),
    ]


def test_a_nachtfalke_report_of_twelve_is_corrected_a_turn_later(sit):
    club = skirmish(attackers=6, defenders=6)
    red, blue, organiser = sit(club, "Red", "Blue", ORGANISER)
    units = red.tap("To battle").tap("Report the result").page.locator(".casualty")
    expect(units).to_have_count(12)
    red.page.get_by_role("radio", name="Red").check()
    red.fill("Destroyed", True, units.first).look("twelve", whole=True).tap("Send the report")  # one of Blue's, wrongly
    blue.tap("To battle").sees("Every other unit came through the fighting unharmed").tap("Confirm").tap("To Southtown")
    red.is_told("Allocation").tap("Done")
    blue.tap("Done").is_told("Turn 2: Movement")

    organiser.tab("Forces").open("destroyed").tap("Correct this unit").fill("Player", "Blue").fill("At", "Southtown")
    organiser.fill("Damage", "Damaged").fill("Why", "misread sheet").tap("Correct the unit")
    organiser.tab("Forces").open("Blue").open("'Mech crew").tap("Correct this pilot").tap(re.compile("^In "))
    blue.tab("Forces").sees("6 of 24").is_told("Turn 2: Movement").tab("Log").sees("misread sheet")
    red.tab("Map").open("'Mech 1", "#movers").tap("All here").tap_on_board("Northtown")
    red.tab("Log").sees("You queue Medium 'Mech 6 to Northtown")
