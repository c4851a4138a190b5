"""Narrowing the designs on sale to those that a player is looking for."""

from msgspec import Struct

from wartable.web.playing.common_tabs import whole_number
from wartable.web.viewer import Viewer
from wartable_games.battletech.web.sheet import TECH_BASES
from wartable_games.nachtfalke.files.megamek.enlisting import can_be_priced
from wartable_games.nachtfalke.rules import costs
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.web.shop.miniatures import Unfielded
from wartable_games.nachtfalke.web.shop.stock import Stock, Ware

FIELDS = ("class", "tech", "since", "until", "weighs", "most", "owned")
CLASSES = list(dict.fromkeys(costs.class_name(*row) for row in costs.CATALOGUE))


class Era(Struct, frozen=True):
    name: str
    first: int
    last: int


ERAS = {
    "star_league": Era("Star League", 1, 2780),
    "succession_wars": Era("Succession Wars", 2781, 3049),
    "clan_invasion": Era("Clan Invasion", 3050, 3061),
    "civil_war": Era("Civil War", 3062, 3067),
    "jihad": Era("Jihad", 3068, 3080),
    "dark_age": Era("Dark Age and on", 3081, 9999),
}
MENUS = {
    "classes": CLASSES,
    "tech_bases": TECH_BASES,
    "eras": {key: era.name for key, era in ERAS.items()},
    "owners": {"mine": "Mine", "club": "The club's", "either": "Mine or the club's"},
}


def of_class(ware: Ware, name: str) -> bool:
    return can_be_priced(ware.design) and costs.class_name(ware.kind, ware.design.tons) == name


def matching(viewer: Viewer[Campaign], stock: Stock, unfielded: Unfielded) -> list[Ware]:
    """A search gives the best match first. Otherwise it is the player's own tech base, from the lightest up."""
    query, state = viewer.query, viewer.state
    faction = state.players[viewer.seat].faction
    if text := query.get("q", "").strip():
        wares = stock.search(text)
    else:
        wares = sorted(stock.wares.values(), key=lambda ware: ware.design.tech is not faction.tech)
    if not (text or query.get("tech")):
        wares = [ware for ware in wares if not (ware.is_stand_in and ware.why_never_sold(state, viewer.seat))]
    if query.get("class") in CLASSES:
        wares = [ware for ware in wares if of_class(ware, query["class"])]
    if query.get("tech") in TECH_BASES:
        wares = [ware for ware in wares if ware.design.tech == query["tech"]]
    if since := ERAS.get(query.get("since", "")):
        wares = [ware for ware in wares if ware.design.year >= since.first]
    if until := ERAS.get(query.get("until", "")):
        wares = [ware for ware in wares if 0 < ware.design.year <= until.last]
    if tons := whole_number(query.get("weighs")):
        wares = [ware for ware in wares if ware.design.tons == tons]
    if (most := whole_number(query.get("most"))) is not None:
        wares = [ware for ware in wares if (price := ware.price(state, viewer.seat)) is not None and price <= most]
    if (whose := query.get("owned", "")) in MENUS["owners"]:
        wares = [ware for ware in wares if unfielded.count(ware.design.chassis, whose)]
    return wares
