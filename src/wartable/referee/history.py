"""Which orders stand, and what the game would be without one of them."""

from collections.abc import Iterator
from typing import Generic

from msgspec import Struct

from wartable.engine.orders import Order, read_order
from wartable.engine.refusals import Refused
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import ORGANISER, S
from wartable.referee import orders
from wartable.referee.position import Position, position_after
from wartable.referee.steps import Step
from wartable.store.journal import Journal
from wartable.store.rows import Entry, Rewound

RULE = "referee.undo"


class Standing(Struct, frozen=True):
    """An order that hasn't been undone. It was played on row `base`, after the orders in `kept`."""

    entry: Entry
    base: int
    kept: list[int]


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

    def free_undo(self, seat: str, still_choosing: bool) -> Rewound:
        """How to take back a seat's last order. One that is `still_choosing` may reach past other seats'."""
        later: list[Entry] = []
        for step in self.latest_first():
            entry = step.entry
            if later and not (still_choosing and entry.at_once and later[-1].at_once):
                who = "The organiser" if later[0].seat == ORGANISER else later[0].seat
                raise Refused(f"{who} has acted since. Ask the others to agree to going back.", RULE)
            if seat not in (entry.seat, ORGANISER):
                later.append(entry)
            elif entry.final and seat != ORGANISER:
                cause = "Dice have been rolled" if entry.rolls else "A secret has come out"
                raise Refused(f"{cause} since. Ask the others to agree to going back.", RULE)
            else:
                return Rewound(step.base, step.kept + [each.seq for each in reversed(later)], [entry.seq])
        raise Refused("There is nothing to take back.", RULE)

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
        rolls = list(row.entry.rolls)
        position.dice = position_after(seq, self.journal, self.rules).dice  # it may have changed since the base
        try:
            outcome = Step(self.rules, position, lambda _: rolls.pop(0)).take(row.entry.seat, order)
        except (Refused, IndexError):
            return False
        return outcome.lines == row.lines and outcome.rolls == row.entry.rolls
