"""Carrying on a campaign that began on paper."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from wartable.engine.corrections import RULE, Correction, enforce_in_position, enforce_once_each, lay_out, why_nobodys
from wartable.engine.orders import Order
from wartable.engine.parsing import Name
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable_games.silentdeath.rules.catalogue import Category
from wartable_games.silentdeath.rules.checks import why_no_player, why_not_in
from wartable_games.silentdeath.rules.corrections import CorrectPurse, Level, Tally, why_incomplete, why_not_points
from wartable_games.silentdeath.rules.fleet_corrections import AddCrew, AddShip, CorrectShip
from wartable_games.silentdeath.rules.limits import Operation
from wartable_games.silentdeath.rules.opening import why_not_free
from wartable_games.silentdeath.rules.state import Boxes, Campaign, Phase


class CorrectHoldings(Correction[Campaign]):
    """All that is on a player's sheet but the ships."""

    player: str
    house: str | None = None  # by default, the one that they have
    points: Decimal = Decimal(0)
    last_operation: Operation | None = None
    crew_numbers: Tally = 0
    bought: dict[Category, Tally] = {}
    limited: dict[Category, Tally] = {}

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if (
            refusal := why_not_in(state, Phase.POSITION)
            or why_no_player(state, self.player)
            or why_not_points(self.points)
        ):
            return refusal
        if self.points < 0:
            return Refusal("A purse can't hold less than nothing.", RULE)
        for category, count in self.limited.items():
            if count > self.bought.get(category, 0):
                return Refusal(f"The limited {category}s are among those bought, so give that number too.", RULE)
        if self.house is None or self.house == state.players[self.player].house:
            return None
        return why_not_free(_without_house(state, self.player), self.house)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        player = state.players[self.player]
        player.house = self.house or player.house
        player.last_operation, player.crew_numbers = self.last_operation, self.crew_numbers
        player.bought, player.limited = dict(self.bought), dict(self.limited)
        self.announce(table, f"{self.player}'s records" + (f", for House {player.house}" if player.house else ""))
        if self.points != player.purse:
            CorrectPurse(self.player, self.points - player.purse).carry_out(state, seat, table)


def _without_house(state: Campaign, seat: str) -> Campaign:
    return replace(state, players=state.players | {seat: replace(state.players[seat], house=None)})


class ShipRow(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    player: str | None = None
    name: Name | None = None
    ship_class: str
    piloting: Level | None = None
    gunnery: Level | None = None
    gunners: Annotated[tuple[Level, ...], Meta(max_length=30)] = ()
    # Only for the organiser:
    damage: Boxes = 0
    hulk: bool = False

    @property
    def skills(self) -> list[int]:
        return [skill for skill in (self.piloting, self.gunnery, *self.gunners) if skill]


def added(state: Campaign, given: ShipRow, owner: str) -> Iterator[Order[Campaign]]:
    """Seats without a skill stay empty. Each order is to be carried out before the next is asked for."""
    yield AddShip(owner, given.ship_class, given.name, None, given.piloting, given.gunnery, given.gunners, given.damage)
    if given.hulk:
        yield CorrectShip(state.ships_of(owner)[-1].id, hulk=True)


class Spare(Struct, forbid_unknown_fields=True):
    player: str
    gunnery: Level
    piloting: Level | None = None


class Position(Struct, forbid_unknown_fields=True):
    """Without a `session`, the game waits for the organiser to type in the rest."""

    session: Annotated[int, Meta(ge=1, le=10_000)] | None = None
    players: Annotated[list[CorrectHoldings], Meta(max_length=8)] = []
    ships: Annotated[list[ShipRow], Meta(max_length=2000)] = []
    spares: Annotated[list[Spare], Meta(max_length=500)] = []


def take_up(state: Campaign, position: Position) -> None:
    state.phase = Phase.POSITION
    enforce_once_each(each.player for each in position.players)
    lay_out(state, "players", position.players)
    for number, ship in enumerate(position.ships, 1):
        part, owner = f"ship {number}" + (f" ({ship.name})" if ship.name else ""), ship.player or ""
        enforce_in_position(part, why_nobodys(owner))
        lay_out(state, part, added(state, ship, owner))
    lay_out(state, "spares", (AddCrew(each.player, each.gunnery, each.piloting) for each in position.spares))
    if position.session:
        enforce_in_position("players", why_incomplete(state))
        state.number = position.session
