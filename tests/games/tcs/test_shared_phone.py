"""One phone for both players, with real dice."""

from tests.games.tcs.helpers import battle, ship
from tests.web.browsing import host


def test_a_collision_asks_for_dice_under_no_dial_and_a_mistyped_one_is_retyped(served, phone):
    fleet = [ship("Red", "One", 10, 10), ship("Red", "Two", 30, 10), ship("Blue", "Foe", 10, 40)]
    game = battle(*fleet, ship("Blue", "Wing", 30, 40), play="companion")
    for seat, unit in (("Red", "One"), ("Red", "Two"), ("Blue", "Foe"), ("Blue", "Wing")):
        game.do("set_dial", by=seat, unit=unit, shape="straight", speed=3 if unit in ("Two", "Wing") else 1)
    game_id = host(served, game.game)
    referee = served.data_folder.game(game_id)
    flier = referee.seat_view(None).waiting[0]
    own, other, struck = {"Red": ("One", "Blue", "Foe"), "Blue": ("Foe", "Red", "One")}[flier]
    referee.submit(flier, {"type": "fly", "unit": own})
    referee.submit(flier, {"type": "flown", "collided": struck})

    shared = phone(served.join_path(game_id, "Red", "Blue")).roll(2).sees(f"{other} rolls", ".roll")
    assert "speed 3" not in shared.look("collision").page.content()
    shared.tap(f"Retype {flier}'s last roll (2)").sees("mistyped 1d6 as 2", "#gone-back").look("retyped")
    shared.roll(3).roll(4)
    assert f"{own} rolls 3: no harm." in [line["text"] for line in referee.log(None)]
    shared.sees("I am")  # the next to fly is shown a dial
