"""Which shape stands for a unit. It follows from the profile, so that a home-made one has a shape too."""

import re

from wartable.web.silhouettes import Silhouette
from wartable_games.tcs.rules.profiles import Profile, Role

WALKER = re.compile(r"walker|strider|\bAT-\w", re.IGNORECASE)  # no figure of a profile tells legs from tracks
BOMBER_STRENGTH, SPEEDER_INCHES = 10, 9

TANKS = {"small": Silhouette.LIGHT_TANK, "large": Silhouette.TANK, "huge": Silhouette.HEAVY_TANK}
PERSONNEL: dict[Role, Silhouette] = {
    "rifleman": Silhouette.TROOPER,
    "web_gunner": Silhouette.HEAVY,
    "special_weapons": Silhouette.HEAVY,
    "commander": Silhouette.LEADER,
}


def silhouette(profile: Profile) -> Silhouette:
    if profile.kind == "infantry":
        return Silhouette.TROOPER
    return _aircraft(profile) if profile.kind == "aerial" else _vehicle(profile)


def _aircraft(profile: Profile) -> Silhouette:
    if profile.size != "small":
        return Silhouette.LARGE_SHIP
    if profile.strength >= BOMBER_STRENGTH:
        return Silhouette.BOMBER
    return Silhouette.FIGHTER if profile.shields else Silhouette.INTERCEPTOR


def _vehicle(profile: Profile) -> Silhouette:
    if WALKER.search(profile.name):
        return Silhouette.QUAD_WALKER if profile.size == "huge" else Silhouette.BIPED_WALKER
    if not profile.movement:
        return Silhouette.TURRET
    if profile.size == "small" and profile.movement >= SPEEDER_INCHES:
        return Silhouette.SPEEDER
    return TANKS[profile.size]
