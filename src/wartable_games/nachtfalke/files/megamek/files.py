"""One file of any of the kinds, known by its name or else by how it begins."""

import re
from collections.abc import Sequence
from pathlib import PurePath
from typing import Any

from msgspec import Struct

from wartable.engine.refusals import Malformed
from wartable.formats.file_positions import FilePosition
from wartable.formats.spreadsheets import Unrecognised
from wartable.formats.text import RULE, decode, too_large
from wartable_games.battletech.files import unit_files
from wartable_games.battletech.files.blk import read_blk
from wartable_games.battletech.files.mtf import read_mtf
from wartable_games.nachtfalke.files.megamek import markup, mekbay
from wartable_games.nachtfalke.files.megamek.damage import assess
from wartable_games.nachtfalke.files.megamek.designs import Design
from wartable_games.nachtfalke.files.megamek.entities import Entity, UnitList
from wartable_games.nachtfalke.files.megamek.master_list import read_master_list
from wartable_games.nachtfalke.files.megamek.mul import MAX_IN_ONE_GAME, read_mul, read_one_list
from wartable_games.nachtfalke.files.megamek.strike_tables import find_table, read_strike_table
from wartable_games.nachtfalke.files.megamek.unit_files import design_from

MAX_BYTES = {".mtf": unit_files.MAX_BYTES, ".blk": unit_files.MAX_BYTES, ".mul": markup.MAX_BYTES, ".json": 64_000_000}
TABLES = (".csv", ".tsv", ".xlsx")
SKUNK_WERKS = ".ssw"
LOOKS = {
    SKUNK_WERKS: r"<mech\s+name=",
    ".mul": r"<(?:unit|record|entity)[\s/>]",
    ".blk": r"^[ \t]*<(?:unittype|blockversion)>",
    ".mtf": r"^[ \t]*(?:techbase|walk mp)[ \t]*:",
    ".json": r'\A\s*(?:\{\s*"|\[\s*\{)',
}


class Contents(Struct):
    found: list[Design | UnitList] = []
    skipped: list[str] = []  # for each row, or file of a collection, that couldn't be read, the cause

    @property
    def designs(self) -> list[Design]:
        designs = []
        for each in self.found:
            designs += [each] if isinstance(each, Design) else [unit.design for unit in each.units if unit.design]
        return designs

    def facts(self) -> list[dict[str, Any]]:
        """Every unit as plain data, without what its file doesn't decide."""
        units = []
        for each in self.found:
            if isinstance(each, Design):
                units.append(each.facts() | each.sheet_facts())
            else:
                units += [_facts(unit, each) for unit in each.units]
        return units


def _suffix(data: bytes, name: str) -> str:
    suffix = PurePath(name).suffix.lower()
    if suffix in (*MAX_BYTES, *TABLES, SKUNK_WERKS) or len(data) > max(MAX_BYTES.values()) or data.startswith(b"PK"):
        return suffix
    opening = decode(data, name)[:100_000]
    return next((kind for kind, look in LOOKS.items() if re.search(look, opening, re.I | re.M)), suffix)


def read_file(data: bytes, name: str) -> Contents:
    suffix = _suffix(data, name)
    if len(data) > (limit := MAX_BYTES.get(suffix, max(MAX_BYTES.values()))):
        raise too_large(name, limit)
    if not data.strip():
        raise Malformed(f"{name} is empty.", RULE)
    match suffix:
        case ".mtf":
            return Contents([design_from(read_mtf(data, name))])
        case ".blk":
            return Contents([design_from(read_blk(data, name))])
        case ".mul":
            return Contents([read_mul(data, name)])
        case ".json":
            designs, skipped = read_master_list(data, name)
            return Contents([*designs], skipped)
        case ".ssw":
            raise Malformed(f"{name} is Solaris Skunk Werks' own file. Open it there, and export it as MTF.", RULE)
    return _read_table(data, name)


def _read_table(data: bytes, name: str) -> Contents:
    table = find_table(data, name, (*mekbay.CLASSIC, *mekbay.ALPHA_STRIKE), mekbay.is_from_mekbay)
    if table and mekbay.is_from_mekbay(table):
        listed = mekbay.read_mekbay(table)
        return Contents([listed], list(listed.skipped))
    if table:
        designs, skipped = read_strike_table(table)
        return Contents([*designs], skipped)
    kinds = "a .mul, .mtf or .blk file, nor an export from MekBay, nor an Alpha Strike list"
    raise Unrecognised(f"{name} is not {kinds}, whose header names Chassis, Type, Armor and so on.", RULE)


def read_force(files: Sequence[tuple[str, bytes]]) -> UnitList:
    """An upload that must be one force: a .mul file, or an export from MekBay."""
    name, data = files[0]
    if files[1:] or (suffix := _suffix(data, name)) in (".mul", ".zip"):
        return read_one_list(files)
    is_for_the_catalogue = suffix in MAX_BYTES
    listed = None if is_for_the_catalogue else next(iter(read_file(data, name).found), None)
    if not isinstance(listed, UnitList):
        raise FilePosition(name).wrong("it is for the catalogue. A force is a .mul file or MekBay's export.")
    if not listed.units:
        raise FilePosition(name).wrong("it lists no units.")
    if len(listed.units) > MAX_IN_ONE_GAME:
        raise FilePosition(name).wrong(f"it lists more than the limit of {MAX_IN_ONE_GAME:,} units.")
    return listed


def _facts(unit: Entity, listed: UnitList) -> dict[str, Any]:
    facts: dict[str, Any] = unit.design.facts() if unit.design else {"chassis": unit.chassis, "model": unit.model}
    facts["id"] = unit.id or None
    if crew := unit.crew:
        classic = {"gunnery": crew.gunnery, "piloting": crew.piloting, "pilot_hits": crew.hits}
        facts |= {"pilot": crew.name, **(classic if crew.skill is None else {"skill": crew.skill})}
        facts["ejected"] = crew.ejected or None
    if unit.condition or not unit.design:
        assessed = assess(unit, listed.version)
        facts |= {"damage": str(assessed.damage), "doubt": assessed.doubt or None}
    facts["section"] = unit.section and str(unit.section)
    return {key: value for key, value in facts.items() if value is not None}
