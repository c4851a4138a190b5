"""The odds of an attack, against every roll played through the gate."""

from collections import Counter
from fractions import Fraction

import pytest

from tests.games.tcs.helpers import GUN, firefight, rebels, tank, troopers
from wartable.engine.dice import Roll
from wartable.engine.state import copied
from wartable.engine.table import Table
from wartable_games.tcs.rules import RULES
from wartable_games.tcs.rules.attacks import Attack
from wartable_games.tcs.rules.damage import Devotion
from wartable_games.tcs.rules.odds import shot_odds


def played_out(state, seat, order, rolls=()):
    """Each way in which an order and the choices after it can go, as the state that results and its chance."""

    class OutOfDiceError(Exception):
        pass

    def roller(call):
        if (total := next(supply, None)) is None:
            raise OutOfDiceError(call.dice)
        return Roll(call.dice.name, total)

    supply, after = iter(rolls), copied(state)
    table = Table(roller)
    try:
        RULES.play(after, seat, order, table)
    except OutOfDiceError as wanted:
        for total, chance in wanted.args[0].odds(int).items():
            for *end, then in played_out(state, seat, order, (*rolls, total)):
                yield *end, chance * then
        return
    log = " ".join(line.text for line in table.lines)
    if not after.shot:
        yield after, log, Fraction(1)
        return
    (seat,) = RULES.waiting(after)
    choice = list(RULES.choices(after, seat))[-1]  # the commander, on a 12
    if after.shot.awaits == "devotion":
        choice = Devotion(after.shot.morale_roll - 2 * (not after.units["It"].alive[2]) <= 4)
    for end, more, chance in played_out(after, seat, choice):
        yield end, log + more, chance


def strength(target):
    return sum(target.alive) + target.shields + target.hull


@pytest.mark.parametrize(
    ("target", "alive", "weapon"),
    [
        (troopers(name="It"), [0, 2, 1], GUN | {"damage": 1}),
        (troopers(name="It"), [1, 0, 1], GUN | {"damage": 2}),
        (rebels(y=18, seat="Blue", name="It"), [1, 1, 1], GUN | {"damage": 2}),
        (tank(name="It", size="large", shields=1, hull=9), None, GUN | {"grenades": True}),
    ],
)
def test_the_odds_are_those_of_play(target, alive, weapon):
    game = firefight(tank("Red", y=12, name="Gunner", accuracy=-2 * bool(alive), weapons=[weapon]), target)
    if alive:
        game.correct("It", alive=alive)
    state, order = game.state, Attack("Gunner", "It")
    found, losses = Counter(), Counter()

    for end, log, chance in played_out(state, "Red", order):
        found["hit"] += chance * ("a hit" in log)
        found["shock"] += chance * ("Morale chart" in log or "A critical" in log)
        found["breaks"] += chance * end.units["It"].broken
        losses[strength(state.units["It"]) - strength(end.units["It"]) - log.count("takes 1 damage")] += chance

    odds = shot_odds(state, order.shot(state))
    assert odds.shock
    assert (odds.hit, odds.shock, odds.breaks, odds.losses) == (found["hit"], found["shock"], found["breaks"], losses)
