"""Dials, maneuvers, altitude and collisions."""

from math import sqrt

import pytest

from tests.games.tcs.helpers import BASE, battle, refused, ship

DIAGONAL = sqrt(0.5)


def far_off():
    return ship("Blue", "Bandit", 44, 50)


@pytest.mark.parametrize(
    ("mode", "speed", "inches"),
    [("space", 1, 3), ("space", 2, 6), ("space", 3, 9), ("ground", 1, 6), ("ground", 2, 9), ("ground", 3, 12)],
)
def test_every_maneuver_ends_where_the_tape_measure_puts_it(mode, speed, inches):
    game = battle(ship("Red", "Ace", 20, 12), far_off(), mode=mode)
    game.dial("Bandit")
    for shape, side, across, up, heading in [
        ("straight", None, 0, 1, 0),
        ("k_turn", None, 0, 1, 180),
        ("bank", "left", -DIAGONAL, DIAGONAL, 315),
        ("bank", "right", DIAGONAL, DIAGONAL, 45),
        ("turn", "left", -DIAGONAL, DIAGONAL, 270),
        ("turn", "right", DIAGONAL, DIAGONAL, 90),
        ("sloop", "left", -DIAGONAL, DIAGONAL, 135),
        ("sloop", "right", DIAGONAL, DIAGONAL, 225),
        ("troll", "left", -DIAGONAL, DIAGONAL, 180),
        ("troll", "right", DIAGONAL, DIAGONAL, 180),
    ]:
        with game.trying():
            game.dial("Ace", shape, speed, side)
            game.do("fly", unit="Ace")
            assert game.at("Ace") == (20 + across * inches, 12 + up * inches, heading), (shape, side)


@pytest.mark.parametrize("dial", [("straight", 6), ("bank", 1), ("straight", 1, "left")])
def test_a_maneuver_must_be_on_the_dial(dial):
    game = battle(ship("Red", "Ace", 20, 12), far_off())

    with refused("maneuvers", "dial has no"):
        game.dial("Ace", *dial)


def test_a_dial_is_secret_until_it_is_flown_and_can_be_changed_until_all_are_set():
    games = [battle(ship("Red", "Ace", 20, 12), far_off()) for _ in range(2)]
    for game, shape in zip(games, ("sloop", "troll"), strict=True):
        game.dial("Ace")
        game.dial("Ace", shape, 2, "left")
        with refused("maneuvers", "not an aircraft of yours"):
            game.do("set_dial", by="Blue", unit="Ace", shape="straight", speed=1)
        game.dial("Bandit")
    first, second = (game.game for game in games)

    for seat in ("Blue", None):
        assert first.view(seat) == second.view(seat)
        assert [line["text"] for line in first.log(seat)] == [line["text"] for line in second.log(seat)]
    with refused("ruling.5"):
        games[0].dial("Ace")
    games[0].do("fly", unit="Ace")
    assert "speed 2 left Sloop" in games[0].log


def test_red_gives_stress_which_bars_actions_and_red_until_green_removes_it():
    game = battle(ship("Red", "Ace", 20, 8), far_off(), mode="space")
    game.dial("Ace", speed=4)
    game.dial("Bandit")
    game.do("fly", unit="Ace")
    assert (game["Ace"].stress, game.view["acting"]) == (1, None)

    game.next_turn()
    with refused("ruling.20", "stressed"):
        game.dial("Ace", speed=4)
    game.dial("Ace", speed=5)
    game.dial("Bandit")
    game.do("fly", unit="Ace")
    game.do("focus")
    assert (game["Ace"].stress, game["Ace"].focus) == (0, 1)


def test_a_ship_that_is_stressed_after_setting_a_red_dial_flies_a_white_straight():
    game = battle(ship("Red", "Ace", 20, 12), far_off(), mode="space")
    game.dial("Ace", "k_turn", 4)
    game.dial("Bandit")
    game.correct("Ace", stress=1)

    game.do("fly", unit="Ace")

    assert game.at("Ace") == (20, 18, 0)
    assert game["Ace"].stress == 1


def test_the_lowest_skill_moves_first_and_fires_last():
    game = battle(
        ship("Red", "Ace", 20, 12, pilot_skill=5), ship("Blue", "Bandit", 20, 24), mode="space", until="aerial"
    )
    assert game.game.waiting == ["Blue"]

    game.until("aerial_attacks")
    assert game.game.waiting == ["Red"]


@pytest.mark.parametrize(("skill", "fires_back"), [(0, True), (1, False)])
def test_a_ship_killed_by_equal_skill_still_fires(skill, fires_back):
    game = battle(
        ship("Red", "Ace", 20, 12, pilot_skill=skill, hull=3), ship("Blue", "Bandit", 20, 24, hull=3), mode="space"
    )

    game.attack("Ace", "Bandit", 7)
    if fires_back:
        game.attack("Bandit", "Ace", 7)

    assert game.game.result["winners"] == ([] if fires_back else ["Red"])


def test_leaving_the_table_destroys_a_ship():
    game = battle(ship("Red", "Ace", 3, 12, 270), far_off(), mode="space")

    game.next_turn()

    assert game.game.result["winners"] == ["Blue"]


def test_the_offered_dials_leave_room_for_the_next_turn():
    game = battle(ship("Red", "Ace", 20, 40), far_off())

    straights = [each["speed"] for each in game.game.choices("Red") if each["shape"] == "straight"]

    assert straights == [1, 2, 3]  # 4 and 5 end on the table too, but too near its edge to turn


def test_altitude_changes_before_the_dial_is_flown_and_only_over_the_ground():
    game = battle(ship("Red", "Ace", 20, 12), far_off(), until="aerial")
    game.do("fly", unit="Ace", altitude="low")
    assert game["Ace"].altitude == "low"

    game = battle(ship("Red", "Ace", 20, 12), far_off(), mode="space", until="aerial")
    with refused("altitude"):
        game.do("fly", unit="Ace", altitude="low")


def head_on(altitude="high", others="high", shape="straight", **more):
    game = battle(
        ship("Red", "Ace", 20, 12, altitude=altitude), ship("Blue", "Bandit", 20, 18, altitude=others), **more
    )
    game.dial("Ace", shape, 1 + (more.get("mode") == "space"))
    game.dial("Bandit")
    return game


def test_a_ship_that_collides_backs_up_and_loses_its_action_and_reversal():
    game = head_on(shape="k_turn")

    game.do("fly", 5, 5, unit="Ace")

    assert game.at("Ace") == (20, 18 - BASE, 0)
    assert game.view["acting"] is None
    assert game["Ace"].altitude == game["Bandit"].altitude == "high"


@pytest.mark.parametrize(("dice", "altitudes"), [((6, 1), ("low", "high")), ((1, 6), ("high", "low"))])
def test_a_six_in_a_collision_lowers_that_ship(dice, altitudes):
    game = head_on()

    game.do("fly", *dice, unit="Ace")

    assert (game["Ace"].altitude, game["Bandit"].altitude) == altitudes


def test_a_six_in_a_low_collision_is_a_critical():
    game = head_on("low", "low")

    game.do("fly", 6, 1, 5, unit="Ace")

    assert (game["Ace"].hull, game["Bandit"].hull) == (4, 5)


def test_ships_at_different_altitudes_do_not_collide():
    game = head_on("low", "high")

    game.do("fly", unit="Ace")

    assert game.at("Ace") == (20, 18, 0)


def test_a_ship_with_no_clear_place_stays_as_it_was():
    game = battle(ship("Red", "Ace", 20, 12, altitude="low"), ship("Blue", "Hulk", 20, 15, base_mm=150), until="aerial")

    game.do("fly", 1, 1, unit="Ace", altitude="high")

    assert game.at("Ace") == (20, 12, 0)


def test_ships_that_touch_cannot_fire_at_each_other():
    game = battle(
        ship("Red", "Ace", 20, 12, pilot_skill=1),
        ship("Blue", "Bandit", 20, 18),
        ship("Blue", "Other", 22, 26),
        mode="space",
    )

    with refused("ruling.20", "touching"):
        game.attack("Ace", "Bandit")


def test_beside_miniatures_the_players_say_how_a_maneuver_ended():
    game = head_on(play="companion")
    game.do("fly", unit="Ace")
    with refused("ruling.7"):
        game.do("flown", collided="Ace")
    game.do("flown", 6, 2, collided="Bandit")
    assert game["Ace"].altitude == "low"

    game.do("fly", unit="Bandit")
    game.do("flown", off_table=True)
    assert game.game.result["winners"] == ["Red"]
