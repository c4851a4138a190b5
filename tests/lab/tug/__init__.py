"""A toy game whose true prices are known: a point buys a pound of pull, and only the teams' pull and luck count."""

from math import tanh

from msgspec.structs import replace

from wartable.bots.playbook import Playbook
from wartable.bots.price_list import PriceList, Thing
from wartable.engine.dice import D6
from wartable.engine.orders import Order
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import Result, Setup, State
from wartable.plugin import Plugin


class TugSetup(Setup, kw_only=True):
    luck: int = 20  # pounds for each pip
    breaks_on: int = 0
    pull: dict[str, float] = {}


class Rope(State[None], kw_only=True):
    setup: TugSetup
    pull: dict[str, float] = {}


class Heave(Order[Rope]):
    def carry_out(self, state, seat, table):
        for each in state.seats:
            if (roll := table.roll(D6, each, "a heave")) == state.setup.breaks_on:
                raise ZeroDivisionError("the rope breaks")
            state.pull[each] += state.setup.luck * roll
        state.result = Result([max(state.pull, key=state.pull.get)], "Over the line.")


class Tug(RuleSet[Rope]):
    id, title, credit, package = "tug", "Tug", "", __name__
    setup_type, state_type, orders, calculators = TugSetup, Rope, (Heave,), {}

    def set_up(self, setup):
        return Rope(seats=["Red", "Blue"], sealed={}, setup=setup, pull=dict(setup.pull))

    def advance(self, state, table):
        pass

    def waiting(self, state):
        return state.seats[:1]

    def proposals(self, state, seat):
        return [Heave()]

    def stage(self, state):
        return "The pull"

    def prompt(self, state, seat):
        return "Heave."

    def summary(self, state, seat):
        return []


class TugPrices(PriceList[Rope]):
    def stock(self):
        return [Thing(name, "People", pounds, pounds) for name, pounds in (("Child", 20), ("Adult", 40))]

    def things(self):
        kit = (
            ("Boots", 20, 10),
            ("Gloves", 2, 6),
            ("Hat", 5, 0),
            ("Charm", 20, 0.1),
            ("Soap", 1, -5),
            ("Winch", 9, 200),
        )
        return [*(Thing(name, "Kit", price, pounds, upgrades=4) for name, price, pounds in kit), *self.stock()]

    def setup_for(self, forces, chance):
        pull = {seat: sum(each.unit + (each.upgrade or 0) for each in force) for seat, force in forces.items()}
        pull["Red"] += 30  # it pulls downhill
        return replace(self.setup, pull=pull)

    def share_left(self, state, seat):
        return (1 + tanh((2 * state.pull[seat] - sum(state.pull.values())) / 100)) / 2


class TugPlaybook(Playbook[Rope]):
    price_list = TugPrices


PLAYBOOK = TugPlaybook()
PLUGIN = Plugin(Tug(), playbook=f"{__name__}:PLAYBOOK")
