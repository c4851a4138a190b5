"""The shelf's sets of house rules, for any game that has `house_tables`."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache, cached_property
from itertools import groupby
from typing import Any
from urllib.parse import urlencode

from msgspec import Struct

from wartable.engine.figures import Figure
from wartable.engine.house_tables import RULE, Changes, HouseTables
from wartable.engine.refusals import Refusal, Refused
from wartable.engine.words import counted, quoted
from wartable.formats.house_rules import HouseRuleSet, HouseRulesLayout
from wartable.formats.spelling import Misspelt, read_number
from wartable.registry import rule_set
from wartable.store.shelf import Shelf
from wartable.web.shelf.collection import Collection
from wartable.web.shelf.faults import Fault

CHOICE = "house-rules"  # names a set, in the address of the rule reference, the calculators or the lab
IN_GIST = 3  # figures


class FigureField(Struct, frozen=True):
    figure: Figure
    name: str
    typed: str
    value: float  # the usual one, if what is typed is no number
    problem: str

    @property
    def is_changed(self) -> bool:
        return self.value != self.figure.usual or bool(self.problem)

    @property
    def usual(self) -> str:
        return f"{self.figure.source}: {self.figure.usual:g}"


def _field_name(path: str) -> str:
    """A form would read its dots as levels, and its numbers as places in a list."""
    return f"figure-{path.replace('.', '-')}"


class HouseRuleSets(Collection[HouseRuleSet]):
    noun, shape, rule = "house rule set", HouseRuleSet, RULE
    template, stylesheets = "wartable/edit_house_rules.html", ("wartable/house_rules.css",)
    setup_field = "_house_rules"

    def __init__(self, game: str, house: HouseTables[Any]) -> None:
        self.kind, self.house = f"{game}-house-rules", house

    @cached_property
    def layout(self) -> HouseRulesLayout:
        return HouseRulesLayout(self.house)

    def shipped(self) -> Mapping[str, HouseRuleSet]:
        return {}

    def gist(self, thing: HouseRuleSet) -> str:
        lines = self.house.in_words(tuple(thing.figures.items()))
        more = [f"and {counted(len(lines) - IN_GIST, 'more figure')}"] if lines[IN_GIST:] else []
        return "; ".join(lines[:IN_GIST] + more) or "No figure is changed"

    def why_not(self, thing: HouseRuleSet) -> Refusal | None:
        return self.house.why_out_of_order(tuple(thing.figures.items()))

    def changes(self, shelf: Shelf, name: str) -> Changes:
        if not (chosen := self.everything(shelf).get(name)):
            raise Refused(f"The shelf has no {self.noun} {quoted(name)}. Choose another.", RULE)
        return self.house.changes_in(chosen.figures)

    def editor(self, thing: HouseRuleSet | None, form: dict[str, Any]) -> dict[str, Any]:
        groups = [(title, list(each)) for title, each in groupby(self._fields(form), lambda each: each.figure.group)]
        return {
            "groups": [(title, fields, sum(each.is_changed for each in fields)) for title, fields in groups],
            "chosen": thing and urlencode({CHOICE: thing.name}),
        }

    def to_form(self, thing: HouseRuleSet) -> dict[str, Any]:
        return {"name": thing.name} | {_field_name(path): str(value) for path, value in thing.figures.items()}

    def from_form(self, form: dict[str, Any]) -> dict[str, Any]:
        fields = self._fields(form)
        if wrong := next((each for each in fields if each.problem), None):
            fault = Fault(f"{wrong.figure.label}: {wrong.problem}", RULE)
            fault.field = wrong.name
            raise fault
        named = {"name": form["name"]} if "name" in form else {}
        return named | {"figures": {each.figure.path: each.value for each in fields if each.is_changed}}

    def _fields(self, form: dict[str, Any]) -> list[FigureField]:
        return [self._field(figure, form) for figure in self.house.figures.values()]

    def _field(self, figure: Figure, form: dict[str, Any]) -> FigureField:
        """One that is left empty has its usual figure."""
        name, number = _field_name(figure.path), None
        typed = str(form.get(name, figure.usual))
        with suppress(Misspelt):
            number = read_number(typed, ".")
        if number is None:
            return FigureField(figure, name, typed, figure.usual, "expected a number, such as 1500 or 0.5.")
        value = int(number) if number.is_integer() else number
        return FigureField(figure, name, typed, value, self.house.problem_with(figure.path, value))


@cache
def house_rule_sets(game: str) -> HouseRuleSets | None:
    house = rule_set(game).house_tables
    return HouseRuleSets(game, house) if house else None


def chosen_figures(game: str, form: Mapping[str, Any], shelf: Shelf) -> Changes:
    """Of the set that a new-game form has chosen. One that has left the shelf is refused when the form is sent."""
    sets = house_rule_sets(game)
    if sets and (name := form.get(sets.setup_field)) in shelf.read(sets.kind):
        return sets.changes(shelf, str(name))
    return ()
