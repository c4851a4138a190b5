"""Units' designs: as orders give them, and as a campaign keeps them."""

import zlib
from functools import lru_cache
from hashlib import sha256

import msgspec

from wartable.engine.parsing import parse
from wartable.engine.refusals import Malformed, Refusal, why_unknown
from wartable.engine.words import folded
from wartable_games.battletech.rules.units.designs import Design
from wartable_games.battletech.rules.units.stand_ins import shipped_designs
from wartable_games.battletech.rules.units.validation import why_unplayable
from wartable_games.nachtfalke.rules import blueprints, costs
from wartable_games.nachtfalke.rules.terms import Kind, Tech

RULE = "nachtfalke.designs"


def read(given: blueprints.Design) -> Design:
    return shipped_designs()[given] if isinstance(given, str) else parse(given, Design, "The design", RULE)


def packed(design: Design) -> tuple[str, bytes]:
    """Its key and its bytes. Every order copies the state, and bytes cost next to nothing to copy."""
    encoded = msgspec.json.encode(design)
    return sha256(encoded).hexdigest()[:12], zlib.compress(encoded)


@lru_cache(maxsize=512)
def unpacked(kept: bytes) -> Design:
    return msgspec.json.decode(zlib.decompress(kept), type=Design)


def fits(design: Design, kind: Kind, tons: float | None) -> bool:
    """Is it of that row of the price table?"""
    return design.kind == kind and costs.price_row(kind, design.tons) == costs.price_row(kind, tons)


@lru_cache(maxsize=256)
def stand_in(kind: Kind, tons: float | None, tech: Tech, large_squad: bool = False) -> Design:
    """The first shipped design of that row of the price table, and of that tech base if the row has one."""
    fitting = [design for design in shipped_designs().values() if fits(design, kind, tons)]
    return min(fitting, key=lambda design: (design.tech != tech, -len(design.structure) * large_squad))


def shipped_named(name: str) -> str | None:
    return next((each for each in shipped_designs() if folded(each) == folded(name)), None)


def why_not_for(given: blueprints.Design, kind: Kind, tons: float | None, tech: Tech) -> Refusal | None:
    if isinstance(given, str) and (refusal := why_unknown(given, shipped_designs(), "shipped design", RULE)):
        return refusal
    try:
        design = read(given)
    except Malformed as malformed:
        return Refusal(malformed.reason, RULE)
    if refusal := why_unplayable(design):
        return refusal
    if not fits(design, kind, tons):
        actual = costs.design_name(Kind(design.kind), design.tons)
        return Refusal(f"{design.name} is a {actual}, not a {costs.design_name(kind, tons)}.", RULE)
    if isinstance(given, str) and design.tech != tech:
        return Refusal(f"{design.name} is built by the {'Clans' if design.tech == 'clan' else 'Inner Sphere'}.", RULE)
    return None
