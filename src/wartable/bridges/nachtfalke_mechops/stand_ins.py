"""The shape of stand_ins.toml."""

from functools import cache

import msgspec
from msgspec import Struct

from wartable.engine.reference import shipped_toml
from wartable.rulesets.mechops.cards import Card
from wartable.rulesets.mechops.scenes import Zone
from wartable.rulesets.nachtfalke.geography import NodeType, Terrain

PACKAGE = "wartable.bridges.nachtfalke_mechops"


class StandIns(Struct, frozen=True):
    card: list[Card]
    centres: dict[NodeType, Zone]
    outskirts: dict[Terrain, tuple[Zone, Zone]]


@cache
def stand_ins() -> StandIns:
    return msgspec.convert(shipped_toml(PACKAGE, "stand_ins.toml"), StandIns)


@cache
def shipped_cards() -> dict[str, Card]:
    """By the name of their class."""
    return {card.name: card for card in stand_ins().card}
