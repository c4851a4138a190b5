"""Which orders stand, and what the game would be without one of them."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.orders import Order, read_order
from wartable.engine.refusals import Refused
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import ORGANISER, S
from wartable.referee import orders
from wartable.referee.position import Position, position_after
from wartable.referee.steps import Step
from wartable.store.journal import Journal
from wartable.store.rows import Entry, LogLine, Rewound

RULE = "referee.undo"


class Standing(Struct, frozen=True):
    """An order that hasn't been undone. It was played on row `base`, after the orders in `kept`."""

    entry: Entry
    base: int
    kept: list[int]


def _is_answer(entry: Entry, position: Position[Any]) -> bool:
    """Is it a bot's order, which would only be given again? Where bots hold every seat, there is nothing to answer."""
    against_people = len(position.bots) < len(position.state.seats)
    return against_people and (entry.proxy == "delegate" or (entry.proxy == "bot" and entry.seat in position.bots))


class History(Struct, Generic[S]):
    journal: Journal
    rules: RuleSet[S]

    def latest_first(self) -> Iterator[Standing]:
        seq = self.journal.seq
        while seq > 0:
            entry = self.journal.entry(seq)
            if undo := entry.rewound:
                for place in reversed(range(len(undo.kept))):
                    yield Standing(self.journal.entry(undo.kept[place]), undo.base, undo.kept[:place])
                seq = undo.base
            else:
                seq -= 1
                if entry.kind == "order":
                    yield Standing(entry, seq, [])

    def free_undos(self, seat: str, position: Position[S]) -> Iterator[Rewound]:
        """The ways to take back a seat's last order: leaving what bots have done since, or else undoing that too."""
        if seat in position.bots:
            raise Refused("A bot has your seat. Take it back first.", RULE)
        state = position.state
        choosing = not state.result and self.rules.all_at_once(state) and seat in self.rules.waiting(state)
        own, later = self._last_order(seat, position, choosing)
        alone = bool(position.bots) and {*self.rules.playing(state)} <= {seat, *position.bots}
        answers = [entry for entry in later if _is_answer(entry, position)]

        def cause_against(undone: list[Entry]) -> str:
            if not alone and seat != ORGANISER and self._is_being_retyped(own.entry, position):
                return "Dice have been rolled"
            final = [] if alone or seat == ORGANISER else [entry for entry in undone if entry.final]
            return ("Dice have been rolled" if final[0].rolls else "A secret has come out") if final else ""

        def without(undone: list[Entry]) -> Rewound:
            gone = dict.fromkeys(entry.seq for entry in undone)
            return Rewound(own.base, own.kept + [each.seq for each in later if each.seq not in gone], list(gone))

        may_keep = choosing and all(entry.at_once for entry in (own.entry, *later))
        if answers and may_keep and not cause_against([own.entry]):
            yield without([own.entry])
        if cause := cause_against([own.entry, *answers]):
            raise Refused(f"{cause} since. Ask the others to agree to going back.", RULE)
        yield without([own.entry, *answers])

    def _is_being_retyped(self, order: Entry, position: Position[S]) -> bool:
        """A roll that was taken back to be typed again has been thrown all the same."""
        since = map(self.journal.entry, range(order.seq + 1, self.journal.seq + 1))
        waits = any(parked.asked == order.seq for parked in position.all_parked)
        return waits and any(entry.order.get("type") == orders.RetypeRoll.type_name() for entry in since)

    def _last_order(self, seat: str, position: Position[S], choosing: bool) -> tuple[Standing, list[Entry]]:
        """A seat's last order, and those since. It reaches past other people's only while it is still `choosing`."""
        later: list[Entry] = []
        in_the_way, at_once = None, choosing
        for step in self.latest_first():
            entry = step.entry
            at_once = at_once and entry.at_once
            if in_the_way and not at_once:
                who = "The organiser" if in_the_way == ORGANISER else in_the_way
                raise Refused(f"{who} has acted since. Ask the others to agree to going back.", RULE)
            if not _is_answer(entry, position):
                if seat in (entry.seat, ORGANISER):
                    return step, later[::-1]
                in_the_way = in_the_way or entry.seat
            later.append(entry)
        raise Refused("There is nothing to take back.", RULE)

    def asked_since_last_order(self) -> bool:
        last = next((step.entry.seq for step in self.latest_first()), 0)
        since = map(self.journal.entry, range(last + 1, self.journal.seq + 1))
        return any(entry.order and entry.order["type"] == orders.AskUndo.type_name() for entry in since)

    def back_to_before(self, seq: int) -> Rewound:
        undone = []
        for step in self.latest_first():
            undone.append(step.entry.seq)
            if step.entry.seq == seq:
                return Rewound(step.base, step.kept, undone)
            if step.entry.seq < seq:
                break
        raise Refused(f"Entry {seq} of the log is not an order that can be taken back.", RULE)

    def position(self, rewound: Rewound) -> Position[S]:
        """The position that an undo leads to. The orders that it keeps must do just what they did before."""
        position = position_after(rewound.base, self.journal, self.rules)
        for seq in rewound.kept:
            if not self._plays_the_same(position, seq):
                seat = self.journal.entry(seq).seat
                who = "the organiser" if seat == ORGANISER else seat
                raise Refused(f"What {who} did next depends on it. Ask the others to agree to going back.", RULE)
        return position

    def _plays_the_same(self, position: Position[S], seq: int) -> bool:
        row = self.journal.row(seq)
        order = read_order(row.entry.order, orders.known_to(self.rules))
        assert isinstance(order, Order | orders.Roll)
        by_hand = order.by_hand if isinstance(order, orders.Roll) else []
        rolls = [roll for roll, typed in zip_longest(row.entry.rolls, by_hand) if not typed]
        then = position_after(seq, self.journal, self.rules)
        position.dice, position.bots = then.dice, then.bots  # who rolls may have changed since the base
        position.leaving_follow_ups = then.leaving_follow_ups
        step = Step(self.rules, position, lambda _: rolls.pop(0), seq, row.entry.proxy)
        try:
            outcome = step.take(row.entry.seat, order)
        except (Refused, IndexError):
            return False
        return _say_the_same(outcome.lines, row.lines) and outcome.rolls == row.entry.rolls


def _say_the_same(replayed: list[LogLine], stored: list[LogLine]) -> bool:
    return len(replayed) == len(stored) and all(map(_says_the_same, replayed, stored))


def _says_the_same(new: LogLine, old: LogLine) -> bool:
    """A stored line may have another topic, or fewer facts, than the rules record today."""
    return new == replace(old, topic=new.topic, facts=new.facts | (old.facts if old.topic == new.topic else {}))
