"""BattleTech on phones."""

import re

from playwright.sync_api import expect

from tests.browser.phone import LAPTOP
from tests.games.battletech.helpers import blue, red, setup
from tests.games.battletech.pages import SIX_WEAPONS, play_until, state_of

FIRE = re.compile(r"^Fire \d")


def choose(phone, label, within="#panel"):
    phone.part(within).get_by_label(label, exact=True).first.click()
    return phone.settle()


def test_six_weapons_take_six_taps_and_both_players_see_the_damage(served, phone):
    chosen = setup(red("Ace", SIX_WEAPONS, gunnery=1), blue("Brute"), *[blue("Bully")] * 3) | {"dice": "server"}
    game_id, referee = served.start("battletech", chosen)
    play_until(referee, "weapons", "Red")
    attacker, defender = (phone(served.join_path(game_id, seat)) for seat in ("Red", "Blue"))
    defender.tap("The story so far").page.evaluate("scrollTo(0, 9999)")
    attacker.page.evaluate("window.taps = 0; addEventListener('pointerdown', () => (window.taps += 1))")

    attacker.look("bt-targets").open("Brute", "#targets").look("bt-range")
    for label in ("4", "Rear", "Light woods"):
        choose(attacker, label)
    attacker.look("bt-advised").tap("All weapons")
    # Three medium lasers 9, a large laser 8, an SRM 4 3 and an LRM 10 4, less 10 heat sinks.
    attacker.sees("Leaves heat 14", "#trigger").look("bt-volley").tap("Fire 6 weapons")

    assert attacker.page.evaluate("window.taps") == 6
    assert len(state_of(referee).units["Ace"].turn.fired) == 6
    for name, each in (("attacker", attacker), ("defender", defender)):
        news = each.page.locator(".bt-attack").first
        each.sees(re.compile(r"\d of 6 hit\s+Ace\s+→\s+Brute.*loses \d+ armor", re.DOTALL), "#attacks")
        expect(each.look(f"bt-outcome-{name}").part(".attack-card")).to_be_in_viewport(ratio=1)
        expect(each.part(".attack-card .die-face")).to_have_count(12)
        expect(news.locator(".of-armor .fresh")).to_have_attribute("d", re.compile("^M"))
        expect(news).to_be_in_viewport(ratio=1)
    defender.tap("Brute", ".bt-attack").look("bt-sheet")
    phone(served.join_path(game_id), **LAPTOP).look("bt-screen")


def test_a_small_battle_on_two_phones_from_the_form_to_a_winner(served, phone):
    host = phone(served.host_path).tap("New game", "#battletech").look("bt-new-game", whole=True)
    host.fill("Where it is played", "With real miniatures").sees("miniatures and a map")
    for side, design in (("#side-0", "Beadle BDL-5T"), ("#side-1", "Dunnock")):
        for number in (4, 3, 2):
            host.fill(f"Unit {number}", "No unit", side)
            expect(host.part(side).get_by_label(f"Unit {number + 1}", exact=True)).to_have_count(0)
        menu = host.part(side).get_by_label("Unit 1", exact=True)
        menu.select_option(menu.locator("option", has_text=design).first.get_attribute("value"))
    host.sees("15 t", "#side-1 > summary").tap("Name, pilot and abilities", "#side-0").fill("Gunnery", 0, "#side-0")
    host.fill("Melee Specialist", True, "#side-0").look("bt-new-game-pilot", whole=True).tap("Start the game")
    phones = {name: phone(host.page.get_by_label(f"Link for {name}").input_value()) for name in ("Red", "Blue")}
    referee = served.data_folder.game(host.page.url.split("/")[4])

    while not (view := referee.seat_view(None)).state.result and view.state.turn < 4:
        seat, phase = view.waiting[0], view.state.phase
        up = phones[seat]
        expect(up.page.locator("body")).to_have_attribute("data-seq", str(view.seq))
        up.look(f"bt-{view.state.turn}-{phase}-{seat}")
        if phase == "movement":
            up.tap("Walk 3 hexes" if seat == "Red" else re.compile("Stand still|Stay down"))
        elif seat == "Blue":
            up.tap(re.compile("Hold fire|No attack"))
        elif phase == "weapons":
            choose(up.open("Dunnock", "#targets"), "1").tap(FIRE)
        else:
            choose(up.open("Dunnock", "#targets"), "+1 damage").look("bt-physical").tap("Kick")
    if not view.state.result:
        phones["Blue"].tap("Concede")
    phones["Blue"].is_told("Red holds the field").look("bt-won")


def test_a_turn_with_real_dice_on_one_phone(served, phone):
    game_id, referee = served.start("battletech", setup(red("Ace", SIX_WEAPONS), blue("Brute")))
    table = phone(served.join_path(game_id, "Red", "Blue"))
    table.roll(1, 2).roll(5, 6).sees("Blue won the initiative").look("bt-dice-move")
    table.tap("Run 5 hexes").tap("Walk 3 hexes").open("Brute", "#targets")
    choose(table, "3")
    for box in table.part("#volley").get_by_role("checkbox", checked=True).all()[::-1]:
        box.uncheck()
        table.settle()
    for arm in ("RA", "LA"):
        table.fill(f"Medium Laser ({arm})", True).settle()
    choose(table, "2")  # the player's own ticks outlast a new call
    table.tap("Fire 2 weapons").sees("7 or more").look("bt-dice-volley")  # 4 + ran 2 + 3 hexes 1
    table.roll_each(7, 6).look("bt-dice-location").roll(7)
    table.sees(re.compile(r"1 of 2 hit.*Brute loses 5 armor", re.DOTALL), "#attacks").look("bt-dice-outcome")
    assert state_of(referee).units["Brute"].sheet.armor["CT"] == 15
    table.tap("Hold fire").tap("No attack").tap("No attack").is_told("Turn 2")
