"""A running game's spreadsheets: rosters in, and rosters, ledgers and standings out."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.dice import Call, Roll
from wartable.engine.refusals import Malformed, Refused, did_you_mean
from wartable.engine.sheets import Sheet
from wartable.engine.state import ORGANISER, copied
from wartable.engine.table import Table
from wartable.engine.words import counted, listed, quoted
from wartable.formats.layouts import Entry, Roster
from wartable.formats.records import as_sheet, refusal_of
from wartable.formats.spelling import respelt
from wartable.formats.spreadsheets import Reading, files_of, read_spreadsheet, write_sheet
from wartable.formats.text import RULE
from wartable.referee.ledger import read_ledger
from wartable.referee.referee import Referee


class Enlistment(Struct, frozen=True):
    """What a roster would do."""

    orders: list[dict[str, Any]]
    lines: list[str]  # of the log
    remarks: list[str]  # on what was left out


def roster_of(game: str) -> Roster[Any, Any] | None:
    return next((each for each in files_of(game).layouts if isinstance(each, Roster)), None)


def rehearse(referee: Referee[Any], seat: str, data: bytes, name: str) -> Enlistment:
    """Try a roster's orders on a copy of what `seat` sees."""
    rules, state, roster = referee.rules, copied(referee.seat_view(seat).state), roster_of(referee.rules.id)
    if not roster:
        raise Refused(f"{rules.title} takes its units from a spreadsheet only in its setup.", RULE)
    reading = read_spreadsheet(data, name, [roster])
    entries, table, orders = _entries(reading, seat, referee.seats), Table(_no_dice), []
    with rules.citing():
        for row, order in roster.orders(state, seat, entries):
            if refusal := rules.why_not(state, seat, order):
                raise Refused(f"{row.place if row else name}: {refusal.reason}", refusal.rule)
            orders.append(order.as_dict())
            order.carry_out(state, seat, table)
    lines = [line.text for line in table.lines if line.audience is None or seat in line.audience]
    others = len(reading.rows) - len(entries)
    left_out = [f"Left out: {counted(others, 'row')} of other players."] if others else []
    return Enlistment(orders, lines, left_out + reading.remarks)


def _no_dice(call: Call) -> Roll:
    raise Refused(f"Those units would call for a roll, for {call.why}. Add them at a quieter moment.", RULE)


def _entries(reading: Reading[Any], seat: str, seats: list[str]) -> list[Entry[Any]]:
    """A player takes their own rows, and those that name nobody. The organiser takes all."""
    entries, faults = [], []
    for row, record in reading.rows:
        owner = respelt(record.player, seats) if record.player else seat
        if not record.player and seat == ORGANISER:
            faults.append((row, f"Player is empty. Say whose it is: {listed(seats, 'or')}."))
        elif owner not in seats:
            faults.append((row, f"Player: {quoted(owner)} isn't in this game.{did_you_mean(owner, seats)}"))
        elif seat in (owner, ORGANISER):
            entries.append(Entry(row, owner, record))
    if faults:
        raise refusal_of(faults)
    if not entries:
        raise reading.rows[0][0].wrong(f"this row is another player's, and none is {seat}'s.")
    return entries


def enlist(referee: Referee[Any], seat: str, data: bytes, name: str, key: str | None = None) -> Enlistment:
    """Give a roster's orders, all or none. Given a `key` a second time, it gives none again."""
    with referee.journal.database.transaction(write=True):
        enlistment = rehearse(referee, seat, data, name)
        for number, order in enumerate(enlistment.orders):
            referee.submit(seat, order, key=key and f"{key} {number}")
    return enlistment


def sheet_names(game: str) -> list[str]:
    files = files_of(game)
    return ["roster"] * bool(files.layouts) + ["ledger", "standings"] * bool(files.ledger)


def write_game_sheet(referee: Referee[Any], sheet: str, seat: str | None, name: str) -> bytes:
    """One of `sheet_names`, made only from what `seat` may see. A player's roster is their own."""
    files, state, known = files_of(referee.rules.id), referee.seat_view(seat).state, sheet_names(referee.rules.id)
    if sheet not in known:
        hint = f" It has {listed(known)}." if known else ""
        raise Malformed(f"{referee.rules.title} has no sheet {quoted(sheet)}.{hint}", RULE)
    if sheet != "roster":
        return write_sheet(_ledger(referee, seat) if sheet == "ledger" else files.standings(state), name)
    layout, owners = files.layouts[0], [seat] if seat in referee.seats else referee.seats
    named = isinstance(layout, Roster) and owners != [seat]
    records = [replace(each, player=owner) if named else each for owner in owners for each in files.units(state, owner)]
    return write_sheet(as_sheet(layout, records), name, layout)


def _ledger(referee: Referee[Any], reader: str | None) -> Sheet:
    files = files_of(referee.rules.id)
    assert files.ledger
    period, amount = files.ledger
    rows = read_ledger(referee, reader, period, amount)
    return Sheet("Ledger", (period.capitalize(), "Player", "What", files.money, "Left"), list(rows))
