"""The miniatures that a player owns. No rule asks for them: they only narrow what the shop shows."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from msgspec import Meta, Struct

from wartable.engine.orders import Order
from wartable.engine.parsing import Note
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import counted
from wartable_games.nachtfalke.rules.state import Campaign

MOST_CHASSIS, MOST_ALIKE = 2000, 99


class Miniature(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One serves for every model of its chassis."""

    chassis: Note
    count: Annotated[int, Meta(ge=0, le=MOST_ALIKE)] = 1
    owned: bool = True


def recounted(collection: Mapping[str, int], changes: Iterable[Miniature]) -> dict[str, int]:
    """A chassis that isn't named keeps its count."""
    counts = {chassis.casefold(): (chassis, count) for chassis, count in collection.items()}
    counts |= {each.chassis.casefold(): (each.chassis, each.count if each.owned else 0) for each in changes}
    return {chassis: count for _, (chassis, count) in sorted(counts.items()) if count}


class ListMiniatures(Order[Campaign]):
    miniatures: Annotated[list[Miniature], Meta(max_length=MOST_CHASSIS)]

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if len(recounted(state.players[seat].miniatures, self.miniatures)) > MOST_CHASSIS:
            return Refusal(f"A list of miniatures holds {MOST_CHASSIS:,} chassis at most.", "referee.orders")
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        player = state.players[seat]
        player.miniatures = recounted(player.miniatures, self.miniatures)
        table.say("{seat} owns {some}.", seat=seat, some=counted(sum(player.miniatures.values()), "miniature"))

    def describe(self, state: Campaign) -> str:
        return "List miniatures"
