"""Ship classes, and the Houses that may build them."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from functools import cache, cached_property
from typing import Annotated

from msgspec import Meta, Struct

from wartable.engine.parsing import Name, parse
from wartable.engine.reference import shipped_toml
from wartable.engine.refusals import Refusal, did_you_mean
from wartable.engine.words import quoted
from wartable_games.silentdeath.rules.ammunition import Load

PACKAGE = "wartable_games.silentdeath.rules"
RULE = "silentdeath.ruling.1"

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


def _faults_of_class(design: ShipClass) -> Iterator[Refusal]:
    if design.technicians and design.category is not Category.ESCORT:
        yield Refusal(f"{design.name} is no escort, so it has no EW or engineering seats.", RULE)
    if len(design.magazines) < len(design.ammunition):
        yield Refusal(f"{design.name} lists one type of ammunition twice.", RULE)
    for refusal in filter(None, (load.why_not_sold() for load in design.ammunition)):
        yield Refusal(f"{design.name}: {refusal.reason}", refusal.rule)


def faults_of(catalogue: Catalogue) -> Iterator[Refusal]:
    classes, houses = [each.name for each in catalogue.classes], [each.name for each in catalogue.houses]
    for names, what in ((classes, "classes"), (houses, "Houses")):
        for twice in (name for name, count in Counter(names).items() if count > 1):
            yield Refusal(f"The catalogue has two {what} called {twice}.", RULE)
    for house in catalogue.houses:
        for named, known, what in ((house.unlimited + house.limited, classes, "class"), (house.hires, houses, "House")):
            for name in (name for name in named if name not in known):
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
