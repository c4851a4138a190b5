"""What .mtf and .blk files have in common."""

import re
from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct

from wartable.engine.parsing import FieldError, parse
from wartable.engine.refusals import Malformed
from wartable.engine.words import quoted
from wartable.formats.file_positions import MAX_NAME, FilePosition, tidy
from wartable.formats.text import RULE, decode
from wartable_games.battletech.rules.terms import Kind, Tech
from wartable_games.battletech.rules.units.designs import Design
from wartable_games.battletech.rules.units.validation import faults

MAX_BYTES, MAX_LINES = 8_000_000, 20_000
PROSE = {"overview", "capabilities", "deployment", "history", "notes", "manufacturer", "primaryfactory"}

_TECH_BASE = re.compile(r"(?:mixed\s*\(\s*)?(is|inner\s+sphere|clan)|mixed", re.IGNORECASE)


class UnitFile(Struct, kw_only=True):
    """What any readable file says. A whole one, of a kind that the game plays, also has a design."""

    chassis: str
    model: str
    kind: Kind | None  # None is a fighter, a ship, a platoon and so on
    tons: int | float | None
    tech: Tech | None
    mixed_tech: bool
    walk: int | None
    jump: int
    motion: str  # in MegaMek's words
    omni: bool = False
    number: int = 0  # in the Master Unit List
    year: int = 0
    role: str = ""
    cockpit: str = ""  # with the configuration, in lower case
    troopers: int = 0
    rides: bool = False  # battle armor that can ride an OmniMech
    equipment: dict[str, list[str]] = {}  # by location, as the file spells it; a 'Mech has a line for each slot
    design: Design | None = None
    no_sheet: str = ""  # why it has no design

    def with_design(self, fields: Callable[[], dict[str, Any]]) -> "UnitFile":
        """The design's other `fields` are read now. A fault in them is kept, and isn't raised."""
        shared = ("chassis", "model", "kind", "tons", "walk", "jump", "omni", "year", "role")
        try:
            known = {field: getattr(self, field) for field in shared} | {"tech": self.tech or "is"} | fields()
            design = parse(msgspec.to_builtins(known), Design, "it", RULE)
            self.no_sheet = next(faults(design), "")
            self.design = None if self.no_sheet else design
        except FieldError as fault:
            self.no_sheet = f"its {fault.path[0]}: {fault.problem}"
        except Malformed as fault:
            self.no_sheet = fault.reason
        return self


def lacks(what: str) -> Malformed:
    return Malformed(f"its file has no {what}.", RULE)


def unit_file_lines(data: bytes, name: str) -> list[tuple[int, str]]:
    """The lines that are neither blank nor comments, trimmed and numbered."""
    text = decode(data, name)
    if text.count("\n") > MAX_LINES:
        raise FilePosition(name).wrong(f"it has more than the limit of {MAX_LINES:,} lines.")
    trimmed = map(str.strip, text.split("\n"))
    return [(number, line) for number, line in enumerate(trimmed, 1) if line and line[0] != "#"]


def tech_base(spot: FilePosition, what: str, text: str) -> Tech | None:
    """A mixed design has its chassis's, if the file names that."""
    if not (base := _TECH_BASE.match(text)):
        known = "Inner Sphere, Clan, Mixed (IS Chassis) or Mixed (Clan Chassis)"
        raise spot.wrong(f"{what} must be {known}, not {quoted(text)}.")
    return None if not base[1] else "clan" if base[1].lower() == "clan" else "is"


def list_number(text: str) -> int:
    """Designs that the Master Unit List lacks have -1, or nothing."""
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 10 else 0


def year_in(text: str) -> int:
    return int(text) if re.fullmatch(r"[0-9]{4}", text) else 0


def role_in(text: str) -> str:
    return "" if text.lower() in ("none", "undetermined") else tidy(text)[:MAX_NAME]
