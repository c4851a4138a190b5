"""Quick combat's odds, against every fall of the dice: counted here from the rulings, and played through the gate."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import wartable
from tests.games.operators.helpers import blue, kidnap, piece, red
from wartable.engine.dice import Roll
from wartable.engine.state import copied
from wartable.engine.table import Table
from wartable_games.operators.rules import RULES, quick
from wartable_games.operators.rules.attacks import Attack

D10 = range(1, 11)


@pytest.mark.parametrize("melee", [1, 3])
@pytest.mark.parametrize(("power", "armor"), [(0, 0), (2, 5), (6, 4), (0, 10), (1, 10)])
def test_the_calculator_agrees_with_a_count(power, armor, melee):
    for skill, cover, leader in product((0, 3, 7, 12), (False, True), (False, True)):
        needed = skill - 2 * cover + leader - 2 * (melee > 1)
        hits = [die for die in D10 if die <= min(max(needed, 1), 9)]
        wounds = [1 for _, struck, save in product(hits, range(melee), D10) if struck == 0 and save > armor - power]

        answer = wartable.calc(
            "operators", "attack", skill=skill, power=power, armor=armor, cover=cover, leader=leader, melee=melee
        )

        assert answer == {"hit": str(Fraction(len(hits), 10)), "wound": str(Fraction(len(wounds), 100 * melee))}


def test_the_odds_shown_are_those_of_play():
    """Bea hits on 7 - 2 - 2 + 1, and strikes each of the pair half the time. Ann saves on 4, and Bob on 2."""
    state = kidnap(
        red("Ann"),
        blue("Bob", armor=3),
        blue("Bea", 18, 10, ranged=7),
        blue("Sarge", 20, 10, leader=True),
        terrain=[piece("woods", 17, 17, 19, 19)],
    ).state
    state.to_play, attack, killed = "Blue", Attack("Bea", "Ann", "Rifle"), Counter()

    for dice in product(D10, repeat=3):
        played, roller = copied(state), (Roll("1d10", die) for die in dice)
        RULES.play(played, "Blue", attack, Table(lambda _, roller=roller: next(roller)))
        killed.update(name for name, model in played.models.items() if not model.wounds)

    assert killed == {"Ann": 4 * 5 * 6, "Bob": 4 * 5 * 8}
    assert quick.chances_to_wound(attack.shot(state)) == {name: Fraction(n, 1000) for name, n in killed.items()}
