"""Ammunition: which kind a bin holds, and how many shots make a ton."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import Struct

from wartable.formats.file_positions import MAX_NAME, tidy
from wartable_games.nachtfalke.rules.blueprints import Ammunition, Bin

# Shots a ton, by the weapon's size. The first pattern that is found in a name, without its punctuation, counts.
SHOTS: tuple[tuple[str, Ammunition, dict[int, int]], ...] = (
    (r"mml(\d+)lrm", "missile", {3: 40, 5: 24, 7: 17, 9: 13}),
    (r"mml(\d+)srm", "missile", {3: 33, 5: 20, 7: 14, 9: 11}),
    (r"lr(?:m|t|torpedo)(\d+)", "missile", {5: 24, 10: 12, 15: 8, 20: 6}),
    (r"sr(?:m|t|torpedo)(\d+)", "missile", {2: 50, 4: 25, 6: 15}),
    (r"mrm(\d+)", "missile", {10: 24, 20: 12, 30: 8, 40: 6}),
    (r"atm(\d+)", "missile", {3: 20, 6: 10, 9: 7, 12: 5}),
    (r"(?:hag|gaussrifle)(\d+)", "ballistic", {20: 6, 30: 4, 40: 3}),
    (r"(?:ac|lbx?)(\d+)", "ballistic", {2: 45, 5: 20, 10: 10, 20: 5}),
    (r"lightgauss()", "ballistic", {0: 16}),
    (r"heavygauss()", "ballistic", {0: 4}),
    (r"^(?:is|cl|clan)?gauss()", "ballistic", {0: 8}),
    (r"heavy(?:mg|machinegun)()", "ballistic", {0: 100}),
    (r"^(?:is|cl|clan)?(?:light)?(?:mg|machinegun)()", "ballistic", {0: 200}),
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
    for pattern, kind, by_size in SHOTS:
        if found := re.search(pattern, plain):
            per_ton = by_size.get(int(found[1][:3] or 0), 0)
            half = "half" in plain or "1/2 ton" in name or f"({per_ton // 2})" in name
            return Round(kind, per_ton, per_ton // 2 if half else per_ton) if per_ton else None
    return None


def bins_among(location: int, slots: Iterable[str]) -> Iterator[Bin]:
    """Of the two bins that a superheavy 'Mech can have in one slot, unit lists name only the first."""
    for slot, line in enumerate(slots, 1):
        if len(line) <= MAX_NAME and _IS_AMMUNITION.search(line):
            yield Bin(location, slot, tidy(_SUFFIX.sub("", line))[:MAX_NAME])
