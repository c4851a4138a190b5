"""Several designs, bought as one order. Until then they are in the page's address, which the tab keeps."""

from collections.abc import Sequence

from msgspec.structs import replace

from wartable.engine.words import counted
from wartable.web.pages import Context
from wartable.web.viewer import Viewer
from wartable_games.nachtfalke.rules.forces import BuyForce
from wartable_games.nachtfalke.rules.shop import open_bases
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.terms import Rating
from wartable_games.nachtfalke.web.shop.stock import Stock, Ware, stock_of

BETWEEN = "\t"  # no design's name holds one
MOST = 48


def contents(viewer: Viewer[Campaign], stock: Stock) -> list[Ware]:
    labels = viewer.query.get("basket", "").split(BETWEEN)[:MOST]
    wares = [stock.wares[label] for label in labels if label in stock.wares]
    return [ware for ware in wares if ware.price(viewer.state, viewer.seat) is not None]


def in_address(wares: Sequence[Ware]) -> str | None:
    return BETWEEN.join(ware.label for ware in wares) or None


def kept(viewer: Viewer[Campaign]) -> dict[str, str]:
    """The designs, their pilots and where they are to be delivered."""
    count = len(contents(viewer, stock_of(viewer.site))) if viewer.query.get("basket") else 0
    fields = ["basket", "node", *(f"rating.{number}" for number in range(count))] if count else []
    return {field: viewer.query[field] for field in fields if field in viewer.query}


def review(viewer: Viewer[Campaign], wares: Sequence[Ware]) -> Context:
    state, query = viewer.state, viewer.query
    faction, bases = state.players[viewer.seat].faction, open_bases(state, viewer.seat)
    node = query.get("node") if query.get("node") in bases else None
    ratings = [
        next((rating for rating in Rating if rating == query.get(f"rating.{number}")), Rating.ULTRA_GREEN)
        for number in range(len(wares))
    ]
    orders = [replace(ware.order(), rating=rating, node=node) for ware, rating in zip(wares, ratings, strict=True)]

    def without(number: int) -> str:
        pilots = {f"rating.{n}": rating for n, rating in enumerate(ratings[:number] + ratings[number + 1 :])}
        others = in_address([*wares[:number], *wares[number + 1 :]])
        return viewer.url("shop", view="basket", basket=others or "", node=node, **pilots)

    force = BuyForce(orders)
    label = f"Buy {counted(len(orders), 'unit')} for {force.price(state, viewer.seat)} WP"
    return {
        "lines": [
            {"ware": ware, "rating": order.rating, "price": order.price(state, faction), "remove": without(number)}
            for number, (ware, order) in enumerate(zip(wares, orders, strict=True))
        ],
        "pilots": {key: f"{row}, {f'{row.wp} WP' if row.wp else 'free'}" for key, row in state.tables.ratings.items()},
        "node": node,
        "buy_all": viewer.button(force, label, then=viewer.url("forces")),
    }
