"""A game at one moment, as one seat sees it. Whatever is shown to anybody comes from here."""

from datetime import datetime
from functools import cached_property
from typing import Any, Generic

from wartable.engine.dice import Call
from wartable.engine.orders import Order, Typed
from wartable.engine.parsing import plain
from wartable.engine.ruleset import RuleSet
from wartable.engine.sheets import Sheet
from wartable.engine.state import S, seen_by
from wartable.engine.words import listed
from wartable.referee import orders
from wartable.referee.position import Position


class SeatView(Generic[S]):
    def __init__(self, rules: RuleSet[S], position: Position[S], seq: int, seat: str | None) -> None:
        self.rules, self.seq, self.seat = rules, seq, seat
        self.state = seen_by(position.parked.so_far if position.parked else position.state, seat)
        self.dice = position.dice
        self.undo_request = position.undo_request
        self.bots, self.fault, self.waits = position.bots, position.fault, position.waits
        self.deadline_hours, self.standing_choice = position.deadline_hours, position.standing_choice
        self.unattended = position.unattended
        self.call: Call | None = position.parked.call if position.parked else None
        if self.call:
            self.waiting = [self.call.seat]
        else:
            self.waiting = [] if self.state.result else rules.waiting(position.state)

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
            return f"{who} {call.dice.name} for {call.why}."
        if self.seat is not None and self.seat in self.waiting:
            return self.rules.prompt(self.state, self.seat)
        return f"Waiting for {listed(self.waiting)}."

    @property
    def deadlines(self) -> dict[str, datetime]:
        """By when each person who is waited for has to act."""
        return {seat: wait.until for seat, wait in self.waits.items() if wait.until and seat not in self.bots}

    @cached_property
    def choices(self) -> list[Typed]:
        if self.seat is None or self.seat not in self.waiting:
            return []
        return [orders.Roll()] if self.call else list(self.rules.choices(self.state, self.seat))

    def describe(self, choice: Typed) -> str:
        return choice.describe(self.state) if isinstance(choice, Order) else "Let the referee roll"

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
            "roll": self.call,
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
