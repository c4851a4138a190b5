"""The figures of the author's two squads, as a part of the tables."""

import re
from typing import Annotated, Any

from msgspec import Meta, Struct, convert, to_builtins

from wartable.engine.reference import shipped_toml
from wartable_games.tcs.rules.profiles import CASUALTY_ROLLS, PACKAGE, Amount, Band, BaseDamage, Movement, Points, Stat


class SquadWeapon(Struct, frozen=True, omit_defaults=True):
    name: str
    damage: BaseDamage
    range: Band | None = None  # a blade has none
    uses: Amount | None = None


class Commander(Struct, frozen=True):
    highest: Annotated[int, Meta(ge=2, le=5)]


class Riflemen(Struct, frozen=True):
    count: Annotated[int, Meta(ge=1, le=20)]
    highest: Annotated[int, Meta(ge=6, le=10)]


class Crew(Struct, frozen=True):
    count: Annotated[int, Meta(ge=1, le=6)]


class Personnel(Struct, frozen=True, omit_defaults=True):
    """The lowest casualty rolls fall on the commander, the next on the riflemen, and the rest on the others."""

    commander: Commander
    rifleman: Riflemen
    web_gunner: Crew | None = None
    special_weapons: Crew | None = None


class Squad(Struct, frozen=True):
    """What a group can change in a squad's profile."""

    name: str
    points: Points
    movement: Movement
    movement_bonus: Amount
    accuracy: Stat
    agility: Stat
    morale: Stat
    range_modifiers: Annotated[list[Stat], Meta(min_length=3, max_length=3)]
    personnel: Personnel
    weapons: dict[str, SquadWeapon]


def keyed(profile: dict[str, Any]) -> dict[str, Any]:
    """With its weapons under their names, such as frag_grenade, and its personnel under their roles."""
    weapons = {re.sub(r"\W", "_", each["name"].lower()): each for each in profile["weapons"]}
    return profile | {"weapons": weapons, "personnel": {each["role"]: each for each in profile["personnel"]}}


def unkeyed(profile: dict[str, Any]) -> dict[str, Any]:
    """The other way. Each group's casualty rolls begin where those of the one before end."""
    groups, lowest = list(profile["personnel"].values()), CASUALTY_ROLLS[0]
    for group in sorted(groups, key=lambda group: group["highest"]):
        group["lowest"], lowest = lowest, group["highest"] + 1
    return profile | {"weapons": list(profile["weapons"].values()), "personnel": groups}


def usual_squads() -> dict[str, Any]:
    stormtroopers, rebels = shipped_toml(PACKAGE, "squads.toml")["squads"]
    return {"stormtroopers": _figures(stormtroopers), "rebels": _figures(rebels)}


def _figures(profile: dict[str, Any]) -> Any:
    weapons = [each | {"range": each["range"] or None} for each in profile["weapons"]]
    squad = convert(keyed(profile | {"weapons": weapons}), Squad)
    return to_builtins(squad) | {"movement": profile["movement"]}  # whole, as it is printed
