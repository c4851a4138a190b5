"""The odds that are shown are those of play: all 81 Fate rolls, through the gate."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tests.games.mechops.helpers import GUN, ace, brute, fight, mech, tags
from wartable.engine.orders import read_order
from wartable_games.mechops.rules import RULES
from wartable_games.mechops.rules.odds import attack_odds

ROLLS = [list(faces) for faces in product((-1, 0, 1), repeat=4)]
ONE_ROLL = Fraction(1, 81)


def position(attacker=None, target=None, marks=None, jump=False, **options):
    card = {"jump": True, "melee_weapon": True}
    game = fight(ace(**{"card": card} | (attacker or {})), brute(**target or {}), mech("Ally", "Red"), **options)
    if jump:
        game.do("maneuver", -4, target="Brute", jump=True)
    if marks:
        game.correct("Brute", **marks)
    return game


def typed(order, **fields):
    return read_order({"type": order, **fields}, RULES.order_types)


def chance_of_a_fall(game, tens=()):
    """Force the roll, and try every face of the d10. Where no face up to 9 falls, no higher roll will."""
    falls = 0
    for face in range(1, 10):
        with game.trying():
            game.do("deal", give_up=1)
            game.roll(*tens, face)
            falls += game["Brute"].prone
    return (falls + chance_of_a_fall(game, (*tens, 10))) / 10 if falls else Fraction(0)


ATTACKS = {
    "plain": ({}, {}),
    "flanked": ({"marks": {"flanked": True, "outmaneuvered_by": "Ally"}}, {}),
    "blocked": ({"marks": {"block": 3}}, {}),
    "jumped": ({"jump": True}, {}),
    "tagged": ({}, {"tags": tags(GUN, "Rain")}),
    "hopeless": ({"target": {"piloting": 12}}, {}),
    "0*": ({"attacker": {"card": {"short": "0*"}, "operations": 0}}, {}),
    "tags_reach_specials": ({"target": {"piloting": 9}, "tags_reach_specials": True}, {"tags": tags("Grit")}),
    "forgone": ({"psr_cost": "forgone"}, {}),
    "physical": ({"attacker": {"piloting": 5}}, {"style": "melee_weapon"}),
    "from above": ({"jump": True}, {"style": "death_from_above"}),
    "near death": ({"marks": {"armor": 0, "structure": 4}, "attacker": {"gunnery": 7}}, {}),
}


@pytest.mark.parametrize(("where", "fields"), ATTACKS.values(), ids=ATTACKS)
def test_an_attack(where, fields):
    game = position(**where)
    shown = attack_odds(game.state, typed("attack", target="Brute", **fields))
    hit = critical = taken_out = fall = 0
    damage, falls = Counter(), {}

    for faces in ROLLS:
        with game.trying():
            game.do("attack", faces, target="Brute", **fields)
            view = game.view
            if view["hit"] and not view["roll"]:
                waiting_hit = repr(view)  # the same position needn't be weighed twice
                if waiting_hit not in falls:
                    can_force = any(
                        choice.get("give_up") and not choice.get("tags") for choice in game.game.choices("Red")
                    )
                    falls[waiting_hit] = chance_of_a_fall(game) if can_force else 0
                fall += ONE_ROLL * falls[waiting_hit]
                game.do("deal")
            if game.view["roll"]:
                game.roll(0)
            story = game.log
            taken_out += ONE_ROLL * (game["Brute"].status == "taken_out")
            hit += ONE_ROLL * ("a miss" not in story)
            if "critical" in story:
                critical += ONE_ROLL
            elif dealt := re.search(r"takes (\d+) damage", story):
                damage[int(dealt[1])] += ONE_ROLL

    assert (hit, critical, damage) == (shown.hit, shown.critical, shown.damage)
    assert (taken_out, fall) == (shown.taken_out, shown.fall)


MANEUVERS = {
    "plain": ({}, {}, {}),
    "jumping, with tags": ({}, {}, {"jump": True, "tags": tags("Grit", "Rain")}),
    "flanked": ({"attacker": {"piloting": 6}}, {"flanked": True}, {}),
    "second unit": ({"marks": {"outmaneuvered_by": "Ally"}}, {}, {"jump": True}),
}
GAINS = {(False, False): "nothing", (True, False): "outmaneuvered", (False, True): "flanked", (True, True): "both"}
AS_SECOND_UNIT = {"nothing": "outmaneuvered", "pincer": "flanked", "flanked": "both", "both": "both"}


@pytest.mark.parametrize(("where", "own", "fields"), MANEUVERS.values(), ids=MANEUVERS)
def test_a_maneuver(where, own, fields):
    game = position(**where)
    if own:
        game.correct("Ace", **own)
    shown, played = Counter(), Counter()
    for edge, chance in typed("maneuver", target="Brute", **fields).contest(game.state).odds().items():
        shown[AS_SECOND_UNIT[edge] if "marks" in where else edge] += chance

    for faces in ROLLS:
        with game.trying():
            game.do("maneuver", faces, target="Brute", **fields)
            target = game["Brute"]
            played[GAINS[bool(target.outmaneuvered_by), target.flanked]] += ONE_ROLL

    assert played == shown


@pytest.mark.parametrize(("holder", "standing", "tagged"), [("Ace", 0, []), ("Ace", 0, [GUN]), ("Ally", 2, [])])
def test_a_block(holder, standing, tagged):
    game, played = position(), Counter()
    if standing:
        game.correct(holder, block=standing)
    shown = typed("block", target=holder, tags=tags(*tagged)).odds(game.state)

    for faces in ROLLS:
        with game.trying():
            game.do("block", faces, target=holder, tags=tags(*tagged))
            played[game[holder].block] += ONE_ROLL

    assert played == shown
