"""A campaign's battle is fought as Mech Operations, on phones."""

import re

from playwright.sync_api import expect

BLANK = ("0", "0", "0", "0")


def test_a_campaign_battle_crosses_the_bridge_and_comes_back(served, phone):
    game_id, referee = served.start("nachtfalke", {"players": [{"name": "Red"}, {"name": "Blue", "faction": "clan"}]})
    while referee.seat_view(None).state.phase == "bases":
        seat = referee.seat_view(None).waiting[0]
        referee.submit(seat, {"type": "choose_base", "node": {"Red": "Eisenwacht", "Blue": "Sturmholm"}[seat]})
    for owner, name, tons in (("Red", "Atlas", 100), ("Blue", "Adder", 35)):
        unit = {"owner": owner, "node": "Nifleheim", "kind": "mech", "tons": tons, "name": name, "rating": "regular"}
        referee.submit("organiser", {"type": "add_unit", **unit})
    referee.submit("organiser", {"type": "correct_phase", "turn": 1, "phase": "combat"})
    referee.submit("Blue", {"type": "choose_edge", "node": "Nifleheim", "edge": "west"})
    referee.submit("organiser", {"type": "set_dice", "dice": "typed"})
    red, blue = (phone(served.join_path(game_id, seat)) for seat in ("Red", "Blue"))

    red.tab("Forces").open("Atlas").tap("Enter its BattleForce values").fill(re.compile("^Medium"), 6)
    red.look("own-card", whole=True).tap("Use these values").sees("damage 4/6/2/1")
    red.tap("To battle").tap("Offer to fight it as Mech Operations")
    blue.tap("To battle").sees("Red would fight this on the phones").look("bridge-offer").tap("Agree")
    red.is_told("Atlas's initiative").roll(2)
    blue.is_told("Adder's initiative").roll(7).is_told("At Nifleheim, Adder has 2 actions").tab("Fight")
    blue.sees("Adder", blue.page.get_by_role("region", name="West dale")).look("bridge-fight")
    blue.tap("Atlas").tap("Roll: Fire").roll(*BLANK).tap("Deal 2 damage").tap("End turn")
    red.is_told("Atlas has 2 actions").tap("To battle").tap("Adder").tap("Weapon: Heavy Autocannon").tap("Roll: Fire")
    red.roll(*BLANK).tap("Deal 6 damage")
    blue.is_told("what becomes of Adder").roll("+", "0", "0", "0")

    red.sees("The fight goes to Red.").look("bridge-over").tap("Read the report")
    red.sees("Atlas: damaged, 1 t ballistic spent, 1 t missiles spent").sees("Adder: destroyed").look("bridge-report")
    red.tap("Confirm")
    blue.is_told("Check the referee's report").tab("Battles").tap("Confirm")
    red.is_told("Allocation").tab("Forces").sees("Adder").sees("Repair · 90 WP")
    expect(red.page.locator("#tabs")).to_contain_text("Shop")
    assert sum("salvages" in line["text"] for line in referee.log(None)) == 1


def test_a_disputed_report_gives_way_to_a_fight_with_a_hidden_unit(served, phone):
    game_id, referee = served.start("nachtfalke", {"players": [{"name": "Red"}, {"name": "Blue"}]})
    while referee.seat_view(None).state.phase == "bases":
        seat = referee.seat_view(None).waiting[0]
        referee.submit(seat, {"type": "choose_base", "node": {"Red": "Eisenwacht", "Blue": "Sturmholm"}[seat]})
    for owner, name in (*(("Red", name) for name in ("Atlas", "Wasp", "Locust", "Stinger")), ("Blue", "Adder")):
        unit = {"owner": owner, "node": "Nifleheim", "kind": "mech", "tons": 50, "name": name, "rating": "regular"}
        referee.submit("organiser", {"type": "add_unit", **unit})
    referee.submit("organiser", {"type": "correct_phase", "turn": 1, "phase": "combat"})
    referee.submit("Blue", {"type": "choose_edge", "node": "Nifleheim", "edge": "west"})
    red = phone(served.join_path(game_id, "Red"))
    red.tab("Battles").tap("Secret note of hidden units").fill("Atlas", "south").look("hide").tap("Seal the note")
    referee.submit("Blue", {"type": "agree_to_mechops", "node": "Nifleheim"})
    referee.submit("Red", {"type": "report", "node": "Nifleheim", "winner": "Red"})
    referee.submit("Blue", {"type": "dispute", "node": "Nifleheim"})

    red.tab("Battles").look("disputed", whole=True).tap("Take my report back, and fight it as Mech Operations")

    red.tab("Fight").sees("Atlas", red.page.get_by_role("region", name=re.compile("^South"))).look("hidden")
    blue = phone(served.join_path(game_id, "Blue")).tab("Fight")
    expect(blue.page.get_by_role("region", name=re.compile("^South"))).not_to_contain_text("Atlas")
