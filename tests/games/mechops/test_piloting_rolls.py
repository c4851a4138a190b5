"""Forced Piloting rolls. Brute's Piloting is 3."""

import pytest

from tests.games.mechops.helpers import ace, brute, fight, refused, tags


def hit_for(damage, **options):
    game = fight(ace(card={"short": damage}), brute(), **options)
    game.do("attack", 0, target="Brute")
    return game


def exploding(total):
    return [10] * (total // 10) + [total % 10]


@pytest.mark.parametrize(
    ("cost", "damage", "give_up", "number"),
    [
        ("dealt", 1, 1, 7),
        ("dealt", 2, 1, 10),
        ("dealt", 4, 1, 16),
        ("dealt", 7, 1, 25),
        ("forgone", 4, 1, 7),
        ("forgone", 4, 2, 10),
        ("forgone", 4, 4, 16),
    ],
)
@pytest.mark.parametrize("short_by", [0, 1])
def test_the_rest_is_dealt_and_reaching_the_number_passes(cost, damage, give_up, number, short_by):
    game = hit_for(damage, psr_cost=cost)

    game.do("deal", give_up=give_up)
    assert game.game.waiting == ["Blue"]
    game.roll(*exploding(number - 3 - short_by))

    assert game.lost("Brute") == damage - give_up
    assert game["Brute"].prone is bool(short_by)


@pytest.mark.parametrize(("cost", "damage", "give_up"), [("dealt", "0*", 1), ("dealt", 3, 2), ("forgone", 3, 4)])
def test_only_so_much_can_be_given_up(cost, damage, give_up):
    game = hit_for(damage, psr_cost=cost)

    with refused("ruling.12"):
        game.do("deal", give_up=give_up)


def test_a_damage_tag_can_pay_for_the_roll():
    game = hit_for("0*")

    game.do("deal", 3, give_up=1, tags=tags("Grit"))

    assert (game.lost("Brute"), game["Brute"].prone) == (0, True)


def test_passing_does_not_stand_a_prone_unit_up():
    game = hit_for(1)
    game.correct("Brute", prone=True)

    game.do("deal", 9, give_up=1)

    assert game["Brute"].prone


def test_giving_up_a_point_can_spare_the_target():
    game = hit_for(10)

    game.do("deal", 1, give_up=1)

    assert (game["Brute"].status, game["Brute"].structure, game["Brute"].prone) == ("fighting", 1, True)


def test_no_roll_is_offered_or_made_for_a_unit_that_is_taken_out_anyway():
    game = hit_for(11)

    assert not any(choice.get("give_up") for choice in game.game.choices("Red"))
    game.do("deal", 0, give_up=1)

    assert game["Brute"].status == "taken_out"
    assert "forced to roll" not in game.log
