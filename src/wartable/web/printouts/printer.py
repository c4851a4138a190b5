"""What a game supplies for printing."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic

from django.utils.html import format_html, format_html_join
from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.fields import fields_of
from wartable.engine.house_tables import Changes
from wartable.engine.reference import Rule
from wartable.engine.ruleset import RuleSet
from wartable.engine.sheets import Sheet
from wartable.engine.state import ORGANISER, S
from wartable.referee.referee import Referee
from wartable.referee.view_at_row import ViewAtRow
from wartable.registry import load_part, plugin
from wartable.web.pages import Context
from wartable.web.viewer import Viewer

GROUP, MOST_BOXES = 5, 200


class Section(Struct, frozen=True):
    title: str = ""
    lines: Sequence[str] = ()
    sheets: Sequence[Sheet] = ()
    seats: Sequence[str] = ()  # whose it is
    figure: Context | None = None  # "template" names what draws it
    origin: str = ""  # of a rule


class Printout(Struct, frozen=True):
    """It begins a new sheet of paper."""

    title: str
    about: str
    sections: Sequence[Section]


class UnitCard(Struct, frozen=True):
    """A unit's card."""

    seat: str
    name: str
    about: str
    values: Mapping[str, object]
    tracks: Mapping[str, str]  # each a row of `boxes`
    notes: Sequence[str] = ()


def boxes(count: int, ticked: int = 0) -> str:
    """Boxes to tick, in groups of five."""
    if count > MOST_BOXES:
        return format_html("{} of {} left. Now: {}", count - ticked, count, blank())
    marks = ["ticked" if number < ticked else "" for number in range(count)]
    groups = (
        (format_html_join("", '<i class="{}"></i>', zip(marks[start : start + GROUP])),)
        for start in range(0, count, GROUP)
    )
    return format_html(
        '<span class="boxes" role="img" aria-label="{} of {} ticked">{}</span>',
        *(ticked, count, format_html_join("", "<span>{}</span>", groups)),
    )


def track(full: int, left: int) -> str:
    """Boxes for so many points, with those that are lost ticked already."""
    return boxes(max(full, left), max(full - left, 0))


def choices(*labels: str, ticked: str = "") -> str:
    """A box beside each label."""
    pairs = ((boxes(1, label == ticked), label) for label in labels)
    return format_html_join(" ", '<span class="choice">{} {}</span>', pairs)


def blank(label: str = "") -> str:
    """A line to write on."""
    return format_html('<span class="blank">{}</span>', label)


def joined(*facts: object) -> str:
    return " · ".join(str(fact) for fact in facts if fact)


def steps(*lines: str) -> list[str]:
    return [f"{number}. {line}" for number, line in enumerate(lines, 1)]


def across(heading: str, label: str, values: Mapping[Any, Any]) -> Sheet:
    """A table of one row, with the keys as its columns."""
    return Sheet("", (heading, *map(str, values)), [(label, *values.values())])


def folded(sheet: Sheet) -> Sheet:
    """A long table in two halves, side by side."""
    half = (len(sheet.rows) + 1) // 2
    pairs = zip(sheet.rows[:half], [*sheet.rows[half:], ()], strict=False)
    return Sheet(sheet.title, (*sheet.columns, *sheet.columns), [(*left, *right) for left, right in pairs])


def _rule_section(rule: Rule, tables: Mapping[str, Sequence[Sheet]]) -> Section:
    """Without the house rules that are on offer: `house_rules` lists those that are in force."""
    paragraphs = [each for each in rule.text.strip().split("\n\n") if not each.startswith("House rule")]
    sheets = [replace(each, title="") if each.title == rule.title else each for each in tables.get(rule.key, ())]
    return Section(rule.title, paragraphs, sheets, origin=rule.origin)


def house_rules(*settings: Struct, figures: Iterable[str] = ()) -> list[Section]:
    """Where a game differs from the usual, if it does."""
    changed = [
        (field.title, field.choices.get(str(value)) or {"True": "yes", "False": "no"}.get(str(value), value))
        for each in settings
        for field in fields_of(type(each))
        if (value := getattr(each, field.name)) != field.default
    ]
    lines = [f"{title}: {value}." for title, value in changed] + [f"{line}." for line in figures]
    return [Section("House rules in this game", [" ".join(lines)])] if lines else []


def public_viewer(referee: Referee[Any], step: int, game_id: str) -> Viewer[Any]:
    """What a spectator saw at one step."""
    return Viewer(game_id, ViewAtRow(referee, None, step), ORGANISER, (), {})


class Printer(Generic[S]):
    """Paper lies on the table for all to read, so a printer is given only what a spectator sees."""

    no_battle = "This game has no briefings."
    kinds: Sequence[str] = ("briefing", "roster", "cards", "reference")  # on offer; there is also "sheets"
    stylesheets: Sequence[str] = ()  # for its figures

    def briefings(self, viewer: Viewer[S]) -> list[Printout]:
        return []

    def roster(self, viewer: Viewer[S], seat: str) -> Printout:
        return Printout(seat, "", [Section(sheets=viewer.seat_view.summary())])

    def cards(self, viewer: Viewer[S], seat: str) -> list[UnitCard]:
        return []

    def record_sheets(self, viewer: Viewer[S], seat: str) -> list[Printout]:
        """A page for each unit."""
        return []

    def reference(self, rules: RuleSet[S], state: S | None) -> list[Section]:
        """The quick reference: of one game with its house rules, or else of the rules as they are written."""
        return self.reference_with(rules, state, ())

    def reference_with(self, rules: RuleSet[S], state: S | None, changes: Changes) -> list[Section]:
        """In place of `reference`, in a game with `house_tables`. Whatever the figures, it has the same lines."""
        tables, entries = rules.rule_tables_with(changes), rules.reference_with(changes)
        return [_rule_section(rule, tables) for key, rule in entries.items() if key.startswith(f"{rules.id}.")]


def printer_of(game: str) -> Printer[Any]:
    return load_part(plugin(game).printer, Printer())
