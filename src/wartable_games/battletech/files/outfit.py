"""A unit's equipment, gathered from the lines of its file."""

import re
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from wartable.formats.file_positions import MAX_NAME, tidy
from wartable_games.battletech.files.spellings import item_named
from wartable_games.battletech.files.unit_files import UnitFile
from wartable_games.battletech.rules.terms import Tech
from wartable_games.battletech.rules.units.designs import Mount
from wartable_games.battletech.rules.units.equipment import Ammunition, Gear, Item, items

# Marks after an item's name, which stand for rules that are left to the players.
MARKS = {"armored": "Armored Components", "t": "Turret", "st": "Sponson Turret", "pt": "Pintle Mount"}

_MARK = re.compile(r"\s*\((r|t|st|pt|fl|fr|rl|rr|omnipod|armored|split|[0-9.]+ tons?)\)", re.IGNORECASE)
_SHOTS = re.compile(r":shots([0-9]{1,3})#|\(([0-9]{1,3})\)$", re.IGNORECASE)
_TAKES_ARTEMIS = re.compile(r"(?:clan_)?(?:[ls]r[mt]|mml)_")


class Line(Struct, frozen=True):
    name: str  # the item's id, if the table has it
    item: Item | None
    marks: frozenset[str]
    shots: int


@lru_cache(maxsize=4096)
def _read_line(text: str, tech: Tech, on_suit: bool) -> Line:
    """Such as "ISMediumLaser (R) (omnipod)", "BA-SRM2 Ammo:Body:Shots2#" or a ProtoMech's "Clan Ammo SRM-2 (10)"."""
    name = _MARK.sub("", text).partition(":")[0].strip()
    item, shots = item_named(name, tech, on_suit=on_suit), _SHOTS.search(text)
    if not item and isinstance(counted := item_named(_SHOTS.sub("", name), tech, on_suit=on_suit), Ammunition):
        item = counted
    load = (int(shots[1] or shots[2]) if shots else item.shots) if isinstance(item, Ammunition) else 0
    return Line(item.id if item else tidy(name), item, frozenset(map(str.lower, _MARK.findall(text))), load)


class Outfit:
    def __init__(self, file: UnitFile) -> None:
        self.mounts: list[Mount] = []
        self.built_with: list[str] = []
        self.tech: Tech = file.tech or "is"
        self._unprefixed: Tech = "is" if file.mixed_tech else self.tech
        self._on_suit = file.kind == "battle_armor"

    def read(self, text: str) -> Line:
        line = _read_line(text[:MAX_NAME], self._unprefixed, self._on_suit)
        if line.marks:
            self.built_with += [name for mark, name in MARKS.items() if mark in line.marks]
        return line

    def add(self, line: Line, location: str) -> int | None:
        """Its place among the mounts, unless it is spread through the unit."""
        if isinstance(line.item, Gear) and line.item.built_in:
            self.built_with.append(line.name)
            return None
        self.mounts.append(Mount(line.name, location, "r" in line.marks, line.shots))
        return len(self.mounts) - 1

    def build_with(self, name: str, part: str, tech: Tech | None = None) -> None:
        """A kind of engine, armor or other `part`. The standard kind has no name."""
        if name:
            whole = f"{name} {part}".strip()
            known = (item_named(each, tech or self.tech, on_suit=self._on_suit) for each in (whole, name))
            gear = next((item for item in known if isinstance(item, Gear) and item.built_in), None)
            self.built_with.append(gear.id if gear else tidy(whole)[:MAX_NAME])

    def fields(self) -> dict[str, Any]:
        """Of the design."""
        self._link_artemis()
        return {"mounts": self.mounts, "built_with": list(dict.fromkeys(self.built_with))}

    def _link_artemis(self) -> None:
        """Each serves the nearest free launcher above it in its location, or else the nearest one that is left."""
        guides = [at for at, mount in enumerate(self.mounts) if mount.item in ("artemis_iv", "artemis_v")]
        free = [
            at
            for at, mount in enumerate(self.mounts if guides else ())
            if _TAKES_ARTEMIS.match(mount.item) and not isinstance(items().get(mount.item), Ammunition | None)
        ]
        for guide in guides[: len(free)]:
            here = self.mounts[guide].location
            launcher = min((self.mounts[at].location != here, at > guide, abs(at - guide), at) for at in free)[-1]
            self.mounts[guide] = replace(self.mounts[guide], serves=launcher)
            free.remove(launcher)
