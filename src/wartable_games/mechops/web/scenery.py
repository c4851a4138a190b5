"""How zones and units look, from what they are called. The names here are those of static/mechops/scenery.svg."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from msgspec import Struct

from wartable.web.silhouettes import MECHS, TANKS, Silhouette
from wartable_games.mechops.rules.cards import Card
from wartable_games.mechops.rules.scenes import Terrain, Zone

T = TypeVar("T")

# Each is chosen by whole words, also in the plural.
GROUNDS = {
    "snow": "snow snowy snowfield ice icy glacier tundra frozen arctic",
    "marsh": "marsh swamp bog fen mire mud wetland bayou",
    "water": "water river riverbank lake ford sea bay stream creek pond shallows harbor harbour dock bridge reservoir",
    "woods": "wood woodland forest tree treeline pine jungle copse grove orchard thicket",
    "yard": "hangar depot factory foundry refinery base compound spaceport starport airfield runway pad yard "
    "warehouse plant station control dish reactor bunker",
    "city": "city downtown skyscraper plaza block district",
    "town": "town village street market alley lane hamlet suburb square house building tower castle fort ruin",
    "hills": "hill hilltop foothill ridge mountain peak slope height highland summit knoll overlook",
    "rocks": "rock rocky boulder canyon mesa cliff quarry crater rubble scree badland gorge ravine pit mine cave",
    "sand": "sand desert dune salt dust beach wasteland",
    "crops": "field farm farmstead farmland grain wheat corn crop",
}
LANDMARKS = {
    "bridge": "bridge viaduct dam",
    "tanks": "fuel refinery oil",
    "dish": "dish radar antenna relay hpg",
    "tower": "tower lighthouse watchtower",
    "hangar": "hangar warehouse",
    "works": "factory foundry mill plant reactor",
    "barn": "farm farmstead barn silo",
    "wall": "fort fortress castle compound bunker gate",
    "ruin": "ruin ruined rubble",
    "fire": "fire burning ablaze flame smoke",
    "crater": "crater pit",
    "butte": "mesa canyon",
    "fence": "fence",
}
# The grounds that a terrain may be, the usual one first. Open is the default, and so may be any.
SUITING: dict[Terrain, tuple[str, ...]] = {
    "open": ("grass", *GROUNDS),
    "woods": ("woods", "marsh"),
    "hill": ("hills", "snow", "rocks", "sand"),
    "water": ("water", "marsh"),
    "urban": ("town", "city", "yard"),
    "rough": ("rocks", "snow", "marsh", "yard", "sand"),
}
KINDS = {
    Silhouette.VTOL: "vtol helicopter gunship",
    Silhouette.HOVERCRAFT: "hover hovercraft hovertank",
    Silhouette.TANK: "tank vehicle carrier",
    Silhouette.TRUCK: "truck apc",
    Silhouette.PROTOMECH: "protomech",
    Silhouette.BATTLE_ARMOR: "armor armour elemental",
    Silhouette.TROOPER: "infantry platoon",
    Silhouette.TURRET: "turret emplacement",
}


class Look(Struct, frozen=True):
    ground: str
    landmark: str | None


def _named_in(texts: Iterable[str], words_for: Mapping[T, str]) -> T | None:
    """The first that fits the earliest text."""
    for text in texts:
        words = {
            form
            for word in re.findall(r"\w+", text.lower())
            for form in (word, re.sub("e?s$", "", word), word.removesuffix("s"))
        }
        for thing, its_words in words_for.items():
            if not words.isdisjoint(its_words.split()):
                return thing
    return None


@lru_cache(maxsize=256)
def look_of(zone: Zone) -> Look:
    texts, suiting = (zone.name, *zone.aspects), SUITING[zone.terrain]
    ground = _named_in(texts, {name: words for name, words in GROUNDS.items() if name in suiting})
    return Look(ground or suiting[0], _named_in(texts, LANDMARKS))


def country_of(zones: Iterable[Zone]) -> str:
    """The land between the zones."""
    grounds = [look_of(zone).ground for zone in zones]
    countries = {"wintry": {"snow"}, "arid": {"sand", "rocks"}, "built-up": {"town", "city", "yard"}}
    return next((name for name, own in countries.items() if 2 * sum(g in own for g in grounds) > len(grounds)), "")


@lru_cache(maxsize=256)
def silhouette_of(card: Card) -> Silhouette:
    """A 'Mech, unless the card's name says otherwise."""
    kind = _named_in([card.name], KINDS) or MECHS[card.weight]
    return TANKS[card.weight] if kind is Silhouette.TANK else kind
