"""A design travels in its buyer's order, so the server compares it with the club's catalogue."""

from msgspec.structs import replace

from wartable.engine.orders import Typed
from wartable.web.serving.site import Site
from wartable_games.nachtfalke.files.megamek.enlisting import as_ordered, can_be_priced
from wartable_games.nachtfalke.rules.forces import BuyForce
from wartable_games.nachtfalke.rules.shop import Buy
from wartable_games.nachtfalke.web.catalogue import catalogue_of


def with_designs_checked(site: Site, order: Typed) -> Typed:
    if isinstance(order, BuyForce):
        return replace(order, units=[_checked(site, unit) for unit in order.units])
    return _checked(site, order) if isinstance(order, Buy) else order


def _checked(site: Site, order: Buy) -> Buy:
    """Where the catalogue has the values but no tonnage, it can't tell whether the price is right."""
    if not (order.blueprint and (values := order.blueprint.values)):
        return order
    rated = [each for each in catalogue_of(site).designs.values() if (each.kind, each.values) == (order.kind, values)]
    found: bool | None = any(can_be_priced(each) and as_ordered(each)["tons"] == order.tons for each in rated)
    if not found and not all(map(can_be_priced, rated)):
        found = None
    return replace(order, blueprint=replace(order.blueprint, in_catalogue=found))
