"""A table's terrain as a spreadsheet, with a row for each corner of each piece."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from wartable.engine.parsing import Name, parse, plain
from wartable.engine.refusals import Refusal
from wartable.formats.layouts import Layout
from wartable.formats.text import RULE
from wartable.tabletop.shapes import Field, Ground, Inches
from wartable.tabletop.terrain import why_not_a_field

Side = Annotated[float, Meta(ge=12, le=240)]


class Corner(Struct, frozen=True):
    x: Inches
    y: Inches


class PieceRows(Struct, frozen=True):
    name: Name  # only to tell it from the piece before
    kind: Literal["blocking", "woods"]
    corners: Annotated[tuple[Corner, ...], Meta(min_length=3, max_length=40)]


class FieldRows(Struct, frozen=True):
    name: Name
    width: Side
    height: Side
    pieces: Annotated[tuple[PieceRows, ...], Meta(max_length=60)] = ()
    ground: Ground = "grass"


class Fields(Layout[FieldRows]):
    kind, noun, shape = "tabletop-fields", "table", FieldRows
    headings = {
        "Table": "name",
        "Width": "width",
        "Height": "height",
        "Ground": "ground",
        "Piece": "pieces.name",
        "Terrain": "pieces.kind",
        "X": "pieces.corners.x",
        "Y": "pieces.corners.y",
    }
    synonyms = {"Depth": "Height"}
    defaults = {"name": "Our table"}
    one_for = ("table",)

    def examples(self) -> Iterable[object]:
        wood = {"kind": "woods", "points": [[6, 6], [14, 8], [10, 15]]}
        house = {"kind": "blocking", "points": [[24, 16], [30, 16], [30, 20.5], [24, 20.5]]}
        return [{"name": "Our table", "width": 48, "height": 36, "pieces": [wood, house]}]

    def why_not(self, record: FieldRows) -> Refusal | None:
        for piece in record.pieces:
            alone = FieldRows(record.name, record.width, record.height, (piece,))
            if fault := why_not_a_field(parse(self.to_data(alone), Field, "The table", RULE)):
                return Refusal(f"{piece.name} {fault.removeprefix('Piece 1 ')}", RULE)
        return None

    def to_data(self, record: FieldRows) -> dict[str, Any]:
        pieces = [{"kind": each.kind, "points": [[at.x, at.y] for at in each.corners]} for each in record.pieces]
        return dict(plain(record), pieces=pieces)

    def from_data(self, data: object) -> FieldRows:
        field = parse(data, Field, "The table", RULE)
        pieces = (
            PieceRows(f"Piece {number}", each.kind, tuple(Corner(*point) for point in each.points))
            for number, each in enumerate(field.pieces, 1)
        )
        return FieldRows(field.name, field.width, field.height, tuple(pieces), field.ground)


FIELDS = Fields()
