"""Ship classes, and the Houses that may build them."""

from collections import Counter
from collections.abc import Collection, Iterator
from enum import StrEnum
from functools import cache, cached_property
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from wartable.engine.parsing import Name, parse
from wartable.engine.reference import shipped_toml
from wartable.engine.refusals import Refusal, did_you_mean
from wartable.engine.words import counted, folded, quoted
from wartable_games.silentdeath.rules import generic
from wartable_games.silentdeath.rules.ammunition import Load
from wartable_games.silentdeath.rules.track import Box, by_boxes_marked, faults_of_track, read_track
from wartable_games.silentdeath.rules.weapons import DEFENCES, Weapon

PACKAGE = "wartable_games.silentdeath.rules"
RULE = "silentdeath.ruling.1"
WEAPONS_RULE = "silentdeath.weapons"

Seats = Annotated[int, Meta(ge=0, le=30)]
Names = Annotated[tuple[str, ...], Meta(max_length=300)]


class Category(StrEnum):
    FIGHTER = "fighter"
    GUNBOAT = "gunboat"
    ESCORT = "escort"


class Access(StrEnum):
    PUBLIC = "public"
    UNLIMITED = "unlimited"
    LIMITED = "limited"
    HIRED = "hired"  # allied or mercenary

    @cached_property
    def is_limited(self) -> bool:
        return self in (Access.LIMITED, Access.HIRED)


class ShipClass(Struct, frozen=True, dict=True, cache_hash=True, forbid_unknown_fields=True):
    """Every ship has one pilot, beside its other seats."""

    name: Name
    category: Category
    points: Annotated[int, Meta(ge=1, le=10_000)]
    boxes: Annotated[int, Meta(ge=1, le=1000)]
    frame: Name | None = None  # by default, one of its own
    gunners: Seats = 0
    ew: Seats = 0
    engineers: Seats = 0
    damage_control: Annotated[int, Meta(ge=0, le=100)] = 0
    ammunition: Annotated[tuple[Load, ...], Meta(max_length=12)] = ()
    public: bool = False
    # Where these are left out, `generic` stands in:
    track: Annotated[str, Meta(max_length=5000)] = ""
    defensive_value: Annotated[int, Meta(ge=1, le=100)] | None = None
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=40)] = ()

    @cached_property
    def frame_name(self) -> str:
        return self.frame or self.name

    @property
    def technicians(self) -> int:
        return self.ew + self.engineers

    @cached_property
    def magazines(self) -> dict[str, Load]:
        return {load.name: load for load in self.ammunition}

    @cached_property
    def loaded(self) -> dict[str, int]:
        """What is aboard when every magazine is full."""
        return {load.name: load.count for load in self.ammunition}

    @cached_property
    def damage_track(self) -> tuple[Box, ...]:
        return read_track(self.track) if self.track else generic.plain_track(self.category, self.boxes)

    @cached_property
    def drives(self) -> tuple[int, ...]:
        """By the number of boxes that are marked."""
        return by_boxes_marked(box.drive for box in self.damage_track)

    @cached_property
    def drs(self) -> tuple[int, ...]:
        return by_boxes_marked(box.dr for box in self.damage_track)

    @cached_property
    def defence(self) -> int:
        return self.defensive_value or generic.GENERIC.defensive_value[self.category]

    @cached_property
    def armament(self) -> tuple[Weapon, ...]:
        """Its weapons, or generic cannon; and a generic weapon for each magazine that none of them uses."""
        own = [self._fitted(weapon) for weapon in self.weapons or generic.cannon(self.points, self.gunners)]
        unused = [load for load in self.ammunition if not any(weapon.fires(load) for weapon in own)]
        return (*own, *map(self._fitted, generic.weapons_for(unused, self.gunners)))

    def _fitted(self, weapon: Weapon) -> Weapon:
        """With the size of its ammunition, and a speed if it fires torpedoes."""
        size = next((load.size for load in self.ammunition if weapon.fires(load)), None)
        speed = (weapon.speed or generic.GENERIC.torpedo_speed) if weapon.is_torpedo else 0
        return replace(weapon, size=size, speed=speed)


class House(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    unlimited: Names = ()
    limited: Names = ()
    hires: Names = ()  # Houses


class Catalogue(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    classes: Annotated[tuple[ShipClass, ...], Meta(min_length=1, max_length=300)]
    houses: Annotated[tuple[House, ...], Meta(min_length=1, max_length=50)]

    def on_offer(self, house: str) -> dict[str, Access]:
        """The classes that a House may buy, each on the best terms that it has."""
        houses = {each.name: each for each in self.houses}
        own = houses[house]
        hired = (name for ally in own.hires for name in (*houses[ally].unlimited, *houses[ally].limited))
        return (
            dict.fromkeys(hired, Access.HIRED)
            | dict.fromkeys(own.limited, Access.LIMITED)
            | dict.fromkeys(own.unlimited, Access.UNLIMITED)
            | {each.name: Access.PUBLIC for each in self.classes if each.public}
        )


def _faults_of_weapon(design: ShipClass, weapon: Weapon) -> Iterator[str]:
    if weapon.gunner > design.gunners:
        yield f"is fired by gunner {weapon.gunner}, but the class has {counted(design.gunners, 'gunner')}."
    short, medium, long = weapon.ranges
    if not short <= medium <= long or not long:
        yield f"has ranges of {short}, {medium} and {long}. They run from short to long, and long is at least 1."
    if weapon.uses in DEFENCES:
        yield "uses decoys or a PDS, which need no weapon."
    elif weapon.uses and not any(map(weapon.fires, design.ammunition)):
        yield f"uses {weapon.magazine if weapon.size else weapon.uses.label}, which the class doesn't carry."


def _faults_of_display(design: ShipClass) -> Iterator[Refusal]:
    if design.track:
        for refusal in faults_of_track(design.track, design.boxes):
            yield Refusal(f"{design.name}: {refusal.reason}", refusal.rule)
    for weapon in design.weapons:
        for fault in _faults_of_weapon(design, weapon):
            yield Refusal(f"{design.name}: its {weapon.name} {fault}", WEAPONS_RULE)
    if design.weapons:
        for name, count in Counter(weapon.name for weapon in design.armament).items():
            if count > 1:
                yield Refusal(f"{design.name} has {count} weapons called {name}. Give each its own name.", WEAPONS_RULE)


def _faults_of_class(design: ShipClass) -> Iterator[Refusal]:
    if design.technicians and design.category is not Category.ESCORT:
        yield Refusal(f"{design.name} is no escort, so it has no EW or engineering seats.", RULE)
    if len(design.magazines) < len(design.ammunition):
        yield Refusal(f"{design.name} lists one type of ammunition twice.", RULE)
    for refusal in filter(None, (load.why_not_sold() for load in design.ammunition)):
        yield Refusal(f"{design.name}: {refusal.reason}", refusal.rule)
    yield from _faults_of_display(design)


def faults_of(catalogue: Catalogue, unread: Collection[str] = ()) -> Iterator[Refusal]:
    """`unread` names classes and Houses that its file has too, which Houses may therefore list."""
    excused = set(map(folded, unread))
    classes, houses = [each.name for each in catalogue.classes], [each.name for each in catalogue.houses]
    for names, what in ((classes, "classes"), (houses, "Houses")):
        for twice in (name for name, count in Counter(names).items() if count > 1):
            yield Refusal(f"The catalogue has two {what} called {twice}.", RULE)
    for house in catalogue.houses:
        for named, known, what in ((house.unlimited + house.limited, classes, "class"), (house.hires, houses, "House")):
            for name in (name for name in named if name not in known and folded(name) not in excused):
                yield Refusal(
                    f"{house.name} lists {quoted(name)}, which is no {what}.{did_you_mean(name, known)}", RULE
                )
    for design in catalogue.classes:
        yield from _faults_of_class(design)


def why_not_a_catalogue(catalogue: Catalogue) -> Refusal | None:
    return next(faults_of(catalogue), None)


@cache
def sample() -> Catalogue:
    return parse(shipped_toml(PACKAGE, "sample.toml"), Catalogue, "The catalogue", RULE)
