"""The shop: the price list, every design, and why one can't be had."""

from typing import Any

from wartable.engine.words import counted
from wartable.web.pages import Context
from wartable.web.playing.common_tabs import whole_number
from wartable.web.viewer import Viewer
from wartable_games.nachtfalke.files.megamek.enlisting import can_be_priced
from wartable_games.nachtfalke.rules import costs
from wartable_games.nachtfalke.rules.checks import why_no_room, why_not_sold
from wartable_games.nachtfalke.rules.miniatures import ListMiniatures
from wartable_games.nachtfalke.rules.shop import Buy, open_bases, why_nowhere_to_buy
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.terms import Kind
from wartable_games.nachtfalke.web import force_lists
from wartable_games.nachtfalke.web.fixing import fix_all
from wartable_games.nachtfalke.web.forces import why_closed
from wartable_games.nachtfalke.web.shop import basket, filters, miniatures, particulars
from wartable_games.nachtfalke.web.shop.stock import Ware, stock_of
from wartable_games.nachtfalke.web.silhouettes import silhouette

SHOWN, SHOWN_WITH_A_PRICE = 30, 5
SHELVES = {"mechs": "'Mechs", "others": "Vehicles and infantry", "designs": "Designs"}
KEPT = ("shelf", "q", *filters.FIELDS, "page", "design", "basket")  # from one page of the shop to the next


def context(viewer: Viewer[Campaign]) -> Context:
    if viewer.query.get("view") == "miniatures" and not viewer.state.result:
        owned, here = viewer.state.players[viewer.seat].miniatures, viewer.url("shop", view="miniatures") + "&"
        page = {"part": "nachtfalke/shop_miniatures.html", "listing": {"type": ListMiniatures.type_name()}}
        return page | miniatures.checklist(viewer.site, owned, viewer.query, here)
    if "recruits" in (from_file := force_lists.context(viewer, "shop")):
        return from_file | {"part": "nachtfalke/force_list.html"}
    return Shop(viewer).page() | from_file


class Shop:
    def __init__(self, viewer: Viewer[Any]) -> None:
        self.viewer, self.state, self.seat, self.query = viewer, viewer.state, viewer.seat, viewer.query
        self.faction = self.state.players[self.seat].faction
        self.closed = why_closed(viewer)
        self.stock = stock_of(viewer.site)
        self.basket = [] if self.closed else basket.contents(viewer, self.stock)
        self.basket_wp = sum(ware.price(self.state, self.seat) or 0 for ware in self.basket)
        clubs = miniatures.clubs_miniatures(viewer.site)
        self.unfielded = miniatures.Unfielded(self.state, self.seat, self.stock, clubs)

    def url(self, **changes: object) -> str:
        return self.viewer.url("shop", **{field: self.query.get(field) or None for field in KEPT} | changes)

    def page(self) -> Context:
        state, seat, query = self.state, self.seat, self.query
        row = whole_number(query.get("design"))
        if ware := self.stock.wares.get(query.get("model", "")):
            part = self._design(ware.weighing(whole_number(query.get("tons"))))
        elif query.get("view") == "basket" and self.basket:
            part = {"part": "nachtfalke/shop_basket.html", **basket.review(self.viewer, self.basket)}
        elif row is not None and row < len(costs.CATALOGUE) and not self.closed:
            part = self._price_row(row)
        else:
            part = self._front()
        return {
            "closed": self.closed,
            "barred": why_nowhere_to_buy(state, seat) or why_no_room(state, seat),
            "bases": open_bases(state, seat),
            "back": self.url(),
            "basket": basket.in_address(self.basket),
            "basket_label": f"Review {counted(len(self.basket), 'unit')} · {self.basket_wp} WP",
            "basket_url": self.url(view="basket"),
        } | part

    def _front(self) -> Context:
        query, text = self.query, self.query.get("q", "").strip()
        chosen = {field: query[field] for field in filters.FIELDS if query.get(field)}
        shelf = "designs" if text or chosen else query["shelf"] if query.get("shelf") in SHELVES else "mechs"
        in_basket = basket.in_address(self.basket)
        urls = {key: self.viewer.url("shop", shelf=key, basket=in_basket) for key in SHELVES}
        return (self._designs() if shelf == "designs" else self._price_list(shelf)) | {
            "part": "nachtfalke/shop_front.html",
            "shelf": shelf,
            "shelves": [(title, urls[key], key == shelf) for key, title in SHELVES.items()],
            "query": text,
            "filters": chosen,
            "unfiltered": urls["designs"],
            "faction": self.faction,
            "fielded": self.state.force_size(self.seat),
            "limit": self.state.tables.force_limit,
            "fix_all": fix_all(self.viewer),
            **filters.MENUS,
        }

    def _for_sale(self, order: Buy) -> Context:
        state, kind, tons, faction = self.state, order.kind, order.tons, self.faction
        sold = not why_not_sold(state, self.seat, kind, tons)
        return {
            "kind": kind.value,
            "tons": tons,
            "silhouette": silhouette(kind, tons),
            "price": costs.price(state.tables, kind, tons, faction) if sold else None,
            "movement": costs.movement(state.tables, kind, tons),
            "why_not": order.why_not_for_sale(state, self.seat),
        }

    def _purchase(self, order: Buy) -> Context:
        page = self._for_sale(order) | {"order": order.as_dict(), "omni": order.omni, "rides": order.rides}
        ratings = self.state.tables.ratings.items() if page["price"] is not None else ()
        return page | {"totals": {key: f"{row}: {page['price'] + row.wp} WP" for key, row in ratings}}

    def _price_list(self, shelf: str) -> Context:
        rows = [
            self._for_sale(Buy(kind, tons))
            | {"name": _row_name(kind, tons), "url": self.url(shelf=None, design=number)}
            for number, (kind, tons) in enumerate(costs.CATALOGUE)
            if (kind is Kind.MECH) == (shelf == "mechs")
        ]
        return {"prices": rows}

    def _price_row(self, number: int) -> Context:
        """The designs of the player's own tech base that have this price, and a form for any other unit."""
        kind, tons = costs.CATALOGUE[number]
        span, name = costs.tonnages_priced_alike(kind, tons or 0), costs.class_name(kind, tons)
        exactly = tons if kind is Kind.MECH and not span else None
        wares = [
            ware
            for ware in self.stock.wares.values()
            if ware.design.tech is self.faction.tech and exactly in (None, ware.design.tons)
            if filters.of_class(ware, name) and not ware.why_never_sold(self.state, self.seat)
        ]
        wares.sort(key=lambda ware: (not self.unfielded.count(ware.design.chassis), not ware.is_stand_in))
        back = self.url(design=None, shelf=None if kind is Kind.MECH else "others")
        wanted = {"class": name, "tech": self.faction.tech, "weighs": exactly}
        return {
            "part": "nachtfalke/shop_row.html",
            "chosen": self._purchase(Buy(kind, tons)) | {"name": _row_name(kind, tons), "tons_range": span},
            "designs": self._listed(wares[:SHOWN_WITH_A_PRICE]),
            "more": max(len(wares) - SHOWN_WITH_A_PRICE, 0),
            "next_page": self.url(design=None, shelf="designs", **wanted),
            "back": back,
            "after_buying": back,
        }

    def _designs(self) -> Context:
        wares = filters.matching(self.viewer, self.stock, self.unfielded)
        page = min(whole_number(self.query.get("page")) or 0, max(len(wares) - 1, 0) // SHOWN)
        return {
            "found": len(wares),
            "designs": self._listed(wares[page * SHOWN :][:SHOWN]),
            "more": max(len(wares) - (page + 1) * SHOWN, 0),
            "next_page": self.url(page=page + 1),
            "last_page": page and self.url(page=page - 1),
        }

    def _listed(self, wares: list[Ware]) -> list[Context]:
        return [
            particulars.in_brief(ware)
            | {
                "url": self.url(model=ware.label),
                "price": ware.price(self.state, self.seat),
                "never_sold": can_be_priced(ware.design) and ware.why_never_sold(self.state, self.seat),
                "miniatures": (spare := self.unfielded.count(ware.design.chassis)) and counted(spare, "miniature"),
                "in_basket": self.basket.count(ware),
                "add": self._has_room_for(ware) and self.url(basket=basket.in_address([*self.basket, ware])),
            }
            for ware in wares
        ]

    def _has_room_for(self, ware: Ware) -> bool:
        """In the basket: by the treasury, the force's limit, and the miniatures if the shop is limited to them."""
        state, seat, chassis = self.state, self.seat, ware.design.chassis
        if self.closed or (price := ware.price(state, seat)) is None or len(self.basket) >= basket.MOST:
            return False
        alike = sum(each.design.chassis == chassis for each in self.basket)
        if (whose := self.query.get("owned")) and alike >= self.unfielded.count(chassis, whose):
            return False
        affordable = self.basket_wp + price <= state.players[seat].treasury
        return affordable and not why_no_room(state, seat, len(self.basket) + 1)

    def _design(self, ware: Ware) -> Context:
        chosen = particulars.in_full(ware) | (self._purchase(ware.order()) if can_be_priced(ware.design) else {})
        return {
            "part": "nachtfalke/shop_design.html",
            "chosen": chosen,
            "kept": {field: self.query[field] for field in KEPT if self.query.get(field)},
            "heaviest": costs.HEAVIEST,
            "after_buying": self.url(design=None),
        }


def _row_name(kind: Kind, tons: int | None) -> str:
    return costs.design_name(kind, tons) if kind is Kind.MECH else costs.class_name(kind, tons)
