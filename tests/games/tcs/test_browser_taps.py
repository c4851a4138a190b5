"""How many taps an attack and a turn take, on a phone."""

import re

from playwright.sync_api import expect

from tests.browser.table import drag_to, on_screen
from wartable.registry import rule_set

COUNT_TAPS = "window.taps = 0; addEventListener('pointerdown', () => (window.taps += 1), true)"


def count_taps(*phones):
    """Returns a function that tells how many there have been since, on all these phones."""
    for each in phones:
        each.page.evaluate(COUNT_TAPS)
    return lambda: sum(each.page.evaluate("taps") for each in phones)


def test_a_strafing_run_with_six_casualties_and_real_dice_takes_twelve_taps(served, phone):
    forces = [
        {"seat": "Red", "units": [{"profile": "X-Wing", "name": "Red One"}]},
        {"seat": "Blue", "units": [{"profile": "Stormtrooper Squad", "name": "First Squad"}]},
    ]
    game_id, referee = served.start(
        "tcs", {"forces": forces, "table": {"name": "Plain", "width": 48, "height": 36, "pieces": []}}
    )
    for _ in forces:
        referee.submit(referee.seat_view(None).waiting[0], {"type": "deploy_the_rest"})
    for seat, order in (
        ("organiser", {"type": "place_unit", "unit": "First Squad", "x": 24, "y": 18, "heading": 0}),
        ("Red", {"type": "set_dial", "unit": "Red One", "shape": "straight", "speed": 1}),
        ("Blue", {"type": "move_and_act", "unit": "First Squad", "action": "no_action"}),
        ("Red", {"type": "fly_and_act", "unit": "Red One", "altitude": "low", "action": "no_action"}),
        ("organiser", {"type": "set_dice", "dice": "typed"}),
    ):
        referee.submit(seat, order)
    red, blue = (phone(served.join_path(game_id, seat)) for seat in ("Red", "Blue"))
    taps = count_taps(red.look("strafe-aim"), blue)

    red.tap("Attack First Squad").look("strafe-roll").roll(4, 5)
    blue.is_told("Plastoid Armor").look("strafe-armor").roll(2)
    red.is_told("casualty").look("strafe-casualties").roll_each(7, 5, 9, 4, 8, 6)
    blue.is_told("Morale").roll(4, 4).look("strafe-devotion").tap("Accept the result")

    assert referee.seat_view(None).state.units["First Squad"].alive == [1, 1, 1]
    assert taps() <= 12
    for player in (red, blue):
        player.sees("6 damage", "#attacks").sees("5 riflemen and 1 WEB gunner", "#attacks")
        expect(player.sees("-1 Accuracy", "#attacks").page.locator("#attacks")).to_be_in_viewport()
    red.look("strafe-done")


def test_a_whole_turn_of_combined_arms_takes_both_players_twenty_five_taps(served, phone):
    game_id, referee = served.start("tcs", rule_set("tcs").shipped_setup("combined"), 1)
    for _ in range(2):
        referee.submit(referee.seat_view(None).waiting[0], {"type": "deploy_the_rest"})
    players = {seat: phone(served.join_path(game_id, seat)) for seat in referee.seats}
    taps = count_taps(*players.values())

    players["Red"].tap("speed 2 straight").look("turn-dials").tap("Set both")
    players["Blue"].tap("speed 2 straight").tap("Set all 3")
    while (view := referee.seat_view(None)).state.turn == 1:
        state, player = view.state, players[view.waiting[0]]
        player.page.wait_for_selector(f"html:not(.busy, .loading) body[data-seq='{referee.journal.seq}']")
        player.look(f"turn-{referee.journal.seq}-{state.phase}")
        if state.shot:
            player.tap(re.compile("^(Spend (focus|evade)|Kill|Use Fan)"))
        elif state.phase == "ground" and state.eligible[0].name == "Pathfinders":
            base = state.eligible[0].base
            player.page.mouse.click(*on_screen(player.page, base.x - 2, base.y + 2))
            player.tap("Evade")
        elif state.phase == "ground":
            player.tap("Advance and Focus")
        elif state.phase == "aerial" and state.acting:
            player.tap("Unload Sappers to the left, with the Grenade Launcher")
        elif state.phase == "aerial":
            player.tap("Go low, then fly" if state.eligible[0].name == "Lifter" else re.compile("^Fly.* and Focus"))
        else:
            player.tap(re.compile("^Attack "))

    log = "\n".join(line["text"] for line in referee.log(None))
    assert [len(re.findall(verb, log)) for verb in (r" moves? \d", " flies ", " token.| sets ")] == [4, 5, 9]
    assert log.count(" attacks ") >= 4
    assert taps() <= 25


def test_a_block_moves_together(served, phone):
    squads = [{"profile": "Rebel Soldier Squad", "name": name} for name in ("Rangers", "Sappers")]
    forces = [{"seat": "Red", "units": squads}, {"seat": "Blue", "units": [{"profile": "TIE Fighter"}]}]
    game_id, referee = served.start("tcs", {"forces": forces})
    for _ in forces:
        referee.submit(referee.seat_view(None).waiting[0], {"type": "deploy_the_rest"})
    referee.submit("Blue", {"type": "set_dial", "unit": "TIE Fighter", "shape": "straight", "speed": 2})
    before = referee.seat_view(None).state.units
    red = phone(served.join_path(game_id, "Red"))
    expect(red.page.locator(".follower")).to_be_hidden()
    expect(red.fill("With Sappers", True).page.locator(".follower")).to_be_visible()

    drag_to(red.page, before["Rangers"].base.x, before["Rangers"].base.y - 3)
    red.look("block").tap("Evade")

    for name in ("Rangers", "Sappers"):
        unit = referee.seat_view(None).state.units[name]
        assert (round(before[name].base.y - unit.base.y), unit.evade) == (3, 1)
