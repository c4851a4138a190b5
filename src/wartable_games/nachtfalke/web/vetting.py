"""A design travels in its buyer's order, so the server compares it with the club's catalogue."""

from msgspec.structs import replace

from wartable.engine.orders import Typed
from wartable.engine.refusals import Refused
from wartable.web.serving.site import Site
from wartable_games.nachtfalke.bridges.battletech import designs
from wartable_games.nachtfalke.bridges.battletech.design_orders import SetDesign
from wartable_games.nachtfalke.files.megamek.enlisting import as_ordered, can_be_priced
from wartable_games.nachtfalke.rules.blueprints import Design
from wartable_games.nachtfalke.rules.forces import BuyForce
from wartable_games.nachtfalke.rules.shop import Buy
from wartable_games.nachtfalke.web.catalogue import catalogue_of


def with_designs_checked(site: Site, order: Typed) -> Typed:
    if isinstance(order, SetDesign) and not _is_known(site, order.design):
        raise Refused("The club's catalogue has no such record sheet. The host can add its file.", designs.RULE)
    if isinstance(order, BuyForce):
        return replace(order, units=[_checked(site, unit) for unit in order.units])
    return _checked(site, order) if isinstance(order, Buy) else order


def _is_known(site: Site, given: Design | None) -> bool:
    """The rules check a shipped design's name themselves."""
    if not isinstance(given, dict):
        return True
    design = designs.read(given)
    return any(each.name == design.name and each.sheet == design for each in catalogue_of(site).sources)


def _checked(site: Site, order: Buy) -> Buy:
    """Where the catalogue has the values but no tonnage, it can't tell whether the price is right."""
    if not _is_known(site, order.design):
        order = replace(order, design=None)  # it is still bought, and fights as a stand-in
    if not (order.blueprint and (values := order.blueprint.values)):
        return order
    rated = [each for each in catalogue_of(site).designs.values() if (each.kind, each.values) == (order.kind, values)]
    found: bool | None = any(can_be_priced(each) and as_ordered(each)["tons"] == order.tons for each in rated)
    if not found and not all(map(can_be_priced, rated)):
        found = None
    return replace(order, blueprint=replace(order.blueprint, in_catalogue=found))
