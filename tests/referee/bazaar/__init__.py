"""A toy game with one of everything that the referee handles, so that its tests depend on no real rules.

All shop at once until they are done. Then they step in turn, until somebody buys the bazaar.
"""

from typing import Annotated

from msgspec import Meta

from wartable.engine.dice import TWO_D6, Dice, numbered
from wartable.engine.orders import Order
from wartable.engine.parsing import Name
from wartable.engine.refusals import Refusal
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import Result, Setup, State

RULE = "bazaar.trade"
DICE = {"2d6": TWO_D6, "2d10": numbered(2, 10), "1d10": numbered(1, 10), "4dF": Dice("4dF", 4, (-1, 0, 1))}


class BazaarSetup(Setup, kw_only=True):
    players: list[Name]


class Market(State[str], kw_only=True):
    shopping: list[str]
    goods: dict[str, list[str]]
    luck: dict[str, int]
    steps: Annotated[int, Meta(ge=0)] = 0


class Buy(Order[Market]):
    item: Name
    weight: float = 0

    def why_not(self, state, seat):
        return None if seat in state.shopping else Refusal("You are done shopping.", RULE)

    def carry_out(self, state, seat, table):
        state.goods[seat].append(self.item)
        table.record("sales", "{seat} buys {item}.", seat=seat, item=self.item, weight=self.weight)

    def describe(self, state):
        return f"Buy {self.item}"


class Borrow(Order[Market]):
    lender: str

    def why_not(self, state, seat):
        return None if state.goods[self.lender] else Refusal("There is nothing to borrow.", RULE)

    def carry_out(self, state, seat, table):
        state.goods[seat].append(state.goods[self.lender].pop())
        table.say("{seat} borrows {item}.", seat=seat, item=state.goods[seat][-1])


class Gamble(Order[Market]):
    """The seat rolls, and then its rival, if it names one."""

    dice: str = "2d6"
    rival: str | None = None

    def carry_out(self, state, seat, table):
        table.record("bets", "{seat} gambles.", seat=seat)
        for who in filter(None, (seat, self.rival)):
            state.luck[who] = table.roll(DICE[self.dice], who, "luck")
            table.say("{who} rolls {total}.", who=who, total=state.luck[who])


class Pray(Order[Market]):
    """A roll that leaves no line in the log."""

    def carry_out(self, state, seat, table):
        state.luck[seat] = table.roll(TWO_D6, seat, "a prayer")


class Hide(Order[Market]):
    word: Name

    def carry_out(self, state, seat, table):
        state.sealed[seat] = self.word
        table.whisper([seat], "You hide {word}.", word=self.word)

    def describe(self, state):
        return f"Hide {self.word}, knowing {sorted(filter(None, state.sealed.values()))}"


class Expose(Order[Market]):
    whom: str

    def carry_out(self, state, seat, table):
        table.reveal(self.whom)
        table.say("{whom} hid {word}.", whom=self.whom, word=state.sealed[self.whom])


class Done(Order[Market]):
    why_not = Buy.why_not

    def carry_out(self, state, seat, table):
        state.shopping.remove(seat)
        table.say("{seat} is done.", seat=seat)


class Step(Order[Market]):
    def why_not(self, state, seat):
        return None if not state.shopping and seat in RULES.waiting(state) else Refusal("It isn't your turn.", RULE)

    def carry_out(self, state, seat, table):
        state.steps += 1
        table.say("{seat} steps.", seat=seat)


class Confiscate(Order[Market]):
    by_organiser = True
    whom: str

    def carry_out(self, state, seat, table):
        table.say("The organiser takes {count} from {whom}.", count=len(state.goods[self.whom]), whom=self.whom)
        state.goods[self.whom] = []


class Bug(Order[Market]):
    """Goes wrong half way."""

    how: str

    def carry_out(self, state, seat, table):
        state.goods[seat].append("half done")
        table.say("{total} is rolled.", total=table.roll(TWO_D6, seat, "nothing"))
        if self.how == "state":
            state.steps = -1
        elif self.how == "log":
            table.say("{missing}")
        else:
            raise ZeroDivisionError


class Bazaar(RuleSet[Market]):
    id = "bazaar"
    title = "Bazaar"
    package = __name__
    setup_type = BazaarSetup
    state_type = Market
    orders = (Buy, Borrow, Gamble, Pray, Hide, Expose, Done, Step, Confiscate, Bug)
    calculators = {}

    def set_up(self, setup):
        seats = setup.players
        return Market(
            seats=seats,
            sealed=dict.fromkeys(seats, ""),
            shopping=list(seats),
            goods={seat: [] for seat in seats},
            luck={},
        )

    def advance(self, state, table):
        if any("the bazaar" in goods for goods in state.goods.values()):
            state.result = Result([], "It is sold.")

    def waiting(self, state):
        return state.shopping or [state.seats[state.steps % len(state.seats)]]

    def proposals(self, state, seat):
        return [Buy("figs"), Done(), Step()]

    def stage(self, state):
        return "Shopping" if state.shopping else "Stepping"

    def prompt(self, state, seat):
        return "Your turn."

    def summary(self, state, seat):
        return []

    def all_at_once(self, state):
        return bool(state.shopping)

    def playing(self, state):
        return [seat for seat in state.seats if "a ticket home" not in state.goods[seat]]

    def secrets(self, state):
        return [f"{seat} hides {word}." for seat, word in state.sealed.items() if word]


RULES = Bazaar()
