"""The shape that a unit is drawn with."""

from functools import lru_cache

from wartable.web.silhouettes import MECHS, TANKS, Silhouette
from wartable_games.nachtfalke.rules.costs import weight_class
from wartable_games.nachtfalke.rules.terms import Kind

OF_ONE_WEIGHT = {
    Kind.VTOL: Silhouette.VTOL,
    Kind.BATTLE_ARMOR: Silhouette.BATTLE_ARMOR,
    Kind.PROTOMECH: Silhouette.PROTOMECH,
}


@lru_cache(maxsize=512)
def silhouette(kind: Kind, tons: float | None) -> Silhouette:
    weight = weight_class(kind, tons or 0)
    if kind is Kind.MECH:
        return MECHS.get(weight, Silhouette.ASSAULT_MECH)
    return TANKS.get(weight, Silhouette.HEAVY_TANK) if kind is Kind.VEHICLE else OF_ONE_WEIGHT[kind]
