"""A seat's place at a battle of BattleTech, which may be a whole game or a part of a campaign."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from wartable.referee.view_at_row import ViewAtRow
from wartable.web.fight_viewer import BaseFightViewer
from wartable_games.battletech.rules import RULES
from wartable_games.battletech.rules.state import Battle, Unit

T = TypeVar("T")


@dataclass(frozen=True)
class BattleViewer(BaseFightViewer[Battle]):
    rules = RULES

    slug: str = "battle"
    battle_in: Callable[[Any], Battle | None] = lambda state: state  # finds it in an earlier state of the whole game
    sheets_slug: str = ""  # of a tab for the record sheets, if they have their own

    @property
    def query(self) -> Mapping[str, str]:
        return self.viewer.query

    def sheet_url(self, unit: Unit) -> str:
        return self.viewer.url(self.sheets_slug or self.slug, **self.place, sheet=unit.name)

    def number(self, name: str, least: int, most: int) -> int | None:
        """From the query, if it is there and makes sense."""
        return next((number for number in range(least, most + 1) if str(number) == self.query.get(name)), None)

    def one_of(self, name: str, choices: Iterable[T]) -> T:
        """From the query, or else the first."""
        first, *others = choices
        return next((choice for choice in others if str(choice) == self.query.get(name)), first)

    def is_on(self, name: str) -> bool:
        return self.query.get(name) == "true"

    def before(self, seq: int) -> Battle | None:
        """The battle as it was before that row of the journal."""
        earlier = ViewAtRow(self.viewer.referee, None, max(seq - 1, 0))
        return self.battle_in(earlier.seat_view(None).state)
