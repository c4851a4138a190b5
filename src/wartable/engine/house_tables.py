"""A group's own figures, laid over a game's tables. A setup gives them as `tables`, in the shape of the game's file."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any, TypeVar

from wartable.engine.parsing import parse
from wartable.engine.refusals import Malformed, did_you_mean
from wartable.engine.table import Table
from wartable.engine.words import listed

T = TypeVar("T")

RULE = "referee.setup"
LARGEST = 100_000

Changes = tuple[tuple[str, int | float], ...]  # each a path, such as "prices.mech_50.is", and its figure


def _cells(tables: Any, path: str = "") -> Iterator[tuple[str, Any, Any]]:
    """Each value's path, the table or list that holds it, and its key there. A list's places count from 0."""
    for key in tables if isinstance(tables, Mapping) else range(len(tables)):
        if isinstance(tables[key], Mapping | list):
            yield from _cells(tables[key], f"{path}{key}.")
        else:
            yield f"{path}{key}", tables, key


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


class HouseTables:
    """A game's shipped tables, of which any number can be changed but those under the `fixed` keys."""

    def __init__(self, shipped: dict[str, Any], fixed: tuple[str, ...] = ()) -> None:
        self.shipped = shipped
        self.figures = {
            path: row[key] for path, row, key in _cells(shipped) if _is_number(row[key]) and key not in fixed
        }

    def changes_in(self, given: Mapping[str, Any]) -> Changes:
        figures = {path: row[key] for path, row, key in _cells(given)}
        for path, figure in figures.items():
            if path not in self.figures:
                titles = listed(dict.fromkeys(known.partition(".")[0] for known in self.figures))
                hint = did_you_mean(path, self.figures) or f" They have {titles}."
                raise Malformed(f"The tables have no figure {path[:80]} that can be changed.{hint}", RULE)
            if not _is_number(figure) or abs(figure) > LARGEST:
                raise Malformed(f"The tables: {path} must be a number, and no larger than {LARGEST}.", RULE)
        return tuple((path, figure) for path, figure in figures.items() if figure != self.figures[path])

    def amended(self, changes: Changes, shape: type[T]) -> T:
        """The tables with the changes made. A figure that doesn't fit the `shape` is refused."""
        tables, figures = deepcopy(self.shipped), dict(changes)
        for path, row, key in _cells(tables):
            row[key] = figures.get(path, row[key])
        return parse(tables, shape, "The tables", RULE, from_text=True)  # TOML's keys are text, even numbers

    def spelled_out(self, given: Any) -> dict[str, Any]:
        """A setup's `tables`, with every figure that it leaves as it is written in too."""
        tables: dict[str, Any] = {}
        for path, figure in (self.figures | dict(self.changes_in(given))).items():
            *titles, key = path.split(".")
            row = tables
            for title in titles:
                row = row.setdefault(title, {})
            row[key] = figure
        return tables


def announce(table: Table, changes: Changes) -> None:
    if changes:
        figures = listed(f"{path} is {figure:g}" for path, figure in changes)
        table.say("The group plays with figures of its own: {figures}.", figures=figures)
