"""The game's vocabulary."""

from enum import StrEnum
from itertools import pairwise
from typing import Annotated

from msgspec import Meta

Tons = Annotated[int, Meta(gt=0, le=10_000)] | Annotated[float, Meta(gt=0, le=10_000)]
AmmoTons = Annotated[float, Meta(ge=0, le=1_000)]
WP = Annotated[int, Meta(ge=0, le=1_000_000_000)]


class Tech(StrEnum):
    IS = "is"
    CLAN = "clan"


class Faction(StrEnum):
    IS = "is"
    COMSTAR = "comstar"
    WOB = "wob"
    CLAN = "clan"

    @property
    def label(self) -> str:
        return {"is": "Inner Sphere", "comstar": "ComStar", "wob": "Word of Blake", "clan": "Clan"}[self]

    @property
    def tech(self) -> Tech:
        return Tech.CLAN if self is Faction.CLAN else Tech.IS


class Kind(StrEnum):
    MECH = "mech"
    VEHICLE = "vehicle"
    VTOL = "vtol"
    BATTLE_ARMOR = "battle_armor"
    PROTOMECH = "protomech"

    @property
    def label(self) -> str:
        return {
            "mech": "'Mech",
            "vehicle": "vehicle",
            "vtol": "VTOL",
            "battle_armor": "battle armor",
            "protomech": "ProtoMech point",
        }[self]


class Damage(StrEnum):
    NONE = "none"
    DAMAGED = "damaged"
    CRIPPLED = "crippled"
    DESTROYED = "destroyed"


_LEAST_FIRST = tuple(Damage)


def worst(*damages: Damage) -> Damage:
    return max(damages, key=_LEAST_FIRST.index)


class Rating(StrEnum):
    ULTRA_GREEN = "ultra_green"
    GREEN = "green"
    REGULAR = "regular"
    VETERAN = "veteran"
    ELITE = "elite"
    ULTRA_ELITE = "ultra_elite"

    @property
    def next(self) -> "Rating | None":
        return _RISES.get(self)


_RISES = dict(pairwise(Rating))


class Ability(StrEnum):
    ACROBAT = "acrobat"
    BRAWLER = "brawler"
    COOL_HAND = "cool_hand"
    DODGE = "dodge"
    MANEUVERING_ACE = "maneuvering_ace"
    MARKSMAN = "marksman"
    MELEE_SPECIALIST = "melee_specialist"
    SHARPSHOOTER = "sharpshooter"
    SPEED_DEMON = "speed_demon"
    TACTICAL_GENIUS = "tactical_genius"
    TOUGHNESS = "toughness"
    WEAPON_SPECIALIST = "weapon_specialist"


class Fate(StrEnum):
    """What became of a pilot in a battle."""

    FINE = "fine"
    ESCAPED = "escaped"
    CAPTURED = "captured"
    KILLED = "killed"


class Phase(StrEnum):
    POSITION = "position"  # the organiser types in a campaign that began on paper
    BASES = "bases"
    MUSTER = "muster"
    RESOURCES = "resources"
    MOVEMENT = "movement"
    COMBAT = "combat"
    ALLOCATION = "allocation"

    @property
    def label(self) -> str:
        labels = {"position": "Half way in", "bases": "Choice of bases", "muster": "Starting forces"}
        return labels.get(self, self.capitalize())


def in_tons(ammunition: float) -> str:
    """To a hundredth, but never rounded away."""
    return "under 0.01 t" if 0 < ammunition < 0.01 else f"{round(ammunition, 2):g} t"
