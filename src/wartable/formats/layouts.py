"""What a game says about its spreadsheets. The reading and writing is the same for all."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct, inspect, structs

from wartable.engine.orders import Order
from wartable.engine.parsing import parse, plain
from wartable.engine.refusals import Refusal
from wartable.engine.sheets import Sheet
from wartable.engine.state import S
from wartable.formats.spelling import members
from wartable.formats.tables import Row, Table
from wartable.formats.text import RULE

Record = TypeVar("Record", bound=Struct)


class Column(Struct, frozen=True):
    heading: str
    path: str  # from the record: "weapons.damage"
    field: inspect.Field
    info: inspect.Type  # of a cell, or of each item in it
    is_list: bool  # a cell holds several items
    index: int | None  # where several columns share one tuple
    annotation: Any  # of the field


class Level(Struct):
    """A record, or one of the lists of parts in it. Each part takes a row."""

    columns: list[Column] = []
    parts: dict[str, "Level"] = {}
    required: bool = True


class Layout(Generic[Record]):
    """One kind of spreadsheet, which holds records of one `shape`."""

    kind: ClassVar[str]  # its public name: "tcs-profiles"
    noun: ClassVar[str]  # of one record
    shape: type[Record]
    headings: ClassVar[Mapping[str, str]]  # each with its field; "weapons.damage" is a field of a list's parts
    synonyms: ClassVar[Mapping[str, str]] = {}  # other headings, each with the one that it stands for
    words: ClassVar[Mapping[str, str]] = {}  # what to call the values of choices, if not by their labels
    defaults: ClassVar[Mapping[str, object]] = {}
    namesakes: ClassVar[tuple[str, ...]] = ()  # lists whose parts may be alike, so that a repeated name is a new part
    second_sheet: ClassVar[str] = ""  # a list whose parts may have a sheet of their own in a workbook
    one_for: ClassVar[tuple[str, ...]] = ()  # fields of a setup that a file of one record may stand for: "sides.force"
    all_for: ClassVar[tuple[str, ...]] = ()  # and those that take all its records: see `in_list`

    def examples(self) -> Iterable[object]:
        """For the template, as `from_data` takes them."""
        raise NotImplementedError

    def why_not(self, record: Record) -> Refusal | None:
        """The refusal is given the row of the first part that it names."""
        return None

    def refusals(self, record: Record) -> Iterable[Refusal]:
        """For a record that can have several faults at once."""
        return filter(None, [self.why_not(record)])

    def refusals_of_the_rest(self, record: Record, left_out: Collection[str]) -> Iterable[Refusal]:
        """For a record without its parts of these names, whose cells are wrong: the faults that it has even so."""
        return ()

    def to_data(self, record: Record) -> dict[str, Any]:
        """As the library gives it, and as a setup or the shelf takes it."""
        return dict(plain(record))

    def from_data(self, data: object) -> Record:
        return parse(data, self.shape, f"The {self.noun}", RULE)

    def to_thing(self, record: Record) -> dict[str, Any]:
        """Without any columns that only a list of units has use for."""
        return self.to_data(record)

    def in_list(self, record: Record) -> list[dict[str, Any]]:
        """As entries in a setup's list of units."""
        return [self.to_data(record)]

    @cached_property
    def info(self) -> inspect.Type:
        return inspect.type_info(self.shape)

    @cached_property
    def top(self) -> Level:
        top = Level()
        for heading, path in self.headings.items():
            _add_column(top, self.info, heading, path, path.split("."))
        return top

    @cached_property
    def columns(self) -> dict[str, Column]:
        found = {column.heading: column for level in levels(self.top) for column in level.columns}
        return {heading: found[heading] for heading in self.headings}

    def needs(self, column: Column) -> bool:
        return column.field.required and column.path not in self.defaults

    @cached_property
    def required(self) -> list[Column]:
        """The columns that every such file has."""
        return [each for level in levels(self.top) if level.required for each in level.columns if self.needs(each)]


def levels(level: Level) -> list[Level]:
    return [level, *(each for part in level.parts.values() for each in levels(part))]


def _add_column(level: Level, shape: Any, heading: str, path: str, names: list[str]) -> None:
    name, *rest = names
    field = next(field for field in shape.fields if field.encode_name == name)
    info = members(field.type)[0]
    annotation = next(each.type for each in structs.fields(shape.cls) if each.name == field.name)
    if isinstance(info, inspect.TupleType):
        level.columns.append(
            Column(heading, path, field, info.item_types[int(rest[0])], False, int(rest[0]), annotation)
        )
    elif not isinstance(info, inspect.CollectionType):
        level.columns.append(Column(heading, path, field, field.type, False, None, annotation))
    elif not rest:
        level.columns.append(Column(heading, path, field, info.item_type, True, None, annotation))
    else:
        part = level.parts.setdefault(name, Level(required=level.required and field.required))
        _add_column(part, members(info.item_type)[0], heading, path, rest)


class Entry(Struct, Generic[Record], frozen=True):
    """A row of a roster, and the player that it is for."""

    row: Row
    owner: str
    record: Record


class Roster(Layout[Record], Generic[Record, S]):
    """Units that a running game can take in, as orders. Its records have a `player`, which may be None."""

    def orders(self, state: S, seat: str, entries: list[Entry[Record]]) -> Iterator[tuple[Row | None, Order[S]]]:
        """For `seat` to give, each with the row to blame. Each is carried out before the next is asked for."""
        raise NotImplementedError


class ForeignTable(Struct, frozen=True):
    """Another program's table, which can stand in for a spreadsheet."""

    kind: str  # of that spreadsheet
    headings: tuple[str, ...]  # it is known by having all of these
    records: Callable[[Table], list[tuple[Row, Any]]]
    unread: tuple[str, ...] = ()  # columns that players might expect to count


class GameFiles(Generic[S]):
    """The files that a game reads and writes."""

    layouts: Sequence[Layout[Any]] = ()  # the one for a player's units is first
    foreign_tables: Sequence[ForeignTable] = ()  # for its own layouts, or for those of a game that it is fought in
    ledger: tuple[str, str] | None = None  # the facts of a ledger line that hold its period and its amount
    money = ""
    tables: Mapping[str, Any] = {}  # the shipped ones, if a setup may amend them

    def read(self, path: Path) -> dict[str, Any] | None:
        """What `wartable read` gives for another program's file. `Unrecognised` says which kinds would do."""
        return None

    def read_for_setup(self, field: str, path: Path) -> Any:
        """The value of a field, such as "sides.units.design", if its text names a kind of file that can give it."""
        return None

    def shipped_names(self) -> Iterable[str]:
        """What a setup may refer to."""
        return ()

    def units(self, state: S, seat: str) -> list[Any]:
        """A player's units, as records of the first layout."""
        return []

    def standings(self, state: S) -> Sheet:
        """Of a game that has a ledger."""
        raise NotImplementedError
