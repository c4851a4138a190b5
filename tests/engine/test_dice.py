"""Dice, their odds and roll-offs."""

from collections import Counter
from fractions import Fraction

import pytest

from wartable.engine.dice import TWO_D6, TWO_D10, Call, Dice, Roll, SeededRoller, thrown
from wartable.engine.table import Table

FATE = Dice("4dF", 4, (-1, 0, 1))


def test_odds_are_exact():
    assert TWO_D6.chance(lambda total: total >= 8) == Fraction(15, 36)
    assert FATE.chance(lambda total: total >= 0) == Fraction(50, 81)
    assert TWO_D6.chance(lambda total: total > 12) == 0


@pytest.mark.parametrize("dice", [TWO_D6, TWO_D10, FATE], ids=lambda dice: dice.name)
def test_the_odds_shown_are_the_odds_rolled(dice):
    ways = len(dice.faces) ** dice.count
    rolled = Counter(thrown(dice, randomness).total for randomness in range(ways))

    assert {total: Fraction(count, ways) for total, count in rolled.items()} == dice.odds(int)
    assert sorted(rolled) == list(dice.totals)


def test_a_seeded_roller_is_fair_and_carries_on_from_a_count():
    call, roller = Call(TWO_D6, "Ann", "luck"), SeededRoller(7)
    rolls = [roller(call) for _ in range(7200)]

    pairs = Counter(roll.faces for roll in rolls)
    assert len(pairs) == 36
    assert all(140 < count < 260 for count in pairs.values())
    assert SeededRoller(7, drawn=100)(call) == rolls[100]


def test_only_those_who_tie_roll_again():
    totals = iter([7, 3, 7, 9, 5, 5, 12, 2])
    table = Table(lambda call: Roll("2d6", next(totals)))

    ranked = table.roll_off(["Ann", "Bob", "Cy", "Di"], lambda seat: table.roll(TWO_D6, seat, "initiative"))

    assert ranked == ["Bob", "Cy", "Ann", "Di"]
    assert [line.text for line in table.lines] == ["Ann and Cy tie, and roll again."] * 2
