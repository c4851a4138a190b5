"""The Move action."""

import pytest

from tests.games.mechops.helpers import ace, brute, fight, refused


@pytest.mark.parametrize(
    ("card", "zones"),
    [
        ({"walk": 4}, 1),
        ({"walk": 5}, 1),
        ({"walk": 6}, 2),
        ({"walk": 12}, 2),
        ({"walk": 6, "speed": "medium"}, 1),
    ],
)
@pytest.mark.parametrize("jump", [False, True])
def test_medium_changes_one_zone_and_fast_two(card, zones, jump):
    game = fight(ace(card=card | {"jump": True}, zone="West"), brute())
    way = ["West", "Woods", "Hill", "Lake"]

    with refused("move", "too far"):
        game.do("move", to=way[zones + 1], jump=jump)
    game.do("move", to=way[zones], jump=jump)

    assert game["Ace"].zone == way[zones]


@pytest.mark.parametrize("card", [{"walk": 1}, {"walk": 3}, {"walk": 4, "speed": "slow"}])
def test_slow_takes_two_moves_to_change_a_zone(card):
    game = fight(ace(card=card), brute())

    game.do("move", to="Lake")
    assert game["Ace"].zone == "Hill"
    game.do("move", to="Lake")

    assert (game["Ace"].zone, game["Ace"].heading) == ("Lake", None)


def test_half_a_move_carries_over_and_leaves_the_unit_where_it_was():
    game = fight(ace(card={"walk": 3}), brute())
    game.do("move", to="Lake")
    assert game.attack(0, style="physical") == 2
    game.next_round()

    game.do("move", to="Lake")

    assert game["Ace"].zone == "Lake"


def test_half_a_move_is_lost_by_heading_elsewhere():
    game = fight(ace(card={"walk": 3}), brute())
    game.do("move", to="Lake")
    game.do("move", to="Woods")
    game.next_round()

    game.do("move", to="Lake")

    assert game["Ace"].zone == "Hill"


def test_moves_that_make_no_sense_are_refused():
    game = fight()

    for rule, order, fields in [
        ("move", "move", {"to": "Hill"}),
        ("setup", "move", {"to": "Moon"}),
        ("move", "stand_up", {}),
        ("ruling.5", "move", {"to": "Lake", "jump": True}),
        ("ruling.5", "maneuver", {"target": "Brute", "jump": True}),
    ]:
        with refused(rule):
            game.do(order, **fields)


def test_a_unit_with_no_walking_speed_stays_put_but_can_stand():
    game = fight(ace(card={"walk": 0, "jump": True}, zone="West"), brute())
    game.correct("Ace", prone=True)
    game.do("stand_up")

    for order, fields in [("move", {"to": "Woods"}), ("move", {"to": "Woods", "jump": True}), ("flee", {})]:
        with refused("umpire.immobile"):
            game.do(order, **fields)


def test_a_prone_unit_must_spend_a_move_before_it_moves_maneuvers_or_strikes():
    game = fight(ace(zone="West"), brute(zone="West"))
    game.correct("Ace", prone=True)

    for order, fields in [
        ("move", {"to": "Woods"}),
        ("flee", {}),
        ("maneuver", {"target": "Brute"}),
        ("attack", {"target": "Brute", "style": "physical"}),
    ]:
        with refused("ruling.13"):
            game.do(order, **fields)
    game.do("stand_up")

    assert (game["Ace"].prone, game.view["actions_left"]) == (False, 1)


def test_a_prone_unit_can_shoot_and_block():
    game = fight()
    game.correct("Ace", prone=True)

    assert game.attack(-1) == 3
    game.do("block", 2)

    assert game["Ace"].block == 2
