"""The Ridge: companies race up a hill. Each turn one rests, or climbs and risks being thrown back."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated, Any

from msgspec import Meta, Struct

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


class Company(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    head_start: Annotated[int, Meta(ge=0, le=3)] = 0


class RidgeSetup(Setup, kw_only=True):
    companies: Annotated[list[Company], Meta(min_length=2, max_length=6)]
    summit: Annotated[int, Meta(ge=4, le=50)] = 8


class Hill(State[None], kw_only=True):
    companies: list[Company]
    summit: int
    height: dict[str, int]
    winded: list[str] = []
    goes: int = 0

    @property
    def to_play(self) -> str:
        return self.seats[self.goes % len(self.seats)]

    @property
    def turn(self) -> int:
        return self.goes // len(self.seats) + 1


def gets_through(paces: int, d6: int) -> bool:
    """Play calls this with the die that fell, and the odds with every face."""
    return d6 > paces


def chance_to_get_through(paces: int) -> Fraction:
    return D6.chance(lambda d6: gets_through(paces, d6))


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
        return {"through": str(chance_to_get_through(self.paces))}


class Ridge(RuleSet[Hill]):
    id, package = "ridge", "ridge.rules"
    title = "The Ridge"
    blurb = "Be the first company to the top."
    credit = "An example that comes with wartable."
    has_secrets = False
    setup_type, state_type = RidgeSetup, Hill
    orders = (Climb, Rest)
    calculators = {"odds": Odds}

    def set_up(self, setup: RidgeSetup) -> Hill:
        seats = [company.name for company in setup.companies]
        height = {company.name: company.head_start for company in setup.companies}
        return Hill(seats=seats, sealed={}, companies=setup.companies, summit=setup.summit, height=height)

    def advance(self, state: Hill, table: Table) -> None:
        if winners := [seat for seat, height in state.height.items() if height >= state.summit]:
            state.result = Result(winners, "The ridge is taken.")

    def waiting(self, state: Hill) -> list[str]:
        return [state.to_play]

    def proposals(self, state: Hill, seat: str) -> Iterable[Order[Hill]]:
        return [Climb(1), Climb(2), Climb(3), Rest()]

    def stage(self, state: Hill) -> str:
        return f"Turn {state.turn}"

    def prompt(self, state: Hill, seat: str) -> str:
        return "Climb, or rest." if seat in state.winded else "Climb."

    def summary(self, state: Hill, seat: str | None) -> list[Sheet]:
        rows = [(name, height, "winded" * (name in state.winded)) for name, height in state.height.items()]
        return [Sheet(f"The summit is at {state.summit}", ("Company", "Height", "State"), rows)]


RULES = Ridge()
