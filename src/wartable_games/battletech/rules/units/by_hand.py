"""What a design has whose rules the referee leaves to the players."""

from functools import cache
from importlib import import_module
from pkgutil import walk_packages

from wartable_games.battletech import rules
from wartable_games.battletech.rules.units.designs import Design
from wartable_games.battletech.rules.units.equipment import items


@cache
def applied() -> frozenset[str]:
    """Each module of the rules lists in its `APPLIED` the traits to which it gives effect."""
    modules = (import_module(module.name) for module in walk_packages(rules.__path__, f"{rules.__name__}."))
    return frozenset(trait for module in modules for trait in getattr(module, "APPLIED", ()))


def by_hand(design: Design) -> list[str]:
    """Their names, once each: what the equipment table lacks, and what has a trait that no rule applies."""
    carried = {name: items().get(name) for name in (*design.built_with, *(mount.item for mount in design.mounts))}
    names = (item.name if item else name for name, item in carried.items() if not (item and item.traits <= applied()))
    return list(dict.fromkeys(names))
