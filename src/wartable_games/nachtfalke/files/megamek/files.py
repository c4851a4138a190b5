"""One file of any of the kinds, known by its name or else by how it begins."""

import re
from pathlib import PurePath
from typing import Any

from msgspec import Struct

from wartable.engine.refusals import Malformed
from wartable.formats.spreadsheets import Unrecognised
from wartable.formats.text import RULE, decode, too_large
from wartable_games.nachtfalke.files.megamek.blk import read_blk
from wartable_games.nachtfalke.files.megamek.damage import assess
from wartable_games.nachtfalke.files.megamek.designs import Design
from wartable_games.nachtfalke.files.megamek.entities import Entity, UnitList
from wartable_games.nachtfalke.files.megamek.master_list import read_master_list
from wartable_games.nachtfalke.files.megamek.mtf import read_mtf
from wartable_games.nachtfalke.files.megamek.mul import read_mul
from wartable_games.nachtfalke.files.megamek.strike_tables import find_strike_table, read_strike_table

MAX_BYTES = {".mtf": 8_000_000, ".blk": 8_000_000, ".mul": 20_000_000, ".json": 64_000_000}
TABLES = (".csv", ".tsv", ".xlsx")
LOOKS = {
    ".mul": r"<(?:unit|record|entity)[\s/>]",
    ".blk": r"^[ \t]*<(?:unittype|blockversion)>",
    ".mtf": r"^[ \t]*(?:techbase|walk mp)[ \t]*:",
    ".json": r'\A\s*(?:\{\s*"|\[\s*\{)',
}


class Contents(Struct):
    found: list[Design | UnitList] = []
    skipped: list[str] = []  # for each file of a collection that couldn't be read, the cause

    @property
    def designs(self) -> list[Design]:
        return [each for each in self.found if isinstance(each, Design)]

    def facts(self) -> list[dict[str, Any]]:
        """Every unit as plain data, without what its file doesn't decide."""
        units = []
        for each in self.found:
            units += [each.facts()] if isinstance(each, Design) else [_facts(unit, each) for unit in each.units]
        return units


def read_file(data: bytes, name: str) -> list[Design | UnitList]:
    suffix = PurePath(name).suffix.lower()
    if suffix not in (*MAX_BYTES, *TABLES) and len(data) <= max(MAX_BYTES.values()) and not data.startswith(b"PK"):
        opening = decode(data, name)[:100_000]
        suffix = next((kind for kind, look in LOOKS.items() if re.search(look, opening, re.I | re.M)), suffix)
    if len(data) > (limit := MAX_BYTES.get(suffix, max(MAX_BYTES.values()))):
        raise too_large(name, limit)
    if not data.strip():
        raise Malformed(f"{name} is empty.", RULE)
    match suffix:
        case ".mtf":
            return [read_mtf(data, name)]
        case ".blk":
            return [read_blk(data, name)]
        case ".mul":
            return [read_mul(data, name)]
        case ".json":
            return [*read_master_list(data, name)]
    if table := find_strike_table(data, name):
        return [*read_strike_table(table)]
    kinds = "a .mul, .mtf or .blk file, nor an Alpha Strike list, whose header names Chassis, Type, Armor and so on"
    raise Unrecognised(f"{name} is not {kinds}.", RULE)


def _facts(unit: Entity, listed: UnitList) -> dict[str, Any]:
    assessed, crew = assess(unit, listed.version), unit.crew
    facts: dict[str, Any] = {"chassis": unit.chassis, "model": unit.model, "id": unit.id or None}
    if crew:
        facts |= {"pilot": crew.name, "gunnery": crew.gunnery, "piloting": crew.piloting, "pilot_hits": crew.hits}
        facts["ejected"] = crew.ejected or None
    facts |= {"damage": str(assessed.damage), "doubt": assessed.doubt or None}
    facts["section"] = unit.section and str(unit.section)
    return {key: value for key, value in facts.items() if value is not None}
