"""A toy game whose odds can be worked out on paper. Players throw a d6 in turn, and the first to `goal` hits wins."""

from typing import Annotated

from msgspec import Meta, Struct

from wartable.bots.bot import Bot, Decision, RandomBot
from wartable.bots.playbook import Playbook
from wartable.engine.dice import D6
from wartable.engine.fields import about
from wartable.engine.orders import Order
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import Result, Setup, State
from wartable.plugin import Plugin


class Player(Struct, forbid_unknown_fields=True):
    name: str
    needs: Annotated[int, Meta(ge=1, le=7)] = 4


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    goal: Annotated[int, about("Hits to win")] = 1
    round_limit: int | None = None
    at_once: bool = False
    breaks_on: int = 0


class DartsSetup(Setup, kw_only=True):
    players: list[Player]
    options: Options = Options()


class Leg(State[None], kw_only=True):
    options: Options
    needs: dict[str, int]
    hits: dict[str, int]
    throws: int = 0

    @property
    def round(self):
        return self.throws // len(self.seats) + 1


class Throw(Order[Leg]):
    wide: bool = False

    def carry_out(self, state, seat, table):
        roll = table.roll(D6, seat, "a throw")
        if roll == state.options.breaks_on:
            raise ZeroDivisionError("the board falls down")
        table.say("{seat} throws {roll}.", seat=seat, roll=roll)
        state.hits[seat] += roll >= state.needs[seat] and not self.wide
        if state.hits[seat] == state.options.goal:
            state.result = Result([seat], "Bullseye.")
        elif state.throws + 1 == len(state.seats) * (state.options.round_limit or 0):
            state.result = Result([], "Closing time.")
        else:
            state.throws += 1


class Darts(RuleSet[Leg]):
    id, title, credit, package = "darts", "Darts", "", __name__
    setup_type, state_type, orders, calculators = DartsSetup, Leg, (Throw,), {}

    def set_up(self, setup):
        needs = {player.name: player.needs for player in setup.players}
        return Leg(seats=list(needs), sealed={}, options=setup.options, needs=needs, hits=dict.fromkeys(needs, 0))

    def advance(self, state, table):
        pass

    def waiting(self, state):
        return state.seats if state.options.at_once else [state.seats[state.throws % len(state.seats)]]

    def proposals(self, state, seat):
        return [Throw(), Throw(wide=True)]

    def stage(self, state):
        return f"Round {state.round}"

    def prompt(self, state, seat):
        return "Throw."

    def summary(self, state, seat):
        return []


class Aiming(Bot[Leg]):
    def decide(self, view, choices):
        return Decision(Throw())


class DartsPlaybook(Playbook[Leg]):
    bots = {"random": RandomBot, "heuristic": Aiming}
    period = "round"

    def turn(self, state):
        return state.round

    def first_player(self, state):
        return state.seats[0]

    def standing(self, state):
        return dict(state.hits)

    def curves(self, state):
        return {"Hits": dict(state.hits)}

    def figures(self, state):
        return {"Hits": dict(state.hits)}

    def stand_ins(self, state):
        return ["darts.board"]


RULES, PLAYBOOK = Darts(), DartsPlaybook()
PLUGIN = Plugin(RULES, playbook=f"{__name__}:PLAYBOOK")
