"""Acts for the seats of a running game that no person is playing, and suggests moves to those who are."""

import secrets
from contextlib import suppress
from hashlib import sha256
from typing import Any, Generic

import msgspec
from msgspec import Struct

from wartable.bots.own import BotMaker
from wartable.engine.orders import read_order
from wartable.engine.refusals import Refused
from wartable.engine.state import ORGANISER, S
from wartable.referee import absences, orders
from wartable.referee.desk import Desk
from wartable.referee.outlook import Outlook
from wartable.referee.position import Fault
from wartable.referee.referee import Referee, Stale
from wartable.referee.thinking import Answer, Failure, Question, Think, think
from wartable.registry import bot_names, playbook
from wartable.store.rows import LogLine, Proxy, Row, StoreError

MOST_AT_A_STRETCH = 20_000  # bots alone, in a game with no turn limit, might never stop
UNSEEDED = secrets.token_hex(16)


class Duty(Struct, Generic[S]):
    """A decision that is a bot's or a deadline's to take."""

    seat: str
    outlook: Outlook[S]
    proxy: Proxy


class Suggestion(Struct, frozen=True):
    seq: int
    order: dict[str, Any]
    text: str
    reason: str
    bot: str


class Minder(Generic[S]):
    def __init__(self, referee: Referee[S], thinker: Think = think) -> None:
        self.referee, self.rules, self._think = referee, referee.rules, thinker
        self.playbook = playbook(self.rules.id)
        self.best_first = list(reversed(list(self.playbook.bots)))
        self._own: dict[tuple[str, str], BotMaker] = {}  # by seat and name

    def seat_own(self, seat: str, name: str, maker: BotMaker) -> None:
        """Seat a bot that only this program has. The game's file keeps nothing but its name."""
        name = f"own {name}" if name in bot_names(self.rules.id) else name
        if self.referee.outlook(seat).bots.get(seat) != name:
            self.referee.submit(seat, orders.SeatBot(name).as_dict(), own_bots=[name])
        self._own[seat, name] = maker

    def duty(self) -> Duty[S] | None:
        public = self.referee.outlook(None)
        for seat in public.waiting:
            if seat != ORGANISER and not (public.fault and seat in public.fault.stuck):
                outlook = self.referee.outlook(seat)
                if seat in outlook.waiting and (proxy := self._proxy(seat, outlook)):
                    return Duty(seat, outlook, proxy)
        return None

    def _proxy(self, seat: str, outlook: Outlook[S]) -> Proxy:
        if self.playbook.delegated(outlook.state, seat):
            return "delegate"
        if (bot := outlook.bots.get(seat)) and ((seat, bot) in self._own or bot in bot_names(self.rules.id)):
            return "bot"
        wait = outlook.waits.get(seat)
        return "deadline" if wait and wait.until and wait.until <= absences.clock() else ""

    def play_on(self) -> None:
        """Until the game waits for people alone."""
        while duty := self.duty():
            self.carry_out(duty)

    def carry_out(self, duty: Duty[S]) -> None:
        """If somebody else acts first, nothing is done."""
        seat, outlook = duty.seat, duty.outlook
        with suppress(Stale):
            if outlook.unattended >= MOST_AT_A_STRETCH:
                self.referee.write(seat, self._call_a_halt, outlook.seq, duty.proxy)
            elif duty.proxy == "deadline" and not outlook.waits[seat].passing:
                self.referee.write(seat, self._miss_deadline, outlook.seq, duty.proxy)
            else:
                self._decide(duty)

    def _call_a_halt(self, desk: Desk[S]) -> Row:
        text = f"Bots have given {MOST_AT_A_STRETCH:,} orders in a row. They will go on once a person gives one."
        desk.position.fault = Fault(text, self.referee.seats)
        return desk.note(LogLine(text))

    def _miss_deadline(self, desk: Desk[S]) -> Row:
        text = absences.miss_deadline(desk.position, desk.seat, self.best_first[0])
        return desk.note(LogLine(text, topic=absences.MISSED))

    def _decide(self, duty: Duty[S]) -> None:
        """Where a bot fails, the next best takes the decision."""
        seated = [duty.outlook.bots[duty.seat]] if duty.proxy == "bot" else []
        bots, seq = list(dict.fromkeys([*seated, *self.best_first])), duty.outlook.seq
        for bot, understudy in zip(bots, [*bots[1:], None], strict=True):
            answer = self._without_thought(duty) or self._ask(bot, duty.seat, duty.outlook)
            failure = answer if isinstance(answer, Failure) else self._give(duty, answer, seq)
            if not failure:
                return
            seq = self._report(duty, bot, failure, understudy, seq)

    def _without_thought(self, duty: Duty[S]) -> Answer | None:
        if duty.outlook.call:
            return Answer(orders.Roll().as_dict(), "")
        view = duty.outlook.state
        passes = self.playbook.passes(view, duty.seat) if duty.proxy == "deadline" else ()
        return next((Answer(each.as_dict(), "") for each in passes if not each.why_not(view, duty.seat)), None)

    def _ask(self, bot: str, seat: str, outlook: Outlook[S]) -> Answer | Failure:
        chance = sha256(ascii((self.referee.journal.header.seed or UNSEEDED, outlook.seq, seat)).encode()).hexdigest()
        question = Question(self.rules.id, bot, seat, msgspec.msgpack.encode(outlook.state), chance)
        own = self._own.get((seat, bot))
        return think(question, own) if own else self._think(question)

    def _give(self, duty: Duty[S], answer: Answer, seq: int) -> Failure | None:
        try:
            order = read_order(answer.order, orders.known_to(self.rules))
            self.referee.write(duty.seat, lambda desk: desk.handle(order, None), seq, duty.proxy)
        except (Stale, StoreError):
            raise
        except Exception as error:
            return Failure.of(error)
        return None

    def _report(self, duty: Duty[S], bot: str, failure: Failure, understudy: str | None, seq: int) -> int:
        seat = duty.seat
        then = f"The {understudy} bot takes this decision." if understudy else f"A person has to act for {seat}."
        text = f"The {bot} bot failed while playing {seat} ({failure.kind}). {then}"
        details = [LogLine(f"The fault: {failure.detail}", (seat,))] if failure.detail else []

        def note(desk: Desk[S]) -> Row:
            stuck = desk.position.fault.stuck if desk.position.fault else []
            desk.position.fault = Fault(text, stuck if understudy else [*stuck, seat])
            return desk.note(LogLine(text), *details)

        return self.referee.write(seat, note, seq, duty.proxy)

    def suggest(self, seat: str) -> Suggestion:
        """What the best bot would do in the seat's place. Nothing changes, and nobody is told."""
        outlook = self.referee.outlook(seat)
        if seat not in outlook.waiting or seat == ORGANISER or outlook.call:
            raise Refused(f"There is no move to suggest. {outlook.prompt}", absences.BOTS)
        for bot in self.best_first:
            if isinstance(answer := self._ask(bot, seat, outlook), Answer):
                text = outlook.describe(read_order(answer.order, self.rules.order_types))
                return Suggestion(outlook.seq, answer.order, text, answer.reason or "The bot gives no reason.", bot)
        raise Refused("No bot can find a move here.", absences.BOTS)
