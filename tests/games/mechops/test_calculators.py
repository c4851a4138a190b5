"""The calculators, against the rules written out again for icepool."""

from fractions import Fraction
from itertools import product

import icepool
import pytest

import wartable
from tests.games.mechops.helpers import refused

FATE = 4 @ icepool.Die([-1, 0, 1])
MISS, CRITICAL = -1, 1000


def calc(rule, **arguments):
    return wartable.calc("mechops", rule, **arguments)


def chance(die, outcome):
    return str(Fraction(die.probability(outcome)))


def attack_die(skill, piloting, base):
    def damage(fate):
        over = skill + fate - piloting
        return CRITICAL if fate == 4 else base + over // 3 if over >= 0 else base if fate == 3 else MISS

    return FATE.map(damage)


def test_attack():
    for skill, base, flanked, modifier in product(range(-2, 12), (0, 3), (False, True), (-2, 0)):
        die = attack_die(skill + flanked + modifier, 4, base + flanked)

        assert calc("attack", skill=skill, piloting=4, base=base, flanked=flanked, modifier=modifier) == {
            "hit": chance(die.map(lambda result: result != MISS), True),
            "critical": "1/81",
            "damage": {str(points): chance(die, points) for points in die if points not in (MISS, CRITICAL)},
        }


def test_maneuver():
    def result(over):
        return "both" if over >= 4 else "flanked" if over == 3 else "outmaneuvered" if over >= 0 else "nothing"

    for speed, modifier in product(range(14), (-1, 0, 2)):
        die = (FATE + 2 + speed + modifier - (3 + 5 + 1)).map(result)

        answer = calc("maneuver", piloting=2, speed=speed, target_piloting=3, target_speed=5, modifier=modifier)
        assert answer == {name: chance(die, name) for name in ("nothing", "outmaneuvered", "flanked", "both")}


def test_piloting_roll():
    d10 = icepool.d10.explode(depth=5)
    for piloting, dealt in product(range(-4, 13), range(10)):
        falls = d10 + piloting < 7 + 3 * dealt

        assert calc("piloting_roll", piloting=piloting, dealt=dealt) == {"fall": chance(falls, True)}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ((4, 3, 3, 1), (4, 3, 3, 1)),
        ((4, 3, 3, 11), (4, 3, 4, 9)),
        ((4, 3, 2, 1), (4, 3, 1, 7)),
        ((4, 3, 1, 7), (4, 3, 9, 2)),
        ((4, 3, 0, 4), (4, 3, 0, 3)),
        ((0, 9, 0, 5), (0, 9, 0, 5)),
        ((12, 12, 1, 6), (0, 0, 5, 9)),
        ((0, 0, 2, 9), (12, 12, 0, 6)),
        ((12, 0, 1, 12), (12, 0, 1, 12)),
    ],
)
def test_duel(first, second):
    shots = [attack_die(a[0], b[1], a[2]).clip(0, None) for a, b in [(first, second), (second, first)]]

    def step(turn, mine, theirs):
        if not mine or not theirs:
            return turn, mine, theirs
        if turn == 0:
            return shots[0].map(lambda damage: (1, mine, max(theirs - damage, 0)))
        return shots[1].map(lambda damage: (0, max(mine - damage, 0), theirs))

    ending = icepool.Die([(0, first[3], second[3])]).map(step, star=True, repeat="inf")

    assert calc("duel", first=first, second=second) == {"win": chance(ending.marginals[2], 0)}


def test_the_longest_duel_has_an_answer():
    unit = (3, 3, 1, 200)

    assert Fraction(1, 2) < Fraction(calc("duel", first=unit, second=unit)["win"]) < Fraction(51, 100)


@pytest.mark.parametrize(
    ("rule", "arguments"),
    [
        ("attack", {"skill": 4, "piloting": 3, "base": -1}),
        ("maneuver", {"piloting": 3}),
        ("piloting_roll", {"piloting": 3, "dealt": -1}),
        ("duel", {"first": [4, 3, 3, 0], "second": [4, 3, 3, 5]}),
        ("duel", {"first": [4, 3, 3], "second": [4, 3, 3, 5]}),
        ("duel", {"first": [4, 3, 3, 10**6], "second": [4, 3, 3, 5]}),
    ],
)
def test_bad_arguments_are_refused(rule, arguments):
    with refused("referee.calc"):
        calc(rule, **arguments)
