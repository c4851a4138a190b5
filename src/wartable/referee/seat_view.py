"""A game at one moment, as one seat sees it. Whatever is shown to anybody comes from here."""

from collections.abc import Iterator
from datetime import datetime
from functools import cached_property
from typing import Any, Generic

from wartable.engine.dice import Call
from wartable.engine.orders import Order, Typed
from wartable.engine.parsing import plain
from wartable.engine.refusals import Refusal
from wartable.engine.ruleset import RuleSet
from wartable.engine.sheets import Sheet
from wartable.engine.state import ORGANISER, S, seen_by
from wartable.engine.words import listed
from wartable.referee import orders
from wartable.referee.parking import holding_seat, why_wait
from wartable.referee.position import Position
from wartable.registry import playbook


class SeatView(Generic[S]):
    def __init__(self, rules: RuleSet[S], position: Position[S], seq: int, seat: str | None) -> None:
        self.rules, self.seq, self.seat = rules, seq, seat
        self._position, self.parked = position, position.all_parked
        own = [each for each in self.parked if each.call.seat == seat]
        nearest = next(iter([*own, *(each for each in self.parked if each.seat == seat), *self.parked]), None)
        self.state = seen_by(nearest.so_far if nearest else position.state, seat)
        self.dice, self.leaving_follow_ups = position.dice, position.leaving_follow_ups
        self.undo_request = position.undo_request
        self.bots, self.fault, self.waits = position.bots, position.fault, position.waits
        self.deadline_hours, self._standing_choice = position.deadline_hours, position.standing_choice
        self.unattended = position.unattended
        self.rolling = list(dict.fromkeys(each.call.seat for each in self.parked))
        self.waiting = [*self.rolling, *([] if self.state.result else self._deciding())]
        self._roll = nearest.call if nearest else None
        # The roll that this seat has to make or to wait for. None if it has something else to get on with.
        self.call: Call | None = self._roll if own or seat not in self.waiting else None

    def _deciding(self) -> list[str]:
        """While dice are awaited, only seats that have a choice that can go on."""
        if holding_seat(self.parked, None):
            return []
        seats = self.rules.waiting(self._position.state)
        if not self.parked:
            return seats
        free = [seat for seat in seats if seat not in self.rolling]
        return [seat for seat in free if next(self._open_choices(seat), None) is not None]

    def _open_choices(self, seat: str) -> Iterator[Order[S]]:
        return (order for order in self.rules.choices(self._position.state, seat) if not self.why_wait(seat, order))

    def why_wait(self, seat: str, order: Order[S]) -> Refusal | None:
        return why_wait(self.rules, self._position, seat, order)

    @property
    def stage(self) -> str:
        return "Game over" if self.state.result else self.rules.stage(self.state)

    @property
    def prompt(self) -> str:
        """What this seat should do now, or whom it is waiting for."""
        if result := self.state.result:
            winners = listed(result.winners)
            verdict = f"{winners} {'wins' if len(result.winners) == 1 else 'win'}" if winners else "Nobody wins"
            return f"{verdict}. {result.reason}"
        if call := self.call:
            who = "Roll" if call.seat == self.seat else f"Waiting for {call.seat} to roll"
            more = f", and {len(call.then)} more" if call.then else ""
            return f"{who} {call.dice.name} for {call.why}{more}."
        if self.seat is not None and self.seat in self.waiting:
            return self.rules.prompt(seen_by(self._position.state, self.seat), self.seat)
        awaited = ["the organiser" if seat == ORGANISER else seat for seat in self.waiting]
        return f"Waiting for {listed(awaited)}."

    @property
    def deadlines(self) -> dict[str, datetime]:
        """By when each person who is waited for has to act."""
        return {seat: wait.until for seat, wait in self.waits.items() if wait.until and seat not in self.bots}

    @cached_property
    def choices(self) -> list[Typed]:
        if self.seat is None or self.seat not in self.waiting:
            return []
        return [orders.Roll()] if self.call else list(self._open_choices(self.seat))

    def describe(self, choice: Typed) -> str:
        return choice.describe(self.state) if isinstance(choice, Order) else "Let the referee roll"

    def why_no_bot(self, seat: str) -> Refusal | None:
        return playbook(self.rules.id).why_no_bot(self.state, seat)

    def standing_choice(self, seat: str) -> orders.StandingChoice:
        return "pass" if self.why_no_bot(seat) else self._standing_choice(seat)

    def summary(self) -> list[Sheet]:
        return self.rules.summary(self.state, self.seat)

    def view(self) -> dict[str, Any]:
        deadline = self.deadline_hours and {
            "hours": self.deadline_hours,
            "until": self.deadlines,
            "standing_choices": {seat: self.standing_choice(seat) for seat in self.state.seats},
        }
        beside_the_state = {
            "seat": self.seat,
            "stage": self.stage,
            "prompt": self.prompt,
            "dice": self.dice,
            "roll": self._roll,
            "undo_request": self.undo_request,
            "bots": self.bots,
            "deadline": deadline,
        }
        return {**plain(self.state), **plain(beside_the_state)}

    def shown(self) -> dict[str, Any]:
        return {"seq": self.seq, "waiting": list(self.waiting), "result": self.result(), "view": self.view()}

    def offered(self) -> dict[str, Any]:
        return {"seq": self.seq, "choices": [choice.as_dict() for choice in self.choices]}

    def result(self) -> dict[str, Any] | None:
        return plain(self.state.result) if self.state.result else None
