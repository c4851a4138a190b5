"""Buying BattleTech's shipped designs."""

from functools import lru_cache

from wartable_games.battletech.rules.units.designs import Design
from wartable_games.battletech.rules.units.stand_ins import shipped_designs
from wartable_games.nachtfalke.bridges.battletech.designs import fits
from wartable_games.nachtfalke.rules.shop import Buy
from wartable_games.nachtfalke.rules.terms import Kind


def order_for(design: Design) -> Buy:
    kind = Kind(design.kind)
    return Buy(
        kind,
        tons=None if kind in (Kind.BATTLE_ARMOR, Kind.PROTOMECH) else int(design.tons),
        omni=design.omni,
        rides=kind is not Kind.BATTLE_ARMOR or any("manipulator" in item.traits for item in design.equipment.values()),
        design=design.name,
    )


@lru_cache(maxsize=64)
def orders_in_row(kind: Kind, tons: int | None) -> list[Buy]:
    """For that row of the price table, in either tech base."""
    return [order_for(design) for design in shipped_designs().values() if fits(design, kind, tons)]
