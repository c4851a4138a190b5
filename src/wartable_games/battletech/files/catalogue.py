"""Designs as a catalogue keeps them: packed, so that thousands load at once and only those in use are unpacked."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import msgspec
from msgspec import Struct

from wartable.engine.refusals import Refused
from wartable.formats.text import RULE
from wartable_games.battletech.files.unit_files import UnitFile
from wartable_games.battletech.rules.units.by_hand import by_hand
from wartable_games.battletech.rules.units.designs import Design
from wartable_games.battletech.rules.units.equipment import Weapon

_unpack = msgspec.msgpack.Decoder(Design).decode


class Listing(Struct, frozen=True, omit_defaults=True):
    """BattleTech's part of an entry in the catalogue. A campaign adds fields of its own."""

    chassis: str
    model: str = ""
    year: int = 0
    role: str = ""
    packed: bytes = b""
    no_sheet: str = ""  # why its unit file gave no design

    @property
    def name(self) -> str:
        return f"{self.chassis} {self.model}".strip()

    @property
    def sheet(self) -> Design | None:
        """Unpacked anew each time."""
        return _unpack(self.packed) if self.packed else None

    @property
    def why_no_sheet(self) -> str:
        cause = self.no_sheet or "add its .mtf or .blk file to the catalogue."
        return "" if self.packed else f"{self.name} has no record sheet: {cause}"

    def sheet_facts(self) -> dict[str, Any]:
        """As `wartable read` gives them."""
        if not (design := self.sheet):
            return {"no_sheet": self.why_no_sheet} if self.no_sheet else {}
        sheet: dict[str, Any] = {"armor": design.armor, "structure": design.structure}
        if design.kind == "mech":
            sheet["cooling"] = design.cooling
        weapons = [_weapon_facts(weapon, design.mounts[at].location) for at, weapon in design.weapons.items()]
        return {"sheet": sheet | {"weapons": weapons, "by_hand": by_hand(design)}}


def listing_fields(file: UnitFile) -> dict[str, Any]:
    fields = {field: getattr(file, field) for field in ("chassis", "model", "year", "role", "no_sheet")}
    return fields | {"packed": msgspec.msgpack.encode(file.design) if file.design else b""}


def _weapon_facts(weapon: Weapon, location: str) -> dict[str, Any]:
    figures = {"heat": weapon.heat, "damage": weapon.damage * weapon.rack, "minimum": weapon.minimum}
    return {"name": weapon.name, "location": location, **figures, "ranges": list(weapon.ranges)}


class Designs(Mapping[str, Design]):
    """By name, in alphabetical order, those that have a sheet."""

    def __init__(self, listings: Iterable[Listing] = ()) -> None:
        in_order = sorted(listings, key=lambda each: (each.name.casefold(), bool(each.packed), bool(each.no_sheet)))
        self._listings = {each.name: each for each in in_order}
        self._playable = {name: each.packed for name, each in self._listings.items() if each.packed}

    def __getitem__(self, name: str) -> Design:
        return _unpack(self._playable[name])

    def __contains__(self, name: object) -> bool:
        return name in self._playable

    def __iter__(self) -> Iterator[str]:
        return iter(self._playable)

    def __len__(self) -> int:
        return len(self._playable)

    def check(self, name: str) -> None:
        """Refuses a name that is listed without a sheet, and says what is missing."""
        if name in self._listings and name not in self:
            raise Refused(self._listings[name].why_no_sheet, RULE)
