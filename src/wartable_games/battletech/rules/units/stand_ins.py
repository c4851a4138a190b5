"""Designs of our own invention, so that the game can be played without any unit files."""

from functools import cache

import msgspec

from wartable.engine.reference import shipped_toml
from wartable_games.battletech.rules.terms import PACKAGE
from wartable_games.battletech.rules.units.construction import Plan, build
from wartable_games.battletech.rules.units.designs import Design


@cache
def shipped_designs() -> dict[str, Design]:
    """By name."""
    plans = msgspec.convert(shipped_toml(PACKAGE, "stand_ins.toml"), dict[str, Plan])
    return {design.name: design for design in map(build, plans, plans.values())}
