"""Unit profiles. They are data: the author's two squads and our stand-ins are written like anybody's."""

from functools import cache, cached_property, lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from wartable.engine.parsing import Name, parse
from wartable.engine.reference import shipped_toml
from wartable.engine.refusals import Refusal
from wartable.tabletop.bases import MM
from wartable_games.tcs.rules.maneuvers import BANDS, Maneuver, Shape, Speed

PACKAGE = "wartable_games.tcs.rules"
RULE = "tcs.ruling.21"
BASE_MM: dict[str, float] = shipped_toml(PACKAGE, "tables.toml")["base_mm"]
CASUALTY_ROLLS = range(2, 12)

Stat = Annotated[int, Meta(ge=-20, le=40)]
Amount = Annotated[int, Meta(ge=0, le=40)]
Band = Annotated[int, Meta(ge=1, le=BANDS)]
BaseDamage = Annotated[int, Meta(ge=0, le=12)]
Points = Annotated[int, Meta(ge=0, le=1000)]
Movement = Annotated[float, Meta(ge=0, le=48)]
BaseMM = Annotated[float, Meta(ge=10, le=150)]
Size = Literal["small", "large", "huge"]
Role = Literal["rifleman", "web_gunner", "special_weapons", "commander"]
Action = Literal["focus", "evade", "target_lock", "suppress", "charge", "hunker_down"]
Colour = Literal["green", "white", "red"]


class Weapon(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    damage: BaseDamage
    range: Annotated[int, Meta(ge=0, le=3)]  # the furthest band; 0 is a blade, for base contact with infantry
    uses: Amount | None = None
    crew: Role | None = None  # who must be alive
    turret: bool = False  # it has to be deployed
    guided: bool = False  # it needs a Target Lock, and lets its squad acquire one
    grenades: bool = False  # not against aircraft or huge units, and unsure against large ones
    special: bool = False  # the squad carries one of its special weapons


class Group(Struct, frozen=True, forbid_unknown_fields=True):
    role: Role
    count: Annotated[int, Meta(ge=1, le=20)]
    lowest: int  # the casualty rolls that fall on it
    highest: int


class Setting(Struct, frozen=True, forbid_unknown_fields=True):
    """A maneuver on a dial, to either side."""

    shape: Shape
    speed: Speed
    colour: Colour = "white"


class Profile(Struct, frozen=True, dict=True, cache_hash=True, forbid_unknown_fields=True):
    name: Name
    kind: Literal["aerial", "infantry", "vehicle"]
    points: Points
    accuracy: Stat
    agility: Stat
    weapons: Annotated[tuple[Weapon, ...], Meta(min_length=1, max_length=8)]  # the primary is first
    size: Size = "small"
    base_mm: BaseMM | None = None
    range_modifiers: tuple[Stat, Stat, Stat] = (0, 0, 0)
    actions: tuple[Action, ...] = ()
    # Ground units
    movement: Movement = 0
    movement_bonus: Amount = 0
    arc: Annotated[int, Meta(ge=1, le=360)] = 90  # for vehicles
    ignores_woods: bool = False
    reaches_high: bool = False
    # Infantry
    morale: Stat = 0
    personnel: Annotated[tuple[Group, ...], Meta(max_length=4)] = ()
    fanatical_devotion: bool = False
    plastoid_armor: bool = False
    # All others
    shields: Amount = 0
    hull: Amount = 0
    critical_threshold: Stat = 12
    # Aerial units
    pilot_skill: Amount = 0
    dial: Annotated[tuple[Setting, ...], Meta(max_length=60)] = ()
    carries: Amount = 0  # squads

    @cached_property
    def base_inches(self) -> float:
        return (self.base_mm or BASE_MM[self.size]) * MM

    @cached_property
    def strength(self) -> int:
        """Its personnel, or its shields and hull."""
        return sum(group.count for group in self.personnel) or self.shields + self.hull

    @cached_property
    def reach(self) -> int:
        """The furthest band of any of its weapons."""
        return max(weapon.range for weapon in self.weapons)

    @cached_property
    def groups(self) -> dict[Role, int]:
        """Each role's place in its personnel."""
        return {group.role: place for place, group in enumerate(self.personnel)}

    @cached_property
    def specials(self) -> list[str]:
        return [weapon.name for weapon in self.weapons if weapon.special]

    @cached_property
    def weapons_with(self) -> dict[str | None, list[Weapon]]:
        """By the special weapon that a squad has taken, if any."""
        return {
            special: [weapon for weapon in self.weapons if not weapon.special or weapon.name == special]
            for special in (None, *self.specials)
        }

    @cached_property
    def maneuvers(self) -> dict[Maneuver, Colour]:
        return {
            Maneuver(setting.shape, setting.speed, side): setting.colour
            for setting in self.dial
            for side in (("left", "right") if setting.shape.has_sides else (None,))
        }


class Critical(Struct, frozen=True, forbid_unknown_fields=True):
    """A row of the table of criticals."""

    location: Literal["fuselage", "wings", "cockpit"]
    effect: Name
    hull: Amount = 0
    accuracy: Stat = 0
    agility: Stat = 0
    stress: Amount = 0


Criticals = Annotated[tuple[Critical, ...], Meta(min_length=6, max_length=6)]  # by a d6


@lru_cache
def why_not_a_profile(profile: Profile) -> Refusal | None:
    roles, names = [group.role for group in profile.personnel], [weapon.name for weapon in profile.weapons]
    covered = [sum(group.lowest <= roll <= group.highest for group in profile.personnel) for roll in CASUALTY_ROLLS]
    infantry, aerial = profile.kind == "infantry", profile.kind == "aerial"
    infantry_actions = {"charge", "hunker_down"} & set(profile.actions)
    faults = (
        (len(set(names)) < len(names), "has two weapons of one name"),
        (profile.weapons[0].special, "has a special weapon as its primary"),
        (any(weapon.crew not in (None, *roles) for weapon in profile.weapons), "has a weapon whose crew it lacks"),
        (infantry and set(covered) != {1}, "needs each casualty roll from 2 to 11 to fall on exactly one group"),
        (len(set(roles)) < len(roles), "has two groups of one role"),
        (len({(each.shape, each.speed) for each in profile.dial}) < len(profile.dial), "has one maneuver twice"),
        (not infantry and infantry_actions, "is no infantry, and so can't charge or hunker down"),
        (aerial and not all(weapon.range for weapon in profile.weapons), "can't use a blade in flight"),
        (not infantry and not profile.hull, "needs a hull"),
        (not infantry and roles, "is no infantry, and so has no personnel"),
        (aerial and not {"green", "white"} & set(profile.maneuvers.values()), "needs a maneuver that isn't red"),
        (not aerial and (profile.dial or profile.carries), "is no aircraft, and so has no dial and no hold"),
    )
    return next((Refusal(f"{profile.name} {fault}.", RULE) for found, fault in faults if found), None)


class Shipped(Struct, frozen=True):
    squads: list[Profile]
    stand_ins: list[Profile]
    criticals: Criticals

    @property
    def profiles(self) -> dict[str, Profile]:
        return {profile.name: profile for profile in self.squads + self.stand_ins}


@cache
def shipped() -> Shipped:
    files = shipped_toml(PACKAGE, "squads.toml") | shipped_toml(PACKAGE, "stand_ins.toml")
    return parse(files, Shipped, "The profiles", RULE)
