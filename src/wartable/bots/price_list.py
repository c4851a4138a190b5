"""What a game supplies so that the lab can say what its units and upgrades are worth."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Generic

from msgspec import Struct

from wartable.bots.bot import Bot
from wartable.engine.orders import Order
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import S, Setup

Bots = Mapping[str, Callable[[Random], Bot[S]]]


class Thing(Struct, frozen=True):
    """A unit or an upgrade that has a price."""

    name: str
    group: str
    price: float  # the game's own, for one
    what: Any  # whatever the game needs to put it into a battle
    upgrades: int = 0  # how many units of a force get it; 0 if it is a unit itself

    @property
    def copies(self) -> int:
        return self.upgrades or 1


class Fighter(Struct, frozen=True):
    """The `what` of a unit, and of its upgrade if it has one."""

    unit: Any
    upgrade: Any = None


Forces = Mapping[str, Sequence[Fighter]]  # for two seats


class PriceList(Generic[S]):
    currency = "points"
    force_size = 4  # the units that both sides start with
    ways: ClassVar[Mapping[str, str]] = {}  # if a battle can be fought in several, their labels; the usual one is first

    def __init__(self, rules: RuleSet[S], bots: Bots[S], setup: Any, way: str) -> None:
        """`setup` is parsed, and has the house rules. `bots` are the playbook's, and play the battles."""
        self.rules, self.bots, self.setup, self.way = rules, bots, setup, way

    def stock(self) -> list[Thing]:
        """The units from which forces are bought. They are what the currency is worth."""
        raise NotImplementedError

    def things(self) -> list[Thing]:
        """All that can be priced."""
        return self.stock()

    def terms(self) -> str:
        """A sentence on the forces and the battle, for the report."""
        return ""

    def setup_for(self, forces: Forces, chance: Random) -> Setup:
        """A game in which these forces meet. `chance` may choose the ground."""
        raise NotImplementedError

    def opening(self, state: S, forces: Forces, chance: Random) -> Iterable[tuple[str, Order[S]]]:
        """The seats' orders that lead from its start to the battle. Each is played before the next is drawn."""
        return ()

    def is_over(self, state: S) -> bool:
        return bool(state.result)

    def share_left(self, state: S, seat: str) -> float:
        """Of the strength with which a seat began, from 0 to 1."""
        raise NotImplementedError
