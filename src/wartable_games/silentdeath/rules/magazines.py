"""Reloading, and moving ammunition from ship to ship."""

from decimal import Decimal
from typing import Annotated

from msgspec import Meta

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import listed
from wartable_games.silentdeath.rules.ammunition import Load
from wartable_games.silentdeath.rules.checks import why_cant_pay, why_not_refitting
from wartable_games.silentdeath.rules.purse import book, tidy
from wartable_games.silentdeath.rules.state import Campaign, Ship

RULE = "silentdeath.reloads"
Positive = Annotated[int, Meta(ge=1, le=100_000)]
Wanted = tuple[Ship, Load, int]  # a ship, a magazine of its class, and how much is to go in


def room_for(state: Campaign, ship: Ship, name: str) -> int:
    load = state.design(ship).magazines.get(name)
    return load.count - ship.ammunition[name] if load else 0


def room_in(state: Campaign, ships: list[Ship]) -> list[Wanted]:
    return [
        (ship, load, load.count - ship.ammunition[name])
        for ship in ships
        if ship.ammunition != state.classes[ship.ship_class].loaded
        for name, load in state.design(ship).magazines.items()
        if ship.ammunition[name] < load.count
    ]


def _to_buy(state: Campaign, seat: str, wanted: list[Wanted]) -> list[Load]:
    """What the House's stores can't supply."""
    stores, loads = state.players[seat].stores, {}
    short: dict[str, int] = {}
    for _, load, count in wanted:
        short[load.name] = short.get(load.name, -stores.get(load.name, 0)) + count
        loads[load.name] = load
    return [Load(loads[name].item, count, loads[name].size) for name, count in short.items() if count > 0]


def price_of(state: Campaign, seat: str, wanted: list[Wanted]) -> Decimal:
    return tidy(sum([load.price(state.tables.reloads) for load in _to_buy(state, seat, wanted)]))


def fill(state: Campaign, table: Table, seat: str, wanted: list[Wanted]) -> None:
    player = state.players[seat]
    for load in _to_buy(state, seat, wanted):
        player.stores[load.name] = player.stores.get(load.name, 0) + load.as_sold
        price = load.price(state.tables.reloads)
        book(state, table, seat, -price, "{seat} buys {count} × {item}", count=load.as_sold, item=load.name)
    for ship, load, count in wanted:
        ship.ammunition[load.name] += count
        player.stores[load.name] -= count
    player.stores = {name: count for name, count in player.stores.items() if count}
    ships = {ship.id: ship.name for ship, _, _ in wanted}
    table.say("{seat} reloads {ships}.", seat=seat, ships=listed(ships.values()))


class Reload(Order[Campaign]):
    """Fill a ship's magazines, or the whole fleet's; or only one `item`, or only a `count` of it.

    The House's stores are used first, and take what is left of a pack.
    """

    ship: str | None = None
    item: str | None = None
    count: Positive | None = None

    def _wanted(self, state: Campaign, seat: str) -> list[Wanted]:
        rooms = room_in(state, state.ships_of(seat) if self.ship is None else [state.ships[self.ship]])
        return [(ship, load, self.count or room) for ship, load, room in rooms if self.item in (None, load.name)]

    def price(self, state: Campaign, seat: str) -> Decimal:
        return price_of(state, seat, self._wanted(state, seat))

    def is_needed(self, state: Campaign, seat: str) -> bool:
        return bool(self._wanted(state, seat))

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_refitting(state, seat, self.ship):
            return refusal
        if self.count and (self.ship is None or self.item is None):
            return Refusal("A count is for one item on one ship.", RULE)
        if not (wanted := self._wanted(state, seat)):
            return Refusal("There is nothing of the kind to reload.", RULE)
        ship, load, count = wanted[0]
        if count > (room := room_for(state, ship, load.name)):
            return Refusal(f"{ship.name} has room for {room} of {load.name}, not {count}.", RULE)
        return why_cant_pay(state, seat, price_of(state, seat, wanted), RULE)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        fill(state, table, seat, self._wanted(state, seat))

    def describe(self, state: Campaign) -> str:
        return f"Reload {state.ships[self.ship].name if self.ship else 'the fleet'}"


class MoveAmmunition(Order[Campaign]):
    source: str
    ship: str
    item: str
    count: Positive

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_refitting(state, seat, self.source, self.ship):
            return refusal
        source, ship, item = state.ships[self.source], state.ships[self.ship], self.item[:80]
        if source is ship:
            return Refusal("Ammunition moves from one ship to another.", RULE)
        if self.count > (aboard := source.ammunition.get(self.item, 0)):
            return Refusal(f"{source.name} has {aboard} of {item}, not {self.count}.", RULE)
        if self.count > (room := room_for(state, ship, self.item)):
            return Refusal(f"{ship.name} has room for {room} of {item}, not {self.count}.", RULE)
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        state.ships[self.source].ammunition[self.item] -= self.count
        state.ships[self.ship].ammunition[self.item] += self.count
        source, ship = state.ships[self.source].name, state.ships[self.ship].name
        template = "{seat} moves {count} × {item} from {source} to {ship}."
        table.say(template, seat=seat, count=self.count, item=self.item, source=source, ship=ship)

    def describe(self, state: Campaign) -> str:
        return f"Move {self.count} × {self.item} from {state.ships[self.source].name} to {state.ships[self.ship].name}"
