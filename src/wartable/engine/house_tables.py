"""A group's own figures, laid over a game's tables. A setup gives them in the shape of the game's file."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from fnmatch import fnmatchcase
from functools import cached_property, lru_cache
from itertools import pairwise
from operator import attrgetter
from typing import Any, Generic, TypeVar

from wartable.engine.figures import Figure, cells, filled, labelled
from wartable.engine.parsing import FieldError, parse
from wartable.engine.reference import shipped_toml
from wartable.engine.refusals import Malformed, Refusal, did_you_mean, enforce
from wartable.engine.table import Table
from wartable.engine.words import listed

T = TypeVar("T")

RULE = "referee.setup"
LARGEST = 100_000

Changes = tuple[tuple[str, int | float], ...]  # each a path, such as "prices.mech_50.is", and its figure


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


class HouseTables(Generic[T]):
    """A game's shipped tables, of which any number can be changed but those under the `fixed` keys.

    The tables must fit the `shape`, and figures.toml in the `package` labels them. A setup has the group's figures in
    its `field`, and `in_force` reads them from a state. Each of `ascending` lists paths whose figures have to stay in
    order, such as those from which bands begin. Two may be equal, which leaves a band out, and a * stands for each row
    in turn. `more` gives tables that are slow to read, and so wait until they are wanted.
    """

    def __init__(
        self,
        shipped: dict[str, Any],
        shape: type[T],
        package: str,
        *,
        fixed: tuple[str, ...] = (),
        ascending: Sequence[Sequence[str]] = (),
        more: Callable[[], dict[str, Any]] = dict,
        field: str = "tables",
        in_force: Callable[[Any], Changes] = attrgetter("house_tables"),
    ) -> None:
        self.shape, self.package, self.field, self.in_force = shape, package, field, in_force
        self._shipped, self._more, self._fixed, self._ascending = shipped, more, fixed, ascending
        self.amended: Callable[[Changes], T] = lru_cache(maxsize=64)(self._amended)

    @cached_property
    def shipped(self) -> dict[str, Any]:
        return self._shipped | self._more()

    @cached_property
    def usual(self) -> dict[str, int | float]:
        every = cells(self.shipped)
        return {path: row[key] for path, row, key in every if _is_number(row[key]) and key not in self._fixed}

    @cached_property
    def ascending(self) -> list[list[str]]:
        rows = []
        for paths in self._ascending:
            before, _, after = paths[0].partition("*")
            keys = (each.removeprefix(before).removesuffix(after) for each in self.usual if fnmatchcase(each, paths[0]))
            rows += [[path.replace("*", key) for path in paths] for key in keys]
        return rows

    @cached_property
    def figures(self) -> dict[str, Figure]:
        return labelled(self.usual, self.shipped, shipped_toml(self.package, "figures.toml"))

    def changes_in(self, given: Mapping[str, Any]) -> Changes:
        figures = {path: row[key] for path, row, key in cells(given)}
        for path, figure in figures.items():
            if path not in self.usual:
                titles = listed(dict.fromkeys(known.partition(".")[0] for known in self.usual))
                hint = did_you_mean(path, self.usual) or f" They have {titles}."
                raise Malformed(f"The tables have no figure {path[:80]} that can be changed.{hint}", RULE)
            if not _is_number(figure) or abs(figure) > LARGEST:
                raise Malformed(f"The tables: {path} must be a number, and no larger than {LARGEST}.", RULE)
        return tuple((path, figure) for path, figure in figures.items() if figure != self.usual[path])

    def _amended(self, changes: Changes) -> T:
        """The tables with the changes made. Figures that don't fit the `shape`, or each other, are refused."""
        tables, figures = deepcopy(self.shipped), self.usual | dict(changes)
        for path, row, key in cells(tables):
            row[key] = filled(row[key], figures) if isinstance(row[key], str) else figures.get(path, row[key])
        parsed = self._parsed(tables)
        enforce(self.why_out_of_order(changes))
        return parsed

    def _parsed(self, tables: dict[str, Any]) -> T:
        return parse(tables, self.shape, "The tables", RULE, from_text=True)  # TOML's keys are text, even numbers

    def problem_with(self, path: str, figure: float) -> str:
        """Why that figure can't stand there, whatever the others are, if it can't."""
        if figure == self.usual[path]:
            return ""
        tried = max(-LARGEST, min(figure, LARGEST))  # so that its own limit is named, if it has one
        try:
            self._parsed(_replaced(self.shipped, path.split("."), tried))
        except FieldError as error:
            return error.problem.replace(", got a number", "")
        return "" if abs(figure) <= LARGEST else f"expected a number no larger than {LARGEST:,}."

    def why_out_of_order(self, changes: Changes) -> Refusal | None:
        figures = self.usual | dict(changes)
        for paths in self.ascending:
            for pair in pairwise(paths):
                if figures[pair[0]] > figures[pair[1]]:
                    first, second = (f"“{self.figures[path].label}” ({figures[path]:g})" for path in pair)
                    return Refusal(f"{second} can't be less than {first}.", RULE)
        return None

    def quoted_in(self, text: str, changes: Changes) -> str:
        return filled(text, self.usual | dict(changes))

    def spelled_out(self, given: Any) -> dict[str, Any]:
        """A setup's `tables`, with every figure that it leaves as it is written in too."""
        return _nested(self.usual | dict(self.changes_in(given)))

    def laid_over(self, setup: Mapping[str, Any], changes: Changes) -> dict[str, Any]:
        """The setup, with these figures as well as any others that it has."""
        own = self.changes_in(parse(setup.get(self.field, {}), dict[str, Any], "The tables", RULE))
        return {**setup, self.field: _nested(dict(own + changes))}

    def in_words(self, changes: Changes) -> list[str]:
        """Such as "Units in a force: 12 (usually 24)"."""
        own = dict(changes)
        return [
            f"{each.label}: {own[path]:g} (usually {each.usual:g})"
            for path, each in self.figures.items()
            if path in own
        ]

    def announce(self, state: Any, table: Table) -> None:
        if changes := self.in_force(state):
            table.say("The group plays with figures of its own. {figures}.", figures="; ".join(self.in_words(changes)))


def _replaced(tables: Any, keys: Sequence[str], figure: float) -> Any:
    """With that one figure, copying only the tables that lead to it."""
    if not keys:
        return figure
    key, copy = int(keys[0]) if isinstance(tables, list) else keys[0], tables.copy()
    copy[key] = _replaced(tables[key], keys[1:], figure)
    return copy


def _nested(figures: Mapping[str, float]) -> dict[str, Any]:
    tables: dict[str, Any] = {}
    for path, figure in figures.items():
        *titles, key = path.split(".")
        row = tables
        for title in titles:
            row = row.setdefault(title, {})
        row[key] = figure
    return tables
