"""Acts for the seats of a running game that no person is playing, and suggests moves to those who are."""

from contextlib import suppress
from typing import Any, Generic

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from wartable.bots.levels import EASY, called
from wartable.bots.own import BotMaker
from wartable.engine.orders import read_order
from wartable.engine.refusals import Refused, enforce
from wartable.engine.state import ORGANISER, S
from wartable.referee import absences, orders
from wartable.referee.bot_decision import Answer, Failure, Question, Think, chance_for, think
from wartable.referee.bot_run import PlayRun, Run, next_in_run, play_run
from wartable.referee.position import Fault
from wartable.referee.referee import Referee, Stale
from wartable.referee.row_builder import RowBuilder
from wartable.referee.seat_view import SeatView
from wartable.registry import bot_names, playbook
from wartable.store.rows import LogLine, Proxy, Row, StoreError

MOST_AT_A_STRETCH = 20_000  # bots alone, in a game with no turn limit, might never stop


class DueDecision(Struct, Generic[S]):
    """A decision that is a bot's or a deadline's to take."""

    seat: str
    seat_view: SeatView[S]
    proxy: Proxy


class Suggestion(Struct, frozen=True):
    seq: int
    order: dict[str, Any]
    text: str
    reason: str
    bot: str


class BotDriver(Generic[S]):
    def __init__(self, referee: Referee[S], decide: Think = think, run: PlayRun = play_run) -> None:
        self.referee, self.rules, self._think, self._run = referee, referee.rules, decide, run
        self.playbook = playbook(self.rules.id)
        self.best_first = [bot for bot in reversed(list(self.playbook.bots)) if bot != EASY]
        self._own: dict[tuple[str, str], BotMaker] = {}  # by seat and name
        self._held_at: dict[str, int] = {}  # by seat: the row at which its decision had to wait for real dice

    def seat_own(self, seat: str, name: str, maker: BotMaker) -> None:
        """Seat a bot that only this program has. The game's file keeps nothing but its name."""
        name = f"own {name}" if name in bot_names(self.rules.id) else name
        if self.referee.seat_view(seat).bots.get(seat) != name:
            self.referee.submit(seat, orders.SeatBot(name).as_dict(), own_bots=[name])
        self._own[seat, name] = maker

    def due_decision(self) -> DueDecision[S] | None:
        public = self.referee.seat_view(None)
        for seat in public.waiting:
            if self._held_at.get(seat) == public.seq:
                continue
            if seat != ORGANISER and not (public.fault and seat in public.fault.stuck):
                seat_view = self.referee.seat_view(seat)
                if seat in seat_view.waiting and (proxy := self._proxy(seat, seat_view)):
                    return DueDecision(seat, seat_view, proxy)
        return None

    def _proxy(self, seat: str, seat_view: SeatView[S]) -> Proxy:
        if self.playbook.delegated(seat_view.state, seat):
            return "delegate"
        if (bot := seat_view.bots.get(seat)) and ((seat, bot) in self._own or bot in bot_names(self.rules.id)):
            return "bot"
        wait = seat_view.waits.get(seat)
        return "deadline" if wait and wait.until and wait.until <= absences.clock() else ""

    def play_on(self) -> None:
        """Until the game waits for people alone."""
        while due_decision := self.due_decision():
            if not self.play_a_run():
                self.carry_out(due_decision)

    def play_a_run(self, *, watched: bool = False) -> bool:
        """False if the next decision has to be taken by itself. If somebody else acts first, nothing is done."""
        seq, position = self.referee.latest()
        if not next_in_run(self.rules, position, watched):
            return False
        header = replace(self.referee.journal.header, picture=b"")
        if rows := self._run(Run(header, seq, position.pack(), MOST_AT_A_STRETCH, watched)):
            with suppress(Stale):
                self.referee.append(rows)
        return bool(rows)

    def carry_out(self, due_decision: DueDecision[S]) -> None:
        """If somebody else acts first, nothing is done."""
        seat, seat_view = due_decision.seat, due_decision.seat_view
        with suppress(Stale):
            if seat_view.unattended >= MOST_AT_A_STRETCH:
                self.referee.write(seat, self._call_a_halt, seat_view.seq, due_decision.proxy)
            elif due_decision.proxy == "deadline" and not seat_view.waits[seat].passing:
                self.referee.write(seat, self._miss_deadline, seat_view.seq, due_decision.proxy)
            else:
                self._decide(due_decision)

    def _call_a_halt(self, builder: RowBuilder[S]) -> Row:
        text = f"Bots have given {MOST_AT_A_STRETCH:,} orders in a row. They will go on once a person gives one."
        builder.position.fault = Fault(text, self.referee.seats)
        return builder.note(LogLine(text))

    def _miss_deadline(self, builder: RowBuilder[S]) -> Row:
        choice = builder.seat_view().standing_choice(builder.seat)
        text = absences.miss_deadline(builder.position, builder.seat, choice, self.best_first[0])
        return builder.note(LogLine(text, topic=absences.MISSED))

    def _decide(self, due_decision: DueDecision[S]) -> None:
        """Where a bot fails, the next best takes the decision."""
        seated = [due_decision.seat_view.bots[due_decision.seat]] if due_decision.proxy == "bot" else []
        bots, seq = list(dict.fromkeys([*seated, *self.best_first])), due_decision.seat_view.seq
        for bot, fallback in zip(bots, [*bots[1:], None], strict=True):
            answer = self._without_thought(due_decision) or self._ask(
                bot, due_decision.seat, due_decision.seat_view, seated=bool(seated)
            )
            failure = answer if isinstance(answer, Failure) else self._give(due_decision, answer, seq)
            if not failure:
                return
            if due_decision.seat_view.parked and not due_decision.seat_view.call:
                self._held_at[due_decision.seat] = seq  # its choice may depend on the roll
                return
            seq = self._report(due_decision, bot, failure, fallback, seq)

    def _without_thought(self, due_decision: DueDecision[S]) -> Answer | None:
        if due_decision.seat_view.call:
            return Answer(orders.Roll().as_dict(), "")
        view = due_decision.seat_view.state
        passes = self.playbook.passes(view, due_decision.seat) if due_decision.proxy == "deadline" else ()
        return next((Answer(each.as_dict(), "") for each in passes if not each.why_not(view, due_decision.seat)), None)

    def _ask(self, bot: str, seat: str, seat_view: SeatView[S], *, seated: bool = False) -> Answer | Failure:
        chance = chance_for(self.referee.journal.header, seat_view.seq, seat)
        question = Question(self.rules.id, bot, seat, msgspec.msgpack.encode(seat_view.state), chance, seated)
        own = self._own.get((seat, bot))
        return think(question, own) if own else self._think(question)

    def _give(self, due_decision: DueDecision[S], answer: Answer, seq: int) -> Failure | None:
        try:
            order = read_order(answer.order, orders.known_to(self.rules))
            self.referee.write(due_decision.seat, lambda builder: builder.handle(order, None), seq, due_decision.proxy)
        except (Stale, StoreError):
            raise
        except Exception as error:
            return Failure.of(error)
        return None

    def _report(self, due_decision: DueDecision[S], bot: str, failure: Failure, fallback: str | None, seq: int) -> int:
        seat = due_decision.seat
        then = f"The {called(fallback)} bot takes this decision." if fallback else f"A person has to act for {seat}."
        text = f"The {called(bot)} bot failed while playing {seat} ({failure.kind}). {then}"
        details = [LogLine(f"The fault: {failure.detail}", (seat,))] if failure.detail else []

        def note(builder: RowBuilder[S]) -> Row:
            stuck = builder.position.fault.stuck if builder.position.fault else []
            builder.position.fault = Fault(text, stuck if fallback else [*stuck, seat])
            return builder.note(LogLine(text), *details)

        return self.referee.write(seat, note, seq, due_decision.proxy)

    def suggest(self, seat: str) -> Suggestion:
        """What the best bot would do in the seat's place. Nothing changes, and nobody is told."""
        seat_view = self.referee.seat_view(seat)
        if seat not in seat_view.waiting or seat == ORGANISER or seat_view.call:
            raise Refused(f"There is no move to suggest. {seat_view.prompt}", absences.BOTS)
        enforce(seat_view.why_no_bot(seat))
        for bot in self.best_first:
            if isinstance(answer := self._ask(bot, seat, seat_view), Answer):
                text = seat_view.describe(read_order(answer.order, self.rules.order_types))
                return Suggestion(seat_view.seq, answer.order, text, answer.reason or "The bot gives no reason.", bot)
        raise Refused("No bot can find a move here.", absences.BOTS)
