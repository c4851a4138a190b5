"""A campaign is carried on from paper, and has a mistaken report put right a week later."""

from playwright.sync_api import expect

from tests.games.silentdeath.helpers import battle, ship
from wartable.engine.state import ORGANISER


def test_silent_death_after_five_nights_on_paper(served, phone):
    host = phone(served.host_path).tap("New game", "#silentdeath").fill("Name of the game", "Paper")
    host.fill("Player 3's name", "").fill("Player 4's name", "").fill("Half way in", True).tap("Start the game")
    host.fill("Points unspent", 12.5).fill("Last operation", "Defensive").look("paper-house")
    host.tap("Save, and on to the ships").fill("Class", "Mule").sees("Gunner 2").fill("Name", "Old Faithful")
    host.fill("Damage", 5).fill("Piloting", "9").fill("Gunner 2", "Empty").tap("Add the Mule").sees("P9 G4 · G4")
    host.look("paper-ships", whole=True).tap("Play on").sees("can't field a defensive force").look("paper-unready")

    referee = served.data_folder.game("paper")
    for owner in referee.seats * 4:
        referee.submit(ORGANISER, {"type": "add_ship", "owner": owner, "ship_class": "Dart", "skill": 3})
    host.open("Blue", "#sheets").tap("Save, and on to the ships").tap("Check, and play on").fill("Session", 6)
    host.look("paper-totals").tap("Play on from here").is_told("Session 6: Attendance")
    red = referee.seat_view(None).state.players["Red"]
    assert (red.house, red.purse, red.last_operation) == ("Ardent", 12.5, "defensive")


def test_a_silent_death_report_of_twelve_is_corrected_a_night_later(sit):
    club = battle(fleet=[ship("Gnat")] * 24, force=[f"A{number}" for number in range(1, 13)])
    club.do("Red", "stop_the_clock")
    red, blue, organiser = sit(club, "Red", "Blue", ORGANISER)
    ships = red.page.locator(".casualty")
    expect(ships).to_have_count(12)
    red.fill("Destroyed", True, ships.first).fill("New damage", 17, ships.last).look("twelve-ships", whole=True)
    red.tap("Send my report")
    blue.sees("17 damage").look("their-report").tap("Send my report").tap("Something is wrong")
    blue.fill("Tell the organiser what", "Too kind").look("disputing", whole=True).tap("Dispute the reports")
    corrections = organiser.page.url
    organiser.tab("Tonight").sees("Too kind").look("settling", whole=True).tap("Confirm the reports")
    organiser.page.goto(corrections)
    blue.tap("Done")
    red.tap("Done").is_told("Session 2: Attendance")

    organiser.tap("A ship").tap("Add it…").fill("Class", "Gnat").fill("Name", "Gnat 1").look("lost-ship")
    organiser.tap("Add the Gnat")
    red.tap("Here")
    blue.tap("Here").is_told("Choose your operation")
    organiser.tab("Fleet").open("Gnat 12").tap("Correct this ship").fill("Damage", 7).tap("Correct the ship")
    red.tab("Fleet").sees("7 damage").sees("242 TPV").is_told("Session 2: Operations")
