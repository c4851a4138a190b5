"""The weapons that a Weapon Specialist can choose among."""

import re
from functools import cache

from wartable_games.battletech.rules.units.equipment import Weapon, items


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


@cache
def _by_spelling() -> dict[str, str]:
    weapons = [item for item in items().values() if isinstance(item, Weapon)]
    spellings = {_key(spelling): weapon.name for weapon in weapons for spelling in weapon.spellings}
    return spellings | {_key(weapon.name): weapon.name for weapon in weapons}


@cache
def names() -> list[str]:
    return list(dict.fromkeys(item.name for item in items().values() if isinstance(item, Weapon)))


def named(spelling: str) -> str | None:
    """The equipment table's name, whatever the case and the punctuation."""
    return _by_spelling().get(_key(spelling))
