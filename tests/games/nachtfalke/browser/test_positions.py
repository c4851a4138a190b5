"""The Nachtfalke pages that one ordinary campaign doesn't reach."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.phone import LAPTOP
from tests.games.nachtfalke.helpers import ORGANISER, Club, campaign, melee, skirmish

AWKWARD = 'Götterdämmerung "Gùn" & <李>'


def test_a_route_by_a_chosen_way_is_blocked_and_pressed_home(sit):
    club = campaign(movement="queued")
    club.add("Red", "Suburb", tons=20, name=AWKWARD)
    club.add("Blue", "Nifleheim", name="Atlas")
    club.start("movement")
    club.do("Blue", "queue_route", unit="B1", path=["Northtown"])
    club.do("Blue", "finish_moving")
    [red] = sit(club, "Red")
    red.open(AWKWARD).tap("Choose the way").tap("Through Mine").look("waypoint").tap_on_board("Northtown")
    red.sees("to Northtown by way of Redfort, Northtown and Mine", "#queued").sees("→ Northtown", "#movers")
    red.tap("Routes done").is_told("Your route is blocked").look("blocked")
    red.tap(re.compile("^Move .* to Northtown"), "#blocked").is_told("Fight the battle of Northtown")


def test_six_sides_become_five(sit):
    red, blue = sit(melee(6), "Red", "Blue")
    red.look("six-stacks").tap("To battle").tap("Ally with Blue for this battle").sees("an answer from Blue")
    blue.tap("To battle").sees("offer of alliance for this battle from Red").look("truce")
    blue.tap("Ally with Red for this battle").sees("enters from the west").look("five-sides", whole=True)
    blue.tap("Report the result").look("five-sided-report")


def test_the_battle_that_waits_for_me_comes_first(sit):
    club = campaign("is", "is", "is", turn=4)
    club.ally("Red", "Blue")
    club.ally("Red", "Gold")
    for seat, node in [("Blue", "Ford"), ("Gold", "Ford"), *((seat, "Works") for seat in club.seats)]:
        club.add(seat, node)
    club.start("combat")
    red, gold = sit(club, "Red", "Gold")
    red.tap("To battle").sees("Battle of Works").look("sides").tap("Stand aside at Works")
    gold.tab("Battles").open("Works", "#fronts").tap("Attack Works from the east").sees("enters from the east")
    gold.tap("Note the mapsheets").fill("Mapsheet 1", AWKWARD).tap("Remember for Works").sees(AWKWARD, ".deployment")
    gold.tap(re.compile("^Withdraw")).sees("Gold falls back from Works").sees("They wait until").look("retreat-waits")
    gold.sees("Battle of Ford")


def test_a_player_sees_what_a_withdrawal_costs_and_why_things_are_barred(sit):
    club = skirmish("is", "clan", "is")
    club.add("Red", "Bluefort")
    club.ally("Blue", "Gold")
    club.correct("add_pilot", owner="Gold")
    club.correct("place_pilot", pilot="pC1", captor="Blue")
    [blue] = sit(club, "Blue")
    blue.tap("To battle").sees("Withdraw · 5 to 20 WP").look("fare", whole=True).tap(re.compile("^Withdraw"))
    blue.look("retreat").tap("To Pass · 20 WP")
    blue.tab("Shop").sees("stands at Bluefort").look("shop-besieged")
    blue.tab("Forces").open("Medium 'Mech 1").sees("sells only at a base").look("no-sale")
    blue.tab("Diplomacy").sees("can only go free").look("only-free").tap("Offer to set free").sees("0 WP")


def test_a_dispute_is_settled_and_the_salvage_put_to_use(sit):
    club = skirmish(attackers=2)
    losses = {"A2": {"damage": "destroyed", "pilot": "escaped"}, "B1": {"pilot": "captured"}}
    club.do("Red", "report", node="Nifleheim", winner="Red", units=losses)
    red, blue, organiser = sit(club, "Red", "Blue", ORGANISER)
    blue.tap("To battle").tap("not what happened").fill("What is wrong?", AWKWARD).tap("Dispute")
    organiser.tap("To battle").sees(AWKWARD).tap("Settle it otherwise").tap("Settle the battle")
    blue.tab("Forces").sees("held by Red").look("captive")
    red.tab("Forces").look("salvage", whole=True).tap(re.compile("^Put .* in$")).sees("2 of 24")
    red.open("destroyed").tap("Sell · +40 WP").sees("1020 WP", ".tally")
    red.open("'Mech 1").tap("Buy a special ability").fill("Weapon", "AC/20").tap("60 WP", "#lessons form:has(select)")
    red.sees("Weapon Specialist (AC/20)", "#pilot").settle()
    red.tab("Diplomacy").look("prisoner").tap("Execute")
    expect(blue.page.locator("main")).not_to_contain_text("held by Red")


def test_an_alliance_ends_and_then_the_campaign(sit):
    club = campaign("is", "is", "clan", turn=4)
    club.ally("Red", "Blue")
    club.start("resources")
    red, gold = sit(club, "Red", "Gold")
    red.look("resources").tap("Alliances").tap("End alliance").sees("enemy", "#player-B")
    red.tap("Ending the campaign").tap("Vote to end the campaign")
    gold.tab("Diplomacy").tap("1 vote to stop").sees("Voting to stop: Red").look("leaving").tap("Resign")
    red.is_told("win")


def test_the_organiser_types_in_a_position(sit):
    [organiser] = sit(campaign(), ORGANISER)

    def correct(fold, form, button, **fields):
        if not organiser.page.locator(form).locator("select").first.is_visible():
            organiser.tap(fold)
        for label, value in fields.items():
            organiser.fill(re.compile(f"^{label}"), value, form)
        return organiser.look("correction").tap(button, form)

    correct("A treasury", "#fix-treasury", "Correct the treasury", Or=75).sees("Red: 75 WP")
    correct("Who holds", "#fix-node", "Correct the node", Node="Mine: neutral", Held="Blue").sees("Mine: Blue")
    correct("An alliance", "#fix-alliance", "Correct the alliance").sees("Red and Blue are allies")
    correct("The house rules", "#fix-options", "Change the house rules", Turn=9)
    correct("The turn and", "#fix-phase", "Go on from there", Turn=6).is_told("Turn 6")
    correct("A pilot", "#add-pilot", "Add the pilot, free", Name="Kai").sees("Red: Kai")
    correct("A unit or", "#add-unit", "Add the unit, free", Player="Blue", At="Mine", Tons=50, Name=AWKWARD)
    correct("A unit or", "#add-unit", "Add the unit, free", Tons=20, Name="Flea").sees("Blue: Flea, at Mine")
    organiser.tap("Correct it…")
    correct("", "#correct-unit", "Correct the unit", Damage="Crippled", Ballistic=1.5)
    organiser.tab("Forces").open("Blue").open(AWKWARD).sees("crippled").tap("Correct this pilot")
    correct("", "#correct-pilot", "Correct the pilot", Wounds="2")
    correct("", "#correct-abilities", "Correct the abilities", Ability="Dodge")
    organiser.tap("Prisoner of Red").tab("Forces").open("Blue").sees("held by Red").open("Flea")
    organiser.tap("Correct this unit").tap("Remove from the game").tab("Standings").sees("ends after turn 9")


def test_an_hpg_start_by_keyboard(sit):
    club = Club(("comstar", "is"))
    club.roll_as_usual()
    [red] = sit(club, "Red", **LAPTOP)

    def press(name):
        for _ in range(25):
            red.page.keyboard.press("Tab")
            if red.page.evaluate("document.activeElement.textContent") == name:
                red.page.keyboard.press("Enter")
                return red.settle()
        raise AssertionError(f"{name} is too many tab stops away")

    press("Skip the map")
    press("Relay").sees("serves you as a base and pays 10 WP").look("hpg")
    red.page.locator("#panel").focus()
    press("Start at Relay").is_told("Waiting for Blue")


def test_the_map_pans_and_pinches_without_choosing_a_node(sit):
    [red] = sit(campaign(), "Red")
    red.tap("Got it")  # the news lies above the map
    touch = red.page.context.new_cdp_session(red.page)

    def swipe(*steps):
        for number, xs in enumerate((*steps, [])):
            kind = "touchEnd" if not xs else "touchMove" if number else "touchStart"
            points = [{"id": finger, "x": x, "y": 250} for finger, x in enumerate(xs)]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        left, _, width, _ = map(float, red.page.locator("#map").get_attribute("viewBox").split())
        return left, width

    _, width = swipe([150, 200], [150, 200])
    left, pinched = swipe([150, 200], [140, 210], [125, 225])
    assert pinched == pytest.approx(width / 2, rel=0.1)
    assert swipe([200], [170], [140])[0] > left
    assert "node=" not in red.page.url
