"""A battle at the table, marked on phones."""

from tests.games.silentdeath.helpers import Club


def test_a_battle_is_tapped_on_displays_and_its_report_confirmed(served, phone):
    club = Club({"players": [{"name": "Red", "house": "Ardent"}, {"name": "Blue", "house": "Brine"}]})
    for seat in ("Red", "Blue"):
        darts = [{"ship_class": "Dart II", "skills": [4, 4]}] * 5
        club.do(seat, "buy_ships", ships=[{"ship_class": "Mule", "name": "Dobbin", "skills": [4] * 4}, *darts])
        club.do(seat, "done")
    club.meet({"Red": "sweep"}, {"Blue": "sweep"})
    club.commit()
    game_id = served.data_folder.add(club.game._referee)
    red, blue = (phone(served.join_path(game_id, seat)) for seat in ("Red", "Blue"))

    red.open("Dobbin", "#force-Red").tap("Take 12 damage").tap("Erase 1 damage").tap("Patch a box")
    red.sees("1 of 2 this turn").tap("−1", "[aria-label='Mk 20 torpedo']").sees("3 of 4")
    red.tap("Killed", "[aria-label='Gunner 2']").fill("Drive now", "4").tap("Mark").sees("4", ".drive")
    red.page.evaluate("scrollTo(0, 0)")
    red.look("display").look("display-whole", whole=True)
    blue.sees("Drive 4 · DR 2 · 20 of 30 boxes").look("displays-listed", whole=True)
    blue.open("Dobbin", "#force-Red").sees("4", ".drive").look("display-of-another")
    assert not blue.page.locator(".damage-track button").count()

    blue.tap("Battle").open("Dart II", "#force-Blue").tap("Eject").sees("Ejected").look("display-ejected")
    blue.tap("Battle").tap("The battle is over: go to the reports").is_told("Confirm the reports")
    blue.sees("10 damage, 1 more patched").look("displays-reported", whole=True).tap("Confirm the reports")
    red.tab("Tonight").tap("Confirm the reports").is_told("Reload, repair")
