"""The miniatures that the club and the players own: the pages that list them, and how many are still in the box."""

from collections import Counter
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from wartable.engine.parsing import parse
from wartable.engine.refusals import Refused
from wartable.registry import rule_set
from wartable.web.access import require_host
from wartable.web.forms import read_form
from wartable.web.pages import Context
from wartable.web.playing.common_tabs import whole_number
from wartable.web.responses import see_other
from wartable.web.serving.site import Site, site_of
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.files.megamek.enlisting import recruits_from
from wartable_games.nachtfalke.files.megamek.files import read_force
from wartable_games.nachtfalke.rules.miniatures import MOST_ALIKE, ListMiniatures, recounted
from wartable_games.nachtfalke.rules.units import Unit
from wartable_games.nachtfalke.web.shop.stock import Stock, stock_of

RULE = "referee.orders"
SHELF_KIND = "miniatures"
SHOWN = 40
MOST_FROM_A_LIST = 200  # a form of more rows would have too many fields to post


def clubs_miniatures(site: Site | None) -> dict[str, int]:
    return parse(site.data_folder.shelf.read(SHELF_KIND), dict[str, int], "The club's list", RULE) if site else {}


def _by_chassis(collection: Mapping[str, int]) -> Counter[str]:
    return Counter({chassis.casefold(): count for chassis, count in collection.items()})


def _chassis(state: LinkedCampaign, unit: Unit, stock: Stock) -> str:
    design = unit.blueprint or (state.design_of(unit) if unit.design_key else None)
    name, chassis = (design.name, design.chassis) if design else (unit.given_name, unit.given_name)
    return stock.chassis_of(name, chassis)


class Unfielded:
    """Players field their own miniatures first, and the club's for the rest. A wreck needs none."""

    def __init__(self, state: LinkedCampaign, seat: str, stock: Stock, clubs: Mapping[str, int]) -> None:
        self._clubs = _by_chassis(clubs)
        for name, player in state.players.items():
            own = _by_chassis(player.miniatures)
            units = (unit for unit in state.units_of(name) if not unit.wrecked)
            fielded = Counter(_chassis(state, unit, stock).casefold() for unit in units)
            self._clubs -= fielded - own
            if name == seat:
                self._own = own - fielded

    def count(self, chassis: str, whose: str = "either") -> int:
        key = chassis.casefold()
        return self._own[key] * (whose != "club") + self._clubs[key] * (whose != "mine")


def _in_list(site: Site, key: str, stock: Stock) -> Counter[str]:
    recruits = recruits_from(site.pending_uploads.get(key).read(read_force), stock.catalogue)
    counts = Counter(stock.chassis_of(each.design.name, each.design.chassis) for each in recruits)
    if len(counts) > MOST_FROM_A_LIST:
        raise Refused(f"That list has more than {MOST_FROM_A_LIST} chassis. Split it in two.", RULE)
    return counts


def checklist(site: Site | None, owned: Mapping[str, int], query: Mapping[str, Any], here: str) -> Context:
    """For nachtfalke/miniatures_form.html. `here` is the page's address, ready for more of a query."""
    stock, text, counts = stock_of(site), query.get("q", "").strip(), _by_chassis(owned)
    page: Context = {"query": text, "here": here, "total": sum(owned.values()), "most_alike": MOST_ALIKE}
    listed = Counter[str]()
    try:
        listed = _in_list(site, query["upload"], stock) if site and query.get("upload") else listed
    except Refused as refused:
        page["refused"] = refused
    spelt = {name.casefold(): name for name in (*owned, *listed, *stock.chassis)}
    numbers = {key: number for number, key in enumerate(sorted(spelt))}  # a row keeps its fields' names in any search
    if listed:
        counts |= _by_chassis(listed)
        keys = list(_by_chassis(listed))
    else:
        found = {ware.design.chassis.casefold() for ware in stock.search(text)} if text else set()
        keys = [key for key in numbers if text.casefold() in key or key in found]
        keys.sort(key=lambda key: key not in counts)
        start = SHOWN * (whole_number(query.get("page")) or 0)
        if more := max(len(keys) - start - SHOWN, 0):
            page |= {"more": more, "next_page": here + urlencode({"q": text, "page": start // SHOWN + 1})}
        keys = keys[start : start + SHOWN]
    rows = [
        {"number": numbers[key], "chassis": spelt[key], "count": counts[key], "about": stock.chassis.get(spelt[key])}
        for key in keys
    ]
    return page | {"miniatures": rows, "from_list": bool(listed)}


def page(request: HttpRequest) -> HttpResponse:
    """The club's list, which the host keeps."""
    require_host(request)
    site, refused = site_of(request), None
    if request.method == "POST":
        try:
            changes = parse(read_form(request.POST), ListMiniatures, "The list", RULE, from_text=True).miniatures
            with site.data_folder.shelf.changing(SHELF_KIND) as owned:
                counts = recounted(owned, changes)
                owned.clear()
                owned |= counts
            return see_other("/miniatures?saved=true")
        except Refused as error:
            refused = error
    context = {"rules": rule_set("nachtfalke"), "saved": "saved" in request.GET, "refused": refused}
    context["stylesheets"] = ["nachtfalke/shop.css"]
    context |= checklist(site, clubs_miniatures(site), request.GET.dict(), "/miniatures?")
    return render(request, "nachtfalke/miniatures.html", context, status=422 if context["refused"] else 200)
