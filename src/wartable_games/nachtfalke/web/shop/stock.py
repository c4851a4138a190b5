"""The designs on sale: the club's catalogue, and the shipped stand-ins."""

from functools import cache, cached_property, lru_cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.refusals import Refusal
from wartable.web.serving.site import Site
from wartable.web.silhouettes import Silhouette
from wartable_games.battletech.rules.units.stand_ins import shipped_designs
from wartable_games.nachtfalke.bridges.battletech.shipped import order_for
from wartable_games.nachtfalke.files.megamek.catalogue import Catalogue
from wartable_games.nachtfalke.files.megamek.designs import Design
from wartable_games.nachtfalke.files.megamek.enlisting import as_ordered, can_be_priced
from wartable_games.nachtfalke.rules import costs
from wartable_games.nachtfalke.rules.checks import why_not_sold
from wartable_games.nachtfalke.rules.shop import Buy
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.terms import Kind, Tech
from wartable_games.nachtfalke.web.catalogue import catalogue_of
from wartable_games.nachtfalke.web.silhouettes import silhouette


class Ware(Struct, frozen=True):
    label: str
    kind: Kind
    design: Design
    is_stand_in: bool = False

    def order(self) -> Buy:
        return order_for(shipped_designs()[self.label]) if self.is_stand_in else Buy(**as_ordered(self.design))

    def why_never_sold(self, state: Campaign, seat: str) -> Refusal | None:
        faction, refusal = state.players[seat].faction, why_not_sold(state, seat, self.kind, self.design.tons)
        return refusal or (self.order().why_not_design(state, faction) if self.is_stand_in else None)

    def price(self, state: Campaign, seat: str) -> int | None:
        """None if it is never sold to this player, or its weight is unknown."""
        if not can_be_priced(self.design) or self.why_never_sold(state, seat):
            return None
        return costs.price(state.tables, self.kind, self.design.tons, state.players[seat].faction)

    @property
    def silhouette(self) -> Silhouette:
        return silhouette(self.kind, self.design.tons)

    def weighing(self, tons: int | None) -> "Ware":
        """MegaMek's tables give no tonnage, so for a design that is known only from one, the buyer gives it."""
        if can_be_priced(self.design) or not tons or tons > costs.HEAVIEST:
            return self
        return replace(self, design=replace(self.design, tons=tons))


class Stock:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        wares = {
            label: Ware(label, design.kind, design, is_stand_in=source is not catalogue)
            for source in (_stand_ins(), catalogue)  # of two with one name, the club's counts
            for label, design in source.designs.items()
            if design.kind
        }
        self.wares = {ware.label: ware for ware in sorted(wares.values(), key=_by_weight)}

    def search(self, text: str) -> list[Ware]:
        labels = dict.fromkeys([*self.catalogue.search(text), *_stand_ins().search(text)])
        return [self.wares[label] for label in labels if label in self.wares]

    @cached_property
    def chassis(self) -> dict[str, str]:
        """Each, with its class."""
        priced = (ware for ware in self.wares.values() if can_be_priced(ware.design))
        classes = {ware.design.chassis: costs.class_name(ware.kind, ware.design.tons) for ware in priced}
        return {ware.design.chassis: classes.get(ware.design.chassis, "") for ware in self.wares.values()}

    def chassis_of(self, name: str, otherwise: str) -> str:
        """As the shop spells it, if it sells the design."""
        known = self.catalogue.find(name) or _stand_ins().find(name)
        return known.chassis if known else otherwise


def _by_weight(ware: Ware) -> tuple[bool, Kind, float]:
    """'Mechs come first."""
    return ware.kind is not Kind.MECH, ware.kind, ware.design.tons or costs.HEAVIEST


def stock_of(site: Site | None) -> Stock:
    catalogue = catalogue_of(site)
    return _stock(catalogue if catalogue.designs else None)


@lru_cache(maxsize=1)
def _stock(catalogue: Catalogue | None) -> Stock:
    return Stock(catalogue or Catalogue())


@cache
def _stand_ins() -> Catalogue:
    return Catalogue(
        Design(
            chassis=design.chassis,
            model=design.model,
            year=design.year,
            role=design.role,
            packed=msgspec.msgpack.encode(design),
            kind=order.kind,
            tons=order.tons,
            tech=Tech(design.tech),
            walk=design.walk,
            jump=design.jump,
            omni=design.omni,
            rides=order.rides,
        )
        for design in shipped_designs().values()
        for order in [order_for(design)]
    )
