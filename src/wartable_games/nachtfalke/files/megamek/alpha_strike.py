"""What the two kinds of Alpha Strike list share: type codes, moves, damage values and special abilities."""

import re
from unicodedata import normalize

from msgspec import Struct

from wartable.engine.words import quoted
from wartable.formats.file_positions import FilePosition
from wartable_games.nachtfalke.files.megamek.designs import Design
from wartable_games.nachtfalke.rules.blueprints import Ammunition, Strength, Values
from wartable_games.nachtfalke.rules.terms import Kind, Tech

INCHES_PER_HEX = 2
THRUST = ("a", "p", "k", "i")  # the modes of aircraft and spacecraft
KINDS = {
    "bm": Kind.MECH,
    "im": Kind.MECH,
    "ba": Kind.BATTLE_ARMOR,
    "pm": Kind.PROTOMECH,
    "cv": Kind.VEHICLE,
    "sv": Kind.VEHICLE,
}
# The special abilities that a card or the shop can use, and the ammunition that each of them betrays.
SPECIALS: dict[str, Ammunition | None] = {
    "AC": "ballistic",
    "FLK": "ballistic",
    "LRM": "missile",
    "SRM": "missile",
    "IF": "missile",
    "ENE": None,
    "MEL": None,
    "MEC": None,
    "XMEC": None,
    "OMNI": None,
}
_MOVE = re.compile(r'(?<![0-9.,])([0-9]{1,4})(?![0-9.,])\s*\\?(["”″]*)\s*([a-z]*)')


class Rated(Struct, frozen=True):
    """One unit of a list, with its figures still as they were written."""

    chassis: str
    model: str
    code: str
    move: str
    armor: str
    structure: str
    damage: tuple[str, ...]  # short, medium, long and extreme; none for a large craft
    size: str
    specials: str
    tons: str
    tech: str
    number: int
    may_be_unrated: bool  # so that figures of 0 say nothing


def design_of(rated: Rated, spot: FilePosition) -> Design:
    move = rated.move.strip().lower()
    if rated.code.lower() not in KINDS and re.sub(r"\W", "", normalize("NFKD", rated.code.lower())) in KINDS:
        raise spot.wrong(f"the type must be a code such as BM or CV, not {quoted(rated.code)}.")
    kind = KINDS.get(rated.code.lower())
    if kind is Kind.VEHICLE and move.endswith(("v", "a")):
        kind = Kind.VTOL if move.endswith("v") else None
    values = _values(rated, _in_hexes(move, kind), spot)
    specials = values.specials if values else ()
    return Design(
        chassis=spot.name("the chassis", rated.chassis, needed=True),
        model=spot.name("the model", rated.model),
        kind=kind,
        tons=spot.tons("the tonnage", rated.tons or "0") or None,
        tech={"inner sphere": Tech.IS, "clan": Tech.CLAN}.get(rated.tech.strip().lower()),
        walk=values.walk if values else None,
        jump=values.jump if values and values.walk is not None else None,
        omni=kind is Kind.MECH and "OMNI" in specials,
        rides="MEC" in specials or "XMEC" in specials,
        number=rated.number,
        values=values,
    )


def _in_hexes(move: str, kind: Kind | None) -> list[tuple[int, str]]:
    """Each distance with its mode. A figure without the inch mark is thrust, unless the unit keeps to the ground."""
    found = _MOVE.findall(move)
    return [
        (int(inches) // INCHES_PER_HEX, mode) for inches, mark, mode in found if mark or (kind and mode not in THRUST)
    ]


def _values(rated: Rated, hexes: list[tuple[int, str]], spot: FilePosition) -> Values | None:
    """None for a unit that has never been rated."""
    armor, structure = _figure(spot, "armor", rated.armor), _figure(spot, "structure", rated.structure)
    bands = zip(("short", "medium", "long", "extreme"), rated.damage, strict=False)
    damage = [_strength(spot, f"{band} damage", text) for band, text in bands]
    if rated.may_be_unrated and not (armor or structure or any(damage)):
        return None
    words = set(re.findall(r"[A-Z]+", rated.specials.upper()))
    specials = tuple(special for special in SPECIALS if special in words)
    return Values(
        armor=armor,
        structure=structure,
        damage=(damage[0], damage[1], damage[2]) if damage else None,
        extreme=damage[3] if damage[3:] else 0,
        size=_figure(spot, "size", rated.size),
        walk=hexes[0][0] if hexes else None,
        jump=next((distance for distance, mode in hexes if "j" in mode), 0),
        specials=specials,
        ammunition=tuple(dict.fromkeys(kind for special in specials if (kind := SPECIALS[special]))),
    )


def _figure(spot: FilePosition, what: str, text: str) -> int:
    return 0 if text.strip() in ("", "-", "–", "—") else spot.whole(what, text)


def _strength(spot: FilePosition, what: str, text: str) -> Strength:
    points = _figure(spot, what, text.strip().removesuffix("*"))
    return "0*" if not points and "*" in text else points
