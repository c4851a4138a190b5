"""Ammunition, and the author's replacement costs. Points are Decimals, so halves and tenths are exact."""

from decimal import Decimal
from enum import StrEnum
from math import ceil
from typing import Annotated

from msgspec import Meta, Struct

from wartable.engine.refusals import Refusal
from wartable.engine.words import listed, spaced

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


PER_ROUND = {
    Item.DECOY: Decimal("0.5"),
    Item.MINIGUN: Decimal(0),
    Item.TWIN_MINIGUN: Decimal("0.5"),
    Item.TRIPLE_MINIGUN: Decimal(1),
    Item.QUAD_MINIGUN: Decimal(1),
    Item.AUTOCANNON: Decimal("0.5"),
    Item.TWIN_AUTOCANNON: Decimal(1),
    Item.QUAD_AUTOCANNON: Decimal(2),
    Item.RAILREPEATER: Decimal(2),
    Item.PROTOBOLT: Decimal(1),
    Item.PARASITE_TORP: Decimal(3),
    Item.ENTROPIC_ACCELERATOR: Decimal("0.5"),
    Item.PLASMA_SHELL: Decimal(1),
    Item.TWIN_PLASMA_SHELL: Decimal("1.5"),
    Item.TRIPLE_PLASMA_SHELL: Decimal(2),
    Item.QUAD_PLASMA_SHELL: Decimal("2.5"),
}
PACK = 5
PER_PACK = {Item.MISSILE: 1, Item.PLASMA_MISSILE: 2}
PER_CLUSTER = {1: 2, 2: 3, 3: 5, 4: 8, 6: 10, 10: 12}
MARKS_PER_POINT = 10
PDS_RATINGS = range(2, 9)

Count = Annotated[int, Meta(ge=0, le=100_000)]
Size = Annotated[int, Meta(ge=1, le=1000)]


class Load(Struct, frozen=True, forbid_unknown_fields=True):
    """So much of one type of ammunition. `size` is a torpedo's mark, a cluster's size or a PDS rating."""

    item: Item
    count: Count
    size: Size | None = None

    @property
    def name(self) -> str:
        """It tells types apart, so it is also how orders name them."""
        sized = {Item.TORPEDO: "Mk {} torpedo", Item.C_TORP: "C-torp cluster of {}", Item.PDS: "PDS rating {}"}
        return sized[self.item].format(self.size) if self.item in sized else self.item.label

    def why_not_sold(self) -> Refusal | None:
        if self.item is Item.TORPEDO and not self.size:
            return Refusal("A torpedo is priced by its mark, so it needs a size.", RULE)
        if self.item is Item.C_TORP and self.size not in PER_CLUSTER:
            return Refusal(f"C-torps come in clusters of {listed(PER_CLUSTER, 'or')}.", RULE)
        if self.item is Item.PDS and self.size not in PDS_RATINGS:
            return Refusal(f"A PDS has a rating of {PDS_RATINGS[0]} to {PDS_RATINGS[-1]}.", RULE)
        return None

    @property
    def as_sold(self) -> int:
        """The count, made up to whole packs."""
        return ceil(self.count / PACK) * PACK if self.item in PER_PACK else self.count

    @property
    def price(self) -> Decimal:
        size = self.size or 0
        match self.item:
            case Item.TORPEDO:
                return Decimal(self.count * size) / MARKS_PER_POINT
            case Item.C_TORP:
                return Decimal(self.count * PER_CLUSTER[size])
            case Item.PDS:
                return Decimal(ceil(self.count * (size + 2) / 2))
            case Item.MISSILE | Item.PLASMA_MISSILE:
                return Decimal(self.as_sold // PACK * PER_PACK[self.item])
        return self.count * PER_ROUND[self.item]
