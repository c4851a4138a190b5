"""Half-filled forms survive, and Done can be taken back."""

from playwright.sync_api import expect

from tests.games.silentdeath.helpers import Club, battle, setup, ship


def test_a_half_filled_report_outlives_a_reload_and_a_change_of_tab(sit):
    club = battle()
    club.do("Red", "stop_the_clock")
    red, blue = sit(club, "Red", "Blue")
    damage, pilot = (red.page.locator(f"[name^='ships.A1.{name}']").first for name in ("damage", "crew"))
    red.fill("New damage", 3).tap("Crew, life pods")
    pilot.select_option("ejected")

    red.page.reload()
    red.tab("Fleet").tab("Tonight")
    blue.tap("Send my report")

    expect(damage).to_have_value("3")
    expect(pilot).to_have_value("ejected")
    red.look("report-restored", whole=True).tap("Send my report")
    assert red.page.evaluate("sessionStorage.length") == 0
    blue.sees("life pod", "#follows").look("report-follows")


def test_how_many_keeps_the_rows_below_and_done_can_be_reopened(sit):
    club = Club(setup())
    club.do("Red", "buy_ships", ships=[ship()] * 5)
    (red,) = sit(club, "Red")
    red.tab("Shipyard").open("Wasp").page.get_by_label("Another class").select_option(index=0)
    red.tap("Add").fill("Name of ship 2", "Last").fill("Name of ship 1", "First").tap("3", "#lot-1")

    for number, name in enumerate(("First", "", "", "Last"), 1):
        expect(red.page.get_by_label(f"Name of ship {number}")).to_have_value(name)

    red.tap("Done").look("done").tap("Reopen my purchases").is_told("Buy your starting fleet")


def test_the_next_player_on_one_phone_does_not_get_what_the_last_typed(served, sit):
    (shared,) = sit(Club(setup()), "Red")
    red_order = shared.tab("Shipyard").open("Wasp").fill("Name of ship 1", "Surprise").page.url
    name = shared.page.get_by_label("Name of ship 1")

    shared.visit(served.join_path(served.data_folder.ids()[0], "Blue")).tab("Shipyard").open("Wasp")
    expect(name).to_have_value("")

    shared.visit(red_order)
    expect(name).to_have_value("Surprise")
