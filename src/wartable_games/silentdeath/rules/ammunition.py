"""Ammunition, and the author's replacement costs. Points are Decimals, so halves and tenths are exact."""

from decimal import Decimal
from enum import StrEnum
from functools import cached_property, lru_cache
from math import ceil
from typing import Annotated

from msgspec import Meta, Struct

from wartable.engine.refusals import Refusal
from wartable.engine.words import listed, spaced
from wartable_games.silentdeath.rules.tables import TABLES, Reloads

RULE = "silentdeath.ruling.15"


class Item(StrEnum):
    TORPEDO = "torpedo"
    MISSILE = "missile"
    DECOY = "decoy"
    MINIGUN = "minigun"
    TWIN_MINIGUN = "twin_minigun"
    TRIPLE_MINIGUN = "triple_minigun"
    QUAD_MINIGUN = "quad_minigun"
    AUTOCANNON = "autocannon"
    TWIN_AUTOCANNON = "twin_autocannon"
    QUAD_AUTOCANNON = "quad_autocannon"
    RAILREPEATER = "railrepeater"
    PROTOBOLT = "protobolt"
    PARASITE_TORP = "parasite_torp"
    C_TORP = "c_torp"
    ENTROPIC_ACCELERATOR = "entropic_accelerator"
    PLASMA_MISSILE = "plasma_missile"
    PLASMA_SHELL = "plasma_shell"
    TWIN_PLASMA_SHELL = "twin_plasma_shell"
    TRIPLE_PLASMA_SHELL = "triple_plasma_shell"
    QUAD_PLASMA_SHELL = "quad_plasma_shell"
    PDS = "pds"

    @property
    def label(self) -> str:
        return {"c_torp": "C-torp", "pds": "PDS"}.get(self) or spaced(self).capitalize()

    @cached_property
    def other_names(self) -> tuple[str, ...]:
        """What a file may call it: as the author's table of costs does, or in the plural."""
        authors = AUTHORS_NAMES.get(self) or self.replace("plasma", "plas")
        return tuple(name + ending for name in (self.value, authors) for ending in ("", "s", "es"))


AUTHORS_NAMES = {
    Item.MINIGUN: "Minigun ammo",
    Item.RAILREPEATER: "Railrepeator",
    Item.ENTROPIC_ACCELERATOR: "Entropic Acceler",
    Item.PLASMA_SHELL: "Plas Shell Cannon",
    Item.PDS: "Plas Defense Syst",
}
PACK = 5
PDS_RATINGS = range(2, 9)

Count = Annotated[int, Meta(ge=0, le=100_000)]
Size = Annotated[int, Meta(ge=1, le=1000)]


@lru_cache(maxsize=1024)
def _name(item: Item, size: int | None) -> str:
    sized = {Item.TORPEDO: "Mk {} torpedo", Item.C_TORP: "C-torp cluster of {}", Item.PDS: "PDS rating {}"}
    return sized[item].format(size) if item in sized else item.label


class Load(Struct, frozen=True, dict=True, forbid_unknown_fields=True):
    """So much of one type of ammunition. `size` is a torpedo's mark, a cluster's size or a PDS rating."""

    item: Item
    count: Count
    size: Size | None = None

    @cached_property
    def name(self) -> str:
        """It tells types apart, so it is also how orders name them."""
        return _name(self.item, self.size)

    def why_not_sold(self) -> Refusal | None:
        if self.item is Item.TORPEDO and not self.size:
            return Refusal("A torpedo is priced by its mark, so it needs a size.", RULE)
        if self.item is Item.C_TORP and self.size not in TABLES.reloads.per_cluster:
            return Refusal(f"C-torps come in clusters of {listed(TABLES.reloads.per_cluster, 'or')}.", RULE)
        if self.item is Item.PDS and self.size not in PDS_RATINGS:
            return Refusal(f"A PDS has a rating of {PDS_RATINGS[0]} to {PDS_RATINGS[-1]}.", RULE)
        return None

    @property
    def as_sold(self) -> int:
        """The count, made up to whole packs."""
        return ceil(self.count / PACK) * PACK if self.item in TABLES.reloads.per_pack else self.count

    def price(self, reloads: Reloads) -> Decimal:
        return _price(reloads, self.item, self.as_sold, self.size or 0)


@lru_cache(maxsize=4096)
def _price(reloads: Reloads, item: Item, count: int, size: int) -> Decimal:
    match item:
        case Item.TORPEDO:
            return round(Decimal(count * size) / reloads.marks_per_point, 1)
        case Item.C_TORP:
            return Decimal(count * reloads.per_cluster[size])
        case Item.PDS:
            return Decimal(ceil(count * (size + 2) / 2))
        case Item.MISSILE | Item.PLASMA_MISSILE:
            return Decimal(count // PACK * reloads.per_pack[item])
    return count * Decimal(f"{reloads.per_round[item]:g}")
