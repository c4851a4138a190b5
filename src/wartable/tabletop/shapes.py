"""The things on a table. Games save these, so their fields are part of the save format."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from wartable.engine.parsing import Name

Point = tuple[float, float]
Ground = Literal["grass", "sand", "snow"]
Inches = Annotated[float, Meta(ge=-1000, le=1000)]


class Base(Struct, frozen=True, cache_hash=True, gc=False):
    x: float
    y: float
    heading: float
    size: float  # across
    square: bool = False

    @property
    def centre(self) -> Point:
        return self.x, self.y


class Piece(Struct, frozen=True, forbid_unknown_fields=True):
    kind: Literal["blocking", "woods"]
    points: Annotated[tuple[tuple[Inches, Inches], ...], Meta(min_length=3, max_length=40)]


class Field(Struct, frozen=True, forbid_unknown_fields=True):
    """A table and its terrain."""

    name: Name
    width: Annotated[float, Meta(ge=12, le=240)]
    height: Annotated[float, Meta(ge=12, le=240)]
    pieces: Annotated[tuple[Piece, ...], Meta(max_length=60)] = ()
    ground: Ground = "grass"  # only for looks
