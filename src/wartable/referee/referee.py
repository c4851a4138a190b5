"""A running game. Other threads and other programs may be using the same file."""

from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any, Generic

import msgspec
from msgspec.structs import replace

from wartable.engine.nesting import MAX_NESTING, nests_deeper
from wartable.engine.orders import Typed, read_order
from wartable.engine.parsing import parse
from wartable.engine.refusals import Malformed, Refused, enforce
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import ORGANISER, S, why_not_seats
from wartable.engine.words import listed, quoted
from wartable.formats.pictures import measure
from wartable.referee.absences import seat_meant
from wartable.referee.history import History
from wartable.referee.orders import TableTalk, known_to
from wartable.referee.outdated import why_outdated
from wartable.referee.position import Position, position_after
from wartable.referee.retyping import last_typed, why_not_retyped
from wartable.referee.row_builder import RowBuilder, now
from wartable.referee.seat_view import SeatView
from wartable.referee.talk import say, shown
from wartable.referee.validation import flaws_of_game, flaws_of_row
from wartable.registry import rule_set
from wartable.store.journal import Journal
from wartable.store.links import Links
from wartable.store.migration import open_up_to_date
from wartable.store.rows import Entry, Header, LogLine, Proxy, Row

BotsFor = Callable[[list[str]], dict[str, str]]  # from a game's seats to bots by seat, where "" is the best


class Stale(Refused):
    """The order was meant for a position that has since changed."""


def _check_nesting(data: object, what: str, rule: str) -> None:
    if nests_deeper(data):
        raise Malformed(f"{what} is nested too deeply: the limit is {MAX_NESTING} levels.", rule)


def check_seed(seed: object) -> None:
    if seed is not None and (type(seed) is not int or seed.bit_length() > 1024):
        raise Refused("A seed is a whole number, of up to 300 digits.", "referee.setup")


class Referee(Generic[S]):
    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.links = Links(journal.database)
        self._latest: tuple[int, Position[S]] | None = None
        with journal.database.closed_on_error():
            self.rules: RuleSet[S] = rule_set(journal.header.game)
            self.seats = list(self.latest()[1].state.seats)

    @staticmethod
    def start(
        rules: RuleSet[S],
        setup: object,
        seed: int | None,
        *,
        from_text: bool = False,
        bots_for: BotsFor | None = None,
        guided: bool = False,
    ) -> "Referee[S]":
        """A new game, in memory. `bots_for` adds to the setup's bots, once the seats are known."""
        with rules.citing():
            check_seed(seed)
            _check_nesting(setup, "The setup", "referee.setup")
            parsed = parse(setup, rules.setup_type, "The setup", "referee.setup", from_text=from_text)
            if parsed.picture:
                measure(parsed.picture)
            kept = msgspec.msgpack.encode(replace(parsed, picture=b""))
            state = rules.set_up(parsed)
            enforce(why_not_seats(state.seats))
            if bots_for and (more := bots_for(state.seats)):
                parsed.bots = parsed.bots | more
                state = rules.set_up(parsed)  # a game's defaults may depend on who plays
        header = Header(
            rules.id, parsed.name or rules.title, now(), None if seed is None else str(seed), parsed.picture, guided
        )
        builder = RowBuilder(Journal.in_memory(header), rules, Position(state, parsed.dice), ORGANISER)
        with rules.citing():
            return Referee(Journal.beginning(header, builder.start(parsed.bots), kept))

    @staticmethod
    def open(path: Path) -> "Referee[Any]":
        return Referee(open_up_to_date(path))

    def save_as(self, path: Path) -> "Referee[S]":
        """Move a game from memory to a new file, with a link for each seat."""
        for seat in (*self.seats, ORGANISER):
            self.links.issue([seat])
        self.journal.database.copy_to(path)
        return Referee.open(path)

    def close(self) -> None:
        self.journal.database.close()

    def tokens(self) -> dict[str, str]:
        """Each seat's own token, the organiser's too."""
        return {link.seats[0]: link.token for link in self.links.all() if len(link.seats) == 1}

    @property
    def seq(self) -> int:
        return self.journal.seq

    def latest(self) -> tuple[int, Position[S]]:
        """The last row, and the position after it, with every secret. It is for reading only."""
        with self.journal.database.transaction():
            seq = self.seq
            if not self._latest or self._latest[0] != seq:
                self._latest = seq, position_after(seq, self.journal, self.rules)
            return self._latest

    def _check_seat(self, seat: object) -> None:
        if not isinstance(seat, str) or seat not in (*self.seats, ORGANISER):
            with self.rules.citing():
                raise Refused(f"There is no seat {quoted(seat)}. The seats are {listed(self.seats)}.", "referee.seats")

    def seat_view(self, seat: str | None) -> SeatView[S]:
        if seat is not None:
            self._check_seat(seat)
        seq, position = self.latest()
        return SeatView(self.rules, position, seq, seat)

    def submit(
        self,
        seat: str,
        order: object,
        *,
        key: str | None = None,
        seq: int | None = None,
        seen: int | None = None,
        from_text: bool = False,
        own_bots: Sequence[str] = (),
        vet: Callable[[Typed], Typed] = lambda order: order,
    ) -> int:
        """Carry out an order, and return its row once that is on disk. A known `key` repeats its answer.

        With `seq`, the game must still be at that row. With `seen`, it may have moved on in ways that don't matter.
        """
        self._check_seat(seat)
        if key is not None:
            key = sha256(ascii((seat, key)).encode()).hexdigest()[:32]
        with self.rules.citing(), self.journal.database.transaction(write=True):
            if key and (earlier := self.journal.seq_of(key)):
                return earlier
            _check_nesting(order, "The order", "referee.orders")
            typed = vet(read_order(order, known_to(self.rules), from_text=from_text))
            if isinstance(typed, TableTalk):
                self.expect(seq, self.seq)
                say(self.journal, self.rules, seat, typed, key, seen)
                return self.seq
            if seen is not None:
                enforce(why_outdated(self.journal, self.rules, seat, typed, seen))
            return self.write(seat, lambda builder: builder.handle(typed, key, own_bots), seq)

    def write(self, seat: str, work: Callable[[RowBuilder[S]], Row], seq: int | None = None, proxy: Proxy = "") -> int:
        """Add the row that `work` makes of a copy of the position, if the game is still at `seq`."""
        with self.journal.database.transaction(write=True):
            latest = self.journal.seq
            self.expect(seq, latest)
            position = position_after(latest, self.journal, self.rules)
            self.journal.append(work(RowBuilder(self.journal, self.rules, position, seat, proxy)))
        return latest + 1

    def append(self, rows: Sequence[Row]) -> None:
        """Add them all or none, if the game is still at the row before the first."""
        with self.journal.database.transaction(write=True):
            self.expect(rows[0].entry.seq - 1, self.journal.seq)
            for row in rows:
                self.journal.append(row)

    @staticmethod
    def expect(seq: int | None, latest: int) -> None:
        if seq is not None and seq != latest:
            raise Stale(f"The game has moved on: it is at step {latest}, not {seq}.", "referee.orders")

    def hand_over(self, seat: str) -> None:
        """Give a seat a new link, and revoke every other that holds it."""

        def note(builder: RowBuilder[S]) -> Row:
            builder.position.waits.pop(seat_meant(builder.position, ORGANISER, seat), None)
            return builder.note(LogLine(f"The host hands {seat}'s seat to a new player."))

        with self.rules.citing(), self.journal.database.transaction(write=True):
            self.write(ORGANISER, note)
            self.links.take_away(seat)

    def last_act(self, seat: str, after: int) -> int:
        """The last row since `after` that the seat's own player wrote, or else `after`."""
        with self.journal.database.transaction():
            entries = map(self.journal.entry, range(self.seq, max(after, 0), -1))
            return next((entry.seq for entry in entries if entry.seat == seat and not entry.proxy), after)

    def undoable(self, seat: str) -> str | None:
        """The order that `seat` could take back now, in words. Only trying shows if a later one depends on it."""
        with self.journal.database.transaction():
            try:
                rewound = next(History(self.journal, self.rules).free_undos(seat, self.latest()[1]))
            except Refused:
                return None
            entry = self.journal.entry(rewound.undone[0])
        return entry.label if entry.seat == seat else f"{entry.seat}'s last order"

    def retypable(self) -> list[Entry]:
        """The rows with a real roll that whoever typed it in could take back now."""
        with self.journal.database.transaction():
            position = self.latest()[1]
            return [
                typed
                for parked in position.all_parked
                if (typed := last_typed(self.journal, parked))
                and not why_not_retyped(self.rules, position.state, parked, typed)
            ]

    def log(
        self, seat: str | None, before: int | None = None, at_least: int | None = None, after: int = -1
    ) -> list[dict[str, Any]]:
        if seat is not None:
            self._check_seat(seat)
        journal = self.journal
        with journal.database.transaction():
            end = self.seq + 1
            lines = journal.lines(seat, end if before is None else max(0, min(before, end)), at_least, after)
            entries = {seq: journal.entry(seq) for seq in {seq for seq, _ in lines}}
            undone = journal.undone(end)
        return [
            {
                "seq": seq,
                "at": entries[seq].at,
                "kind": entries[seq].kind,
                "text": line.text,
                "private": line.audience is not None,
                "undone": seq in undone,
                "topic": line.topic,
                "facts": line.facts,
                "thread": line.thread,
            }
            for seq, line in lines
        ]

    def talk(self, seat: str | None) -> list[dict[str, Any]]:
        if seat is not None:
            self._check_seat(seat)
        return [shown(remark) for remark in self.journal.talk.heard_by(seat)]

    def records(self, topic: str) -> list[LogLine]:
        """The lines on a topic that haven't been undone."""
        with self.journal.database.transaction():
            end = self.seq + 1
            undone = self.journal.undone(end)
            return [line for seq, line in self.journal.on_topic(topic) if seq < end and seq not in undone]

    def verify(self, pause: Callable[[], object] = lambda: None) -> int:
        """Check every row's structure and checksum, without running a rule. Returns how many there are."""
        with self.journal.database.transaction():
            self.journal.check_structure()
            self.journal.talk.check()
            self.journal.photos.check(self.journal.photos.saved(), self.seq)
            if not all({*link.seats} <= {*self.seats, ORGANISER} for link in self.links.all()):
                raise self.journal.database.damaged("one of its links is for a seat that doesn't exist")
            last, latest = self.latest()
            for flaw in flaws_of_game(self.journal.header, latest):
                raise self.journal.database.damaged(flaw)
            for seq in range(last + 1):
                position = position_after(seq, self.journal, self.rules)
                for flaw in flaws_of_row(self.journal.entry(seq), position, self.seats):
                    raise self.journal.database.damaged(f"row {seq} {flaw}")
                pause()
        return last + 1
