"""The shape of stand_ins.toml."""

from functools import cache

import msgspec
from msgspec import Struct

from wartable.engine.reference import shipped_toml
from wartable_games.mechops.rules.cards import Card
from wartable_games.mechops.rules.scenes import Zone
from wartable_games.nachtfalke.rules.geography import NodeType, Terrain

PACKAGE = "wartable_games.nachtfalke.bridges.mechops"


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
