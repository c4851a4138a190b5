"""What is particular to one battle game. Agreeing to a fight, giving orders in it and filing its report are shared."""

from abc import ABC, abstractmethod
from collections.abc import MutableMapping
from typing import Any, ClassVar, Generic

from wartable.engine.orders import Order
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import S
from wartable.engine.table import Table
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.rules.battle_state import Battle
from wartable_games.nachtfalke.rules.reports import Report


class Bridge(ABC, Generic[S]):
    rules: RuleSet[S]
    rule: ClassVar[str]  # in the reference
    package: ClassVar[str]  # holds reference.toml

    @abstractmethod
    def links(self, state: LinkedCampaign) -> MutableMapping[str, Any]:
        """Its fights, each a `Link`, by node."""

    @abstractmethod
    def begin(self, state: LinkedCampaign, table: Table, battle: Battle, thread: str) -> None:
        """Link a new fight, and play it up to the first decision."""

    @abstractmethod
    def carry_out(self, state: LinkedCampaign, table: Table, node: str, seat: str, order: Order[S]) -> None:
        """Carry out a legal order, and play on to the next decision."""

    @abstractmethod
    def report(self, state: LinkedCampaign, node: str) -> Report:
        """Of a fight that is over."""

    def prompt(self, node: str, fight: S, seat: str) -> str:
        return f"At {node}, {self.rules.prompt(fight, seat)}"

    def explain_report(self, state: LinkedCampaign, table: Table, node: str) -> None:
        """Say whatever the report holds that the fight's own log doesn't show."""

    def as_known(self, state: LinkedCampaign, node: str, seat: str) -> S:
        """The fight with whatever the seat's secrets in the campaign add to it. It is for reading only."""
        fight: S = self.links(state)[node].fight
        return fight
