"""A run of decisions by a game's own bots, played on one copy of the position, so that its rows are saved together.

Like a single decision, it is asked for and answered in plain data. It leaves whatever is unusual to those.
"""

from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any

from msgspec import Struct

from wartable.engine.ruleset import RuleSet
from wartable.engine.state import ORGANISER, seen_by
from wartable.referee.bot_decision import chance_for, decide
from wartable.referee.position import Position, unpacked
from wartable.referee.row_builder import RowBuilder
from wartable.registry import playbook, rule_set
from wartable.store.journal import Journal
from wartable.store.rows import Header, Proxy, Row

LONGEST_SECONDS = 0.5  # so that pages show progress, and little is lost if a person acts meanwhile
MOST_BYTES = 16_000_000  # of the rows' states


class Run(Struct, frozen=True):
    header: Header
    seq: int
    position: bytes  # after that row
    most_unattended: int
    watched: bool = False  # so it stops before a move that is shown by itself


PlayRun = Callable[[Run], list[Row]]


def next_in_run(rules: RuleSet[Any], position: Position[Any], watched: bool) -> tuple[str, str, Proxy] | None:
    """The seat that decides next, its bot, and how the bot comes to play it."""
    state, book = position.state, playbook(rules.id)
    if state.result or position.parked or position.fault or position.undo_request:
        return None
    for seat in rules.waiting(state):
        if seat != ORGANISER and book.delegated(seen_by(state, seat), seat):
            return seat, list(book.bots)[-1], "delegate"
        if bot := position.bots.get(seat):
            is_shown = watched and not (rules.all_at_once(state) or book.among_bots(state, seat, position.bots))
            return (seat, bot, "bot") if bot in book.bots and not is_shown else None
    return None


def play_run(run: Run) -> list[Row]:
    """The rows that follow `run.seq`, up to the first decision that fails."""
    rules, rows, size, until = rule_set(run.header.game), list[Row](), 0, monotonic() + LONGEST_SECONDS
    position, journal = unpacked(run.position, rules), Journal.in_memory(run.header)
    with suppress(Exception):  # taken again by itself, that decision says what went wrong
        while position.unattended < run.most_unattended and (due := next_in_run(rules, position, run.watched)):
            (seat, bot, proxy), seq = due, run.seq + len(rows)
            maker, chance = playbook(rules.id).bots[bot], chance_for(run.header, seq, seat)
            order = decide(rules, seen_by(position.state, seat), seat, maker, chance, seated=proxy == "bot").order
            rows.append(RowBuilder(journal, rules, position, seat, proxy, seq + 1).handle(order, None))
            size += len(rows[-1].state)
            if size > MOST_BYTES or monotonic() > until:
                break
    journal.database.close()
    return rows
