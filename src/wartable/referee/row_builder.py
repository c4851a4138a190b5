"""Works out what one order does to a position, as a journal row that is yet to be written."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic

from wartable.bots.levels import called
from wartable.engine.dice import SeededRoller
from wartable.engine.orders import Order, Typed
from wartable.engine.refusals import Refused, enforce
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import ORGANISER, S, seen_by
from wartable.engine.words import counted
from wartable.referee import absences, orders
from wartable.referee.history import RULE as UNDO
from wartable.referee.history import History
from wartable.referee.parking import why_wait
from wartable.referee.position import Position, UndoRequest, packed_safely
from wartable.referee.retyping import typed_totals, without_roll
from wartable.referee.seat_view import SeatView
from wartable.referee.steps import Step, system_roller
from wartable.registry import bot_names, playbook
from wartable.store.journal import Journal
from wartable.store.rows import Entry, LogLine, Proxy, Rewound, Row


def now() -> str:
    return absences.clock().isoformat()


class RowBuilder(Generic[S]):
    def __init__(
        self, journal: Journal, rules: RuleSet[S], position: Position[S], seat: str, proxy: Proxy = "", seq: int = 0
    ) -> None:
        """With `seq`, the rows before it needn't be in the journal yet, unless the order goes back to one."""
        self.journal, self.rules, self.position, self.seat, self.proxy = journal, rules, position, seat, proxy
        self.history = History(journal, rules)
        self.seq = seq or journal.seq + 1
        self.lines: list[LogLine] = []
        self.entry: dict[str, Any] = {"kind": "note"}

    def start(self, bots: Mapping[str, str]) -> Row:
        for named, bot in bots.items():
            self._seat_bot(named, bot, ())
        self._step(None)
        self.lines = [
            *(LogLine(f"The {called(bot)} bot plays {seat}.") for seat, bot in self.position.bots.items()),
            *self.lines,
        ]
        self.entry["kind"] = "start"
        return self._row()

    def handle(self, order: Typed, key: str | None, own_bots: Sequence[str] = ()) -> Row:
        if isinstance(order, orders.RefereeOrder) and order.by_organiser and self.seat != ORGANISER:
            raise Refused("Only the organiser can do that.", "referee.organiser")
        position = self.position
        self._lapse_saved_request()
        match order:
            case Order() | orders.Roll():
                was_playing = [*self.rules.playing(position.state)]
                self._step(order)
                self._lapse_request(was_playing)
            case orders.RetypeRoll():
                self._retype(order.asked)
            case orders.Undo():
                self._undo()
            case orders.AskUndo():
                self._ask_undo(order.before)
            case orders.AnswerUndo():
                self._answer_undo(order)
            case orders.Rewind():
                self._rewind(order.before, "The organiser turns the game back")
            case orders.SetDice():
                position.dice = order.dice
                self._say("Players now roll real dice." if order.dice == "typed" else "The referee now rolls.")
            case orders.LookAtSecrets():
                self._say("The organiser looks at the players' secrets.")
                secrets = self.rules.secrets(position.state) or ["Nobody has a secret."]
                self.lines += [LogLine(secret, (ORGANISER,)) for secret in secrets]
            case orders.SeatBot():
                self._seat_bot(order.seat, order.bot, own_bots)
            case orders.UnseatBot():
                self._say(absences.unseat_bot(position, self.seat, self._meant(order.seat)))
            case orders.SetDeadline():
                self._say(absences.set_deadline(position, order.hours))
            case orders.SetStandingChoice():
                if order.choice == "bot":
                    enforce(self.seat_view().why_no_bot(self._meant(order.seat)))
                self._say(absences.set_standing_choice(position, self.seat, self._meant(order.seat), order.choice))
        position.unattended = position.unattended + 1 if self.proxy else 0
        if not self.proxy:
            position.fault = None
            if self.entry["kind"] != "note":
                position.waits.pop(self.seat, None)
        self.entry |= {"order": order.as_dict(), "key": key}
        return self._row()

    def note(self, *lines: LogLine) -> Row:
        """A row for something that has happened without an order."""
        self.lines += lines
        return self._row()

    def _row(self) -> Row:
        self._settle_request()
        if not self.position.parked:  # an order that waits for real dice ends by the rules that it began with
            playbook(self.rules.id).note_bot_seats(self.position.state, list(self.position.bots))
        absences.start_clocks(self.position, self.seat_view())
        entry = Entry(self.seq, now(), seat=self.seat, proxy=self.proxy, **self.entry)
        return Row(entry, self.lines, packed_safely(self.position, self.rules))

    def seat_view(self) -> SeatView[S]:
        return SeatView(self.rules, self.position, self.seq, None)

    def _meant(self, named: str | None) -> str:
        return absences.seat_meant(self.position, self.seat, named)

    def _seat_bot(self, named: str | None, bot: str | None, own_bots: Sequence[str]) -> None:
        enforce(self.seat_view().why_no_bot(self._meant(named)))
        known = [*own_bots, *bot_names(self.rules.id)]
        self._say(absences.seat_bot(self.position, self.seat, self._meant(named), bot, known))

    def _say(self, text: str) -> None:
        self.lines.append(LogLine(text))

    def _step(self, order: Order[S] | orders.Roll | None) -> None:
        rules, position, seed = self.rules, self.position, self.journal.header.seed
        seeded = None if seed is None else SeededRoller(int(seed), position.drawn)
        shared_stage = self._shared_stage()
        label = "Roll"
        if isinstance(order, Order) and not (
            why_wait(rules, position, self.seat, order) or rules.why_not(position.state, self.seat, order)
        ):
            label = order.describe(seen_by(position.state, self.seat))
        step = Step(rules, position, seeded or system_roller, self.seq, self.proxy)
        outcome = step.take(self.seat, order) if order else step.begin()
        if seeded:
            position.drawn = seeded.drawn
        self.lines = outcome.lines
        self.entry = {
            "kind": "order",
            "label": label,
            "rolls": outcome.rolls,
            "final": bool(outcome.rolls or outcome.revealed - {self.seat}),
            "at_once": shared_stage is not None and shared_stage == self._shared_stage(),
        }

    def _shared_stage(self) -> str | None:
        state = self.position.state
        return self.rules.stage(state) if self.rules.all_at_once(state) else None

    def _retype(self, asked: int | None) -> None:
        way = without_roll(self.history, self.position, self.seat, asked)
        self._go_back(way)
        typed = self.journal.entry(way.undone[0])
        who = "The organiser" if self.seat == ORGANISER else self.seat
        self._say(f"{who} mistyped {typed.rolls[0].dice} as {typed_totals(typed)}, and takes it back to type it again.")

    def _undo(self) -> None:
        for way in self.history.free_undos(self.seat, self.position):
            try:
                self._go_back(way)
                break
            except Refused as refused:
                last_refusal = refused
        else:
            raise last_refusal
        if self.seat == ORGANISER:
            self._say("The organiser takes back the last order.")
        else:
            self._say(f"{self.seat} takes back an order.")

    def _rewind(self, before: int, how: str) -> None:
        rewound = self.history.back_to_before(before)
        self._go_back(rewound)
        self.position.undo_request = None
        self._say(f"{how} by {counted(len(rewound.undone), 'order')}, to before {self._public_words(before)}")

    def _go_back(self, rewound: Rewound) -> None:
        earlier = self.history.position(rewound)
        position = self.position
        position.state = earlier.state
        position.park(earlier.all_parked)
        if position.undo_request and position.undo_request.before in rewound.undone:
            position.undo_request = None
        self.entry = {"kind": "undo", "rewound": rewound}

    def _public_words(self, seq: int) -> str:
        public = [line.text for line in self.journal.row(seq).lines if line.audience is None]
        return f"“{public[0]}”" if public else f"entry {seq} of the log."

    def _ask_undo(self, before: int) -> None:
        playing = self.rules.playing(self.position.state)
        if self.seat == ORGANISER:
            raise Refused("The organiser needn't ask, and can turn the game back at once.", UNDO)
        if request := self.position.undo_request:
            raise Refused(f"{request.seat}'s request to go back is still open.", UNDO)
        self.history.back_to_before(before)
        others = [seat for seat in playing if seat != self.seat]
        if not others:
            raise Refused("No other player is left to agree. Ask the organiser.", UNDO)
        request = self.position.undo_request = UndoRequest(self.seat, before, self._public_words(before), others)
        self._say(f"{self.seat} asks to go back to before {request.what}")

    def _answer_undo(self, answer: orders.AnswerUndo) -> None:
        request = self.position.undo_request
        if not request or answer.before not in (None, request.before):
            raise Refused("That request to go back isn't open.", UNDO)
        if self.seat not in request.unanswered and (answer.agree or self.seat not in (request.seat, ORGANISER)):
            raise Refused("The request isn't waiting for your answer.", UNDO)
        who = "The organiser" if self.seat == ORGANISER else self.seat
        if not answer.agree:
            self.position.undo_request = None
            self._say(f"{who} {'withdraws' if self.seat == request.seat else 'declines'} the request to go back.")
            return
        request.unanswered.remove(self.seat)
        self._say(f"{who} agrees to go back.")

    def _lapse_request(self, was_playing: list[str]) -> None:
        """Going back would undo an end, or bring back a player, that nobody was asked about."""
        state, request = self.position.state, self.position.undo_request
        left = [seat for seat in was_playing if seat not in self.rules.playing(state)]
        if request and (state.result or left):
            self.position.undo_request = None
            cause = "the game is over" if state.result else f"{left[0]} has left the game"
            self._say(f"{request.seat}'s request to go back lapses, because {cause}.")

    def _lapse_saved_request(self) -> None:
        """A saved game may hold one from before its end, or from before its asker left."""
        state, request = self.position.state, self.position.undo_request
        outlived = request and (state.result or request.seat not in self.rules.playing(state))
        if request and outlived and not self.history.asked_since_last_order():
            self._lapse_request([request.seat])

    def _settle_request(self) -> None:
        """Bots always agree."""
        if request := self.position.undo_request:
            request.unanswered = [seat for seat in request.unanswered if seat not in self.position.bots]
            if not request.unanswered:
                self._rewind(request.before, "By consent, the game goes back")
