"""Quick combat's dice, and their exact odds. Play and odds use the same two functions."""

from fractions import Fraction
from functools import cache

from msgspec import Struct

from wartable.engine.dice import D10
from wartable.engine.table import Modifier, total


class Shot(Struct, frozen=True, gc=False):
    to_hit: tuple[Modifier, ...]  # the skill, then each modifier
    saves: dict[str, int]  # by each model that a hit may strike, all equally likely: its armor less the power


def hits(needed: int, d10: int) -> bool:
    return d10 == 1 or (d10 != 10 and d10 <= needed)


def saves(needed: int, d10: int) -> bool:
    return d10 <= needed


@cache
def chance_to_hit(needed: int) -> Fraction:
    return D10.chance(lambda d10: hits(needed, d10))


@cache
def chance_to_save(needed: int) -> Fraction:
    return D10.chance(lambda d10: saves(needed, d10))


def chance_to_wound(to_hit: int, save: int) -> Fraction:
    return chance_to_hit(to_hit) * (1 - chance_to_save(save))


def chances_to_wound(shot: Shot) -> dict[str, Fraction]:
    to_hit = total(shot.to_hit)
    return {name: chance_to_wound(to_hit, save) / len(shot.saves) for name, save in shot.saves.items()}


def chance_of_a_wound(shot: Shot, attacks: int) -> Fraction:
    """That anybody is wounded by so many attacks."""
    return 1 - (1 - sum(chances_to_wound(shot).values(), Fraction(0))) ** attacks
