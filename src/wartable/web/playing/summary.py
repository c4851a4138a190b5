"""A finished game's summary: who was ahead, the turning points, and luck. It is what a spectator may know."""

from textwrap import shorten
from typing import Any
from weakref import WeakKeyDictionary

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.attacks import Attack
from wartable.engine.table import HEADING
from wartable.engine.words import counted, listed, percent
from wartable.referee.luck import Luck, luck_of, public_attacks
from wartable.referee.referee import Referee
from wartable.referee.turning_points import Course, TurningPoint
from wartable.registry import playbook
from wartable.store.journal import Journal
from wartable.web.chart import Chart, line_chart
from wartable.web.pages import Context, Tab
from wartable.web.viewer import Viewer

DEGREES = ((0.025, "Very {}"), (0.1, "{}"), (0.25, "A little {}"))  # by the chance of luck as extreme
LONGEST_ACCOUNT = 170  # characters


class Moment(Struct, frozen=True):
    seq: int
    when: str
    seat: str
    title: str
    account: str


class LuckRow(Struct, frozen=True):
    seat: str
    verdict: str
    tally: str
    rarity: str
    hits: str  # like the next, a share of the bar
    expected: str


class Summary(Struct, frozen=True):
    chart: Chart | None
    moments: list[Moment]
    luck: list[LuckRow]


_made: WeakKeyDictionary[Journal, tuple[int, Summary]] = WeakKeyDictionary()  # each game's latest, with its row


def summary_of(referee: Referee[Any]) -> Summary:
    journal = referee.journal
    with journal.database.transaction():  # so that pages which ask at once work it out only once
        if journal not in _made or _made[journal][0] != journal.seq:
            _made[journal] = journal.seq, _summarise(referee)
        return _made[journal][1]


def _summarise(referee: Referee[Any]) -> Summary:
    course, attacks, period = Course(referee), public_attacks(referee.journal), playbook(referee.rules.id).period

    def when(turn: int) -> str:
        return f"{period.capitalize()} {turn}" if turn else ""

    moments = [
        Moment(point.seq, when(point.turn), point.side[0], _title(point), _account(referee.journal, point, attacks))
        for point in course.turning_points()
    ]
    for success, title in ((True, "The least likely hit"), (False, "The least likely miss")):
        chanced = [(seq, attack) for seq, attack in attacks if attack.success == success and 0 < attack.odds < 1]
        if chanced:
            seq, attack = min(chanced, key=lambda each: each[1].odds if success else 1 - each[1].odds)
            account = f"{_told(attack)} The chance to hit was {percent(attack.odds)}."
            moments.append(Moment(seq, when(course.turn_of(seq)), attack.attacker.seat, title, account))
    standings = {each.turn: {seat: each.standing[seat] for seat in referee.seats} for each in course.samples}
    chart = replace(line_chart("Who was ahead", standings), across=f"After {period}") if len(standings) > 1 else None
    luck = luck_of(attack for _, attack in attacks)
    rows = [luck_row(luck[seat]) for seat in referee.seats if seat in luck]
    return Summary(chart, sorted(moments, key=lambda moment: moment.seq), rows)


def _title(point: TurningPoint) -> str:
    return f"{'The lead goes to' if point.kind == 'lead' else 'The biggest swing, to'} {listed(point.side)}"


def _told(attack: Attack) -> str:
    verb = "hits" if attack.success else "misses"
    details = ", ".join(filter(None, [attack.weapon, attack.outcome.rstrip(".") if attack.success else ""]))
    return ": ".join(filter(None, [f"{attack.attacker.name} {verb} {attack.target.name}", details])) + "."


def _account(journal: Journal, point: TurningPoint, attacks: list[tuple[int, Attack]]) -> str:
    """What a row's order came to: its hits, or else its public lines. Of many, those that open with the gainer."""
    hits = [_told(attack) for row, attack in attacks if row == point.seq and attack.success]
    lines = [line.text for line in journal.row(point.seq).lines if line.is_for(None) and line.topic != HEADING]
    if len(" ".join(lines)) > LONGEST_ACCOUNT:
        lines = [line for line in lines[1:] if line.startswith(point.side)] or lines  # the first tells of the order
    return shorten(" ".join(hits or lines), LONGEST_ACCOUNT, placeholder=" …")


def luck_row(luck: Luck) -> LuckRow:
    is_lucky = luck.hits >= luck.expected
    degree = next((words for below, words in DEGREES if luck.as_extreme < below), "As the odds said")
    so_many = "this many hits or more" if is_lucky else "this few hits or fewer"
    rolls = luck.attacks + luck.rerolls
    rerolls = f" and {counted(luck.rerolls, 're-roll')}" if luck.rerolls else ""
    return LuckRow(
        luck.seat,
        degree.format("lucky" if is_lucky else "unlucky").capitalize(),
        f"{counted(luck.hits, 'hit')} from {counted(luck.attacks, 'attack')}{rerolls}, "
        f"where the odds expected {round(float(luck.expected), 1):g}.",
        f"The chance of {so_many} was {percent(luck.as_extreme)}.",
        f"{luck.hits / rolls:.1%}",
        f"{float(luck.expected / rolls):.1%}",
    )


def _context(viewer: Viewer[Any]) -> Context:
    """The big screen comes here by itself, so it still has to show the last attack."""
    return {"summary": summary_of(viewer.referee), "latest_attacks": viewer.attacks if viewer.read_only else []}


SUMMARY = Tab("summary", "Summary", "chart", "wartable/summary.html", _context, public=True)
