"""The Ridge: companies race up a hill. Each turn one rests, or climbs and risks being thrown back."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import Meta

from wartable.engine.dice import D6
from wartable.engine.fields import about
from wartable.engine.orders import Order
from wartable.engine.parsing import Name
from wartable.engine.refusals import Refusal
from wartable.engine.ruleset import Calculator, RuleSet
from wartable.engine.sheets import Sheet
from wartable.engine.state import Result, Setup, State
from wartable.engine.table import Table

Paces = Annotated[int, Meta(ge=1, le=3)]


class RidgeSetup(Setup, kw_only=True):
    players: Annotated[list[Name], Meta(min_length=2, max_length=6)]
    summit: Annotated[int, Meta(ge=1, le=50)] = 8


class Hill(State[None], kw_only=True):
    summit: int
    height: dict[str, int]
    winded: list[str] = []
    goes: int = 0

    @property
    def to_play(self) -> str:
        return self.seats[self.goes % len(self.seats)]


def gets_through(paces: int, d6: int) -> bool:
    """Play calls this with the die that fell, and the odds with every face."""
    return d6 > paces


def why_not_their_go(state: Hill, seat: str) -> Refusal | None:
    return None if seat == state.to_play else Refusal(f"It is {state.to_play}'s go.", "ridge.turns")


class Climb(Order[Hill]):
    paces: Paces

    def why_not(self, state: Hill, seat: str) -> Refusal | None:
        if seat in state.winded and self.paces > 1:
            return Refusal(f"{seat} is winded, and climbs 1 pace at a time.", "ridge.climbing")
        return why_not_their_go(state, seat)

    def carry_out(self, state: Hill, seat: str, table: Table) -> None:
        rolled = table.roll(D6, seat, "the climb")
        if gets_through(self.paces, rolled):
            state.height[seat] += self.paces
        elif seat not in state.winded:
            state.winded.append(seat)
        table.say("{seat} rolls {rolled}, and stands at {height}.", seat=seat, rolled=rolled, height=state.height[seat])
        state.goes += 1

    def describe(self, state: Hill) -> str:
        return f"Climb {self.paces}"


class Rest(Order[Hill]):
    def why_not(self, state: Hill, seat: str) -> Refusal | None:
        if seat not in state.winded:
            return Refusal(f"{seat} isn't winded.", "ridge.climbing")
        return why_not_their_go(state, seat)

    def carry_out(self, state: Hill, seat: str, table: Table) -> None:
        state.winded.remove(seat)
        table.say("{seat} rests.", seat=seat)
        state.goes += 1


class Odds(Calculator, kw_only=True):
    """The chance that a climb gets through."""

    gives_chances = True
    paces: Annotated[Paces, about("Paces", example=2)]

    def answer(self) -> dict[str, Any]:
        return {"through": str(D6.chance(lambda d6: gets_through(self.paces, d6)))}


class Ridge(RuleSet[Hill]):
    id = package = "ridge"
    title = "The Ridge"
    blurb = "Be the first company to the top."
    credit = "An example that comes with wartable."
    has_secrets = False
    setup_type, state_type = RidgeSetup, Hill
    orders = (Climb, Rest)
    calculators = {"odds": Odds}

    def set_up(self, setup: RidgeSetup) -> Hill:
        return Hill(seats=setup.players, sealed={}, summit=setup.summit, height=dict.fromkeys(setup.players, 0))

    def advance(self, state: Hill, table: Table) -> None:
        if winners := [seat for seat, height in state.height.items() if height >= state.summit]:
            state.result = Result(winners, "The ridge is taken.")

    def waiting(self, state: Hill) -> list[str]:
        return [state.to_play]

    def proposals(self, state: Hill, seat: str) -> Iterable[Order[Hill]]:
        return [Climb(1), Climb(2), Climb(3), Rest()]

    def stage(self, state: Hill) -> str:
        return f"Turn {state.goes // len(state.seats) + 1}"

    def prompt(self, state: Hill, seat: str) -> str:
        return "Climb, or rest." if seat in state.winded else "Climb."

    def summary(self, state: Hill, seat: str | None) -> list[Sheet]:
        rows = [(name, height, "winded" * (name in state.winded)) for name, height in state.height.items()]
        return [Sheet(f"The summit is at {state.summit}", ("Company", "Height", "State"), rows)]


RULES = Ridge()
