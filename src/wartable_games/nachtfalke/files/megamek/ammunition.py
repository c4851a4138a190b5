"""Ammunition: which kind a bin holds, and how many shots make a ton."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import Struct

from wartable.formats.file_positions import MAX_NAME, tidy
from wartable_games.battletech.rules.units import equipment
from wartable_games.nachtfalke.rules.blueprints import Ammunition, Bin

# The equipment table's row for a plain round, which most special ones weigh the same as. The first pattern that is
# found in a name, without its punctuation, counts.
PLAIN_ROUNDS = (
    (r"mml(\d+)lrm", "mml_{}_lrm_ammo"),
    (r"mml(\d+)srm", "mml_{}_srm_ammo"),
    (r"lr(?:m|t|torpedo)(\d+)", "lrm_{}_ammo"),
    (r"sr(?:m|t|torpedo)(\d+)", "srm_{}_ammo"),
    (r"mrm(\d+)", "mrm_{}_ammo"),
    (r"atm(\d+)", "atm_{}_ammo"),
    (r"(?:hag|gaussrifle)(\d+)", "hag_{}_ammo"),
    (r"(?:ac|lbx?)(\d+)", "ac_{}_ammo"),
    (r"lightgauss", "light_gauss_ammo"),
    (r"heavygauss", "heavy_gauss_ammo"),
    (r"^(?:is|cl|clan)?gauss", "gauss_ammo"),
    (r"heavy(?:mg|machinegun)", "heavy_machine_gun_ammo"),
    (r"^(?:is|cl|clan)?(?:light)?(?:mg|machinegun)", "machine_gun_ammo"),
)
# These come in other amounts than the plain round, or in no tons at all.
_SPECIAL = re.compile(
    r"precision|armorpiercing|caseless|thunder|extended|hvac|proto|deadfire|tandem|acid|heatseeking|followtheleader"
    r"|primitive|^(?:is|cl|clan)?ba"
)
_IS_AMMUNITION = re.compile(r"ammo|narc pods", re.IGNORECASE)
_SUFFIX = re.compile(r"\s*\((?:omnipod|armored|r|t)\)|[:|].*", re.IGNORECASE)


class Round(Struct, frozen=True):
    kind: Ammunition
    per_ton: int
    per_bin: int


@lru_cache(maxsize=2048)
def round_of(name: str) -> Round | None:
    """None for what we can't weigh."""
    plain = re.sub(r"[^a-z0-9]|ammo", "", name.lower())
    if _SPECIAL.search(plain):
        return None
    for pattern, row in PLAIN_ROUNDS:
        if found := re.search(pattern, plain):
            held = equipment.items().get(row.format(*found.groups()))
            if not (isinstance(held, equipment.Ammunition) and held.tons):
                return None
            per_ton = held.shots
            half = "half" in plain or "1/2 ton" in name or f"({per_ton // 2})" in name
            return Round(held.family, per_ton, per_ton // 2 if half else per_ton)
    return None


def bins_among(location: int, slots: Iterable[str]) -> Iterator[Bin]:
    """Of the two bins that a superheavy 'Mech can have in one slot, unit lists name only the first."""
    for slot, line in enumerate(slots, 1):
        if len(line) <= MAX_NAME and _IS_AMMUNITION.search(line):
            yield Bin(location, slot, tidy(_SUFFIX.sub("", line))[:MAX_NAME])
