"""A tiny game with a secret. GUESS_FAULT, in the environment, names the one way in which it is broken."""

import os
import random
from typing import Annotated

from msgspec import Meta

from wartable.engine.dice import D6
from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.ruleset import RuleSet
from wartable.engine.sheets import Sheet
from wartable.engine.state import Result, Setup, State

ROUNDS = 3
outside_the_state = {"number": 0}


def broken(fault):
    return os.environ.get("GUESS_FAULT") == fault


class Hands(State[int], kw_only=True):
    goes: int = 0
    points: int = 0
    notes: list[int] = []


class Hide(Order[Hands]):
    number: Annotated[int, Meta(ge=1, le=3)]

    def why_not(self, state, seat):
        if broken("why_not changes the state"):
            state.points += 1
        if seat != state.seats[state.goes % 2]:
            if broken("a refusal changes the state"):
                state.points += 1
            return Refusal("It isn't your go.", "guess.lost" if broken("unknown rule") else "guess.turns")
        return None

    def carry_out(self, state, seat, table):
        state.sealed[seat] = outside_the_state["number"] = self.number
        state.goes += 1
        if not broken("said aloud"):
            table.whisper([seat], "You hide {number}.", number=self.number)
        if broken("leak in the log") or broken("said aloud"):
            table.say("{seat} hides {number}.", seat=seat, number=self.number)
        if broken("leak in the view"):
            state.notes = [self.number]
        if broken("tuple for a list"):
            state.notes = (1, 2)
        if broken("text for a number"):
            state.notes = ["one"]
        if broken("global random") and not state.goes % 2:
            state.points += random.randrange(1000)
        if broken("order of a set"):
            table.say("{letters}", letters="".join(set("abcdefghijklmnop")))
        if broken("crash") and state.goes == 3:
            raise KeyError("lost")


class Guess(RuleSet[Hands]):
    id, package, title, blurb, credit = "guess", __name__, "Guess", "", ""
    setup_type, state_type, orders, calculators = Setup, Hands, (Hide,), {}

    @property
    def has_secrets(self):
        return not broken("denies its secrets")

    def set_up(self, setup):
        return Hands(seats=["Red", "Blue"], sealed={})

    def advance(self, state, table):
        if len(state.sealed) == len(state.seats):
            for seat in state.seats:
                table.reveal(seat)
                state.points += state.sealed.pop(seat) + table.roll(D6, seat, "luck")
        if state.goes == 2 * ROUNDS and not broken("never ends"):
            state.result = Result([state.seats[state.points % 2]], "The rounds are over.")

    def waiting(self, state):
        return [] if broken("nobody is waited for") and state.goes == 3 else [state.seats[state.goes % 2]]

    def proposals(self, state, seat):
        if broken("no choice") and state.goes == 3:
            return []
        if broken("leak in the choices") and state.goes % 2:
            return [Hide(outside_the_state["number"])]
        return [Hide(number) for number in range(1, 5 if broken("choice refused") else 4)]

    def stage(self, state):
        return f"Round {state.goes // 2 + 1}"

    def prompt(self, state, seat):
        return f"Beat {outside_the_state['number']}." if broken("leak in the prompt") else "Hide a number."

    def summary(self, state, seat):
        return [Sheet("Points", ["Points"], [[state.points] * (2 if broken("ragged summary") else 1)])]


RULES = Guess()
