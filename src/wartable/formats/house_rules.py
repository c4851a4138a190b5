"""A named set of a group's own figures, and its spreadsheet."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from msgspec import Struct

from wartable.engine.house_tables import RULE, HouseTables
from wartable.engine.parsing import Name, Note, parse
from wartable.engine.refusals import Malformed, Refusal, did_you_mean
from wartable.engine.ruleset import RuleSet
from wartable.engine.words import folded, quoted
from wartable.formats.layouts import Layout
from wartable.formats.spreadsheets import read_spreadsheet
from wartable.formats.text import read_bytes


class HouseRuleSet(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    figures: dict[str, int | float] = {}  # those that differ from the usual, by path


class FigureRow(Struct, frozen=True):
    figure: Note  # its label, or its path
    value: int | float
    usual: Note = ""  # for the reader


class SetRows(Struct, frozen=True):
    name: Name
    figures: list[FigureRow]


class HouseRulesLayout(Layout[SetRows]):
    kind, noun, shape = "house-rules", "house rule set", SetRows
    headings = {"Set": "name", "Figure": "figures.figure", "Value": "figures.value", "Usual": "figures.usual"}
    synonyms = {"Name": "Set"}

    def __init__(self, house: HouseTables[Any]) -> None:
        self.house = house
        self._by_path = {path.lower(): path for path in house.figures}
        self._by_label = {folded(each.label): path for path, each in house.figures.items()}

    def _path(self, name: str) -> str:
        """Empty if there is none. A path isn't folded, as its dots tell clusters.2.10 from clusters.21.0."""
        return self._by_path.get(name.lower()) or self._by_label.get(folded(name), "")

    def examples(self) -> Iterable[object]:
        return [{"name": "Our house rules", "figures": self.house.usual}]

    def from_data(self, data: object) -> SetRows:
        own = parse(data, HouseRuleSet, f"The {self.noun}", RULE)
        figures = list(self.house.figures.values())
        shown = [each for each in figures if each.path in own.figures] or figures[:1]  # a set needs a row
        return SetRows(own.name, [FigureRow(f.label, own.figures.get(f.path, f.usual), f"{f.usual:g}") for f in shown])

    def to_data(self, record: SetRows) -> dict[str, Any]:
        changes = self.house.changes_in({self._path(row.figure): row.value for row in record.figures})
        return {"name": record.name, "figures": dict(changes)}

    def refusals(self, record: SetRows) -> Iterator[Refusal]:
        values: dict[str, float] = {}
        for row in record.figures:
            if not (path := self._path(row.figure)):
                labels = [each.label for each in self.house.figures.values()]
                hint = did_you_mean(row.figure, labels) or " The template lists them all."
                yield Refusal(f"This game has no figure {quoted(row.figure)}.{hint}", RULE)
            elif values.setdefault(path, row.value) != row.value:
                yield Refusal(f"{row.figure} is given twice, as {values[path]:g} and as {row.value:g}.", RULE)
            elif problem := self.house.problem_with(path, row.value):
                yield Refusal(f"{row.figure}: {problem}", RULE)
        if refusal := self.house.why_out_of_order(tuple(values.items())):
            yield refusal


def with_house_rules(rules: RuleSet[Any], setup: dict[str, Any], file: Path) -> tuple[dict[str, Any], str]:
    """The setup under the one set that a spreadsheet holds, and that set's name."""
    if not (house := rules.house_tables):
        raise Malformed(f"{rules.title} has no tables for house rules to change.", RULE)
    layout = HouseRulesLayout(house)
    (_, record), *others = read_spreadsheet(read_bytes(file), str(file), [layout]).rows
    if others:
        raise others[0][0].wrong(f"a second {layout.noun} begins here. Download just one, from its own page.")
    return house.laid_over(setup, tuple(layout.to_data(record)["figures"].items())), record.name
