"""The Master Unit List's JSON."""

import json

from wartable.formats.file_positions import FilePosition
from wartable.formats.text import decode
from wartable.formats.xlsx_limits import MAX_ROWS
from wartable_games.battletech.files.unit_files import list_number
from wartable_games.nachtfalke.files.megamek.alpha_strike import Rated, design_of
from wartable_games.nachtfalke.files.megamek.designs import Design
from wartable_games.nachtfalke.files.megamek.rows import read_each

MAX_OBJECTS, MAX_VALUES = 300_000, 2_000_000
CODES = {  # for units that have no type code of their own
    "battlemech": "BM",
    "omnimech": "BM",
    "industrialmech": "IM",
    "protomech": "PM",
    "battle armor": "BA",
    "combat vehicle": "CV",
    "omnivehicle": "CV",
    "support vehicle": "SV",
}


class Fields:
    """One object's fields as text, by names in any letter case."""

    def __init__(self, given: object, spot: FilePosition) -> None:
        if not isinstance(given, dict):
            raise spot.wrong("expected an object with the unit's fields.")
        self._given, self._spot = {key.strip().lower(): value for key, value in given.items()}, spot

    def __getitem__(self, key: str) -> str:
        value = self._given.get(key.lower())
        if isinstance(value, dict) and key in ("Type", "Technology"):
            return Fields(value, self._spot)["Name"]
        if isinstance(value, dict | list):
            raise self._spot.wrong(f"{key} must be text or a number.")
        return "" if value is None else str(value).strip()

    def damage(self, band: str) -> str:
        minimal = self[f"BFDamage{band}Min"].lower() == "true"
        return self[f"BFDamage{band}"] + "*" * minimal


def read_master_list(data: bytes, name: str) -> tuple[list[Design], list[str]]:
    """The designs, and why each other unit was left out."""
    numbered = enumerate(_units(data, name), 1)
    return read_each(numbered, lambda each: _design(each[1], FilePosition(f"{name}, unit {each[0]}")))


def _units(data: bytes, name: str) -> list[object]:
    text = decode(data, name)
    if text.count("{") + text.count("[") > MAX_OBJECTS:
        raise FilePosition(name).wrong(f"it has more than the limit of {MAX_OBJECTS:,} objects.")
    if text.count(",") > MAX_VALUES:
        raise FilePosition(name).wrong(f"it has more than the limit of {MAX_VALUES:,} values.")
    try:
        found = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        spot = FilePosition(f"{name}, line {error.lineno}, column {error.colno}")
        raise spot.wrong(f"not JSON: {error.msg}.") from None
    except (ValueError, RecursionError):
        raise FilePosition(name).wrong("it is nested too deeply, or holds a number that is too long.") from None
    if isinstance(found, dict):
        found = next((value for key, value in found.items() if key.strip().lower() == "units"), None)
    if not isinstance(found, list):
        raise FilePosition(name).wrong('it is not from the Master Unit List, whose files hold {"Units": [...]}.')
    if len(found) > MAX_ROWS:
        raise FilePosition(name).wrong(f"it has more than the limit of {MAX_ROWS:,} units.")
    return found


def _design(given: object, spot: FilePosition) -> Design:
    unit = Fields(given, spot)
    rated = Rated(
        chassis=unit["Class"] or unit["Name"].removesuffix(unit["Variant"]),
        model=unit["Variant"],
        code=unit["BFType"] or CODES.get(unit["Type"].lower(), ""),
        move=unit["BFMove"],
        armor=unit["BFArmor"],
        structure=unit["BFStructure"],
        damage=tuple(map(unit.damage, ("Short", "Medium", "Long", "Extreme"))),
        size=unit["BFSize"],
        specials=unit["BFAbilities"],
        tons=unit["Tonnage"],
        tech=unit["Technology"],
        number=list_number(unit["Id"]),
        may_be_unrated=not unit["BFType"],
    )
    return design_of(rated, spot)
