"""Reloading, moving ammunition, cannibalizing and paid repairs."""

from decimal import Decimal
from typing import Annotated

from msgspec import Meta

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import counted, listed
from wartable.rulesets.silentdeath.ammunition import Load
from wartable.rulesets.silentdeath.checks import why_cant_pay, why_not_refitting
from wartable.rulesets.silentdeath.purse import book, tidy
from wartable.rulesets.silentdeath.state import Campaign, Ship

RULE, ORDER_RULE, RELOAD_RULE = "silentdeath.repairs", "silentdeath.ruling.18", "silentdeath.reloads"

Positive = Annotated[int, Meta(ge=1, le=100_000)]
Wanted = tuple[Ship, Load, int]  # a ship, a magazine of its class, and how much is to go in


def room_for(state: Campaign, ship: Ship, name: str) -> int:
    load = state.design(ship).magazines.get(name)
    return load.count - ship.ammunition[name] if load and not ship.hulk else 0


def _boxes(count: int) -> str:
    return counted(count, "box", "boxes")


def _room_in(state: Campaign, ships: list[Ship]) -> list[Wanted]:
    return [
        (ship, load, load.count - ship.ammunition[name])
        for ship in ships
        if ship.ammunition != state.classes[ship.ship_class].loaded and not ship.hulk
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


def _price(state: Campaign, seat: str, wanted: list[Wanted]) -> Decimal:
    return tidy(sum([load.price(state.tables.reloads) for load in _to_buy(state, seat, wanted)]))


def _load(state: Campaign, table: Table, seat: str, wanted: list[Wanted]) -> None:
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
        rooms = _room_in(state, state.ships_of(seat) if self.ship is None else [state.ships[self.ship]])
        return [(ship, load, self.count or room) for ship, load, room in rooms if self.item in (None, load.name)]

    def price(self, state: Campaign, seat: str) -> Decimal:
        return _price(state, seat, self._wanted(state, seat))

    def is_needed(self, state: Campaign, seat: str) -> bool:
        return bool(self._wanted(state, seat))

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_refitting(state, seat, self.ship):
            return refusal
        if self.count and (self.ship is None or self.item is None):
            return Refusal("A count is for one item on one ship.", RELOAD_RULE)
        if not (wanted := self._wanted(state, seat)):
            return Refusal("There is nothing of the kind to reload.", RELOAD_RULE)
        ship, load, count = wanted[0]
        if count > (room := room_for(state, ship, load.name)):
            return Refusal(f"{ship.name} has room for {room} of {load.name}, not {count}.", RELOAD_RULE)
        return why_cant_pay(state, seat, _price(state, seat, wanted), RELOAD_RULE)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        _load(state, table, seat, self._wanted(state, seat))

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
            return Refusal("Ammunition moves from one ship to another.", RELOAD_RULE)
        if self.count > (aboard := source.ammunition.get(self.item, 0)):
            return Refusal(f"{source.name} has {aboard} of {item}, not {self.count}.", RELOAD_RULE)
        if self.count > (room := room_for(state, ship, self.item)):
            return Refusal(f"{ship.name} has room for {room} of {item}, not {self.count}.", RELOAD_RULE)
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        state.ships[self.source].ammunition[self.item] -= self.count
        state.ships[self.ship].ammunition[self.item] += self.count
        source, ship = state.ships[self.source].name, state.ships[self.ship].name
        template = "{seat} moves {count} × {item} from {source} to {ship}."
        table.say(template, seat=seat, count=self.count, item=self.item, source=source, ship=ship)

    def describe(self, state: Campaign) -> str:
        return f"Move {self.count} × {self.item} from {state.ships[self.source].name} to {state.ships[self.ship].name}"


def why_cant_mend(ship: Ship, boxes: int) -> Refusal | None:
    if ship.hulk:
        return Refusal(f"{ship.name} is being cannibalized, and can never be repaired.", RULE)
    if not 0 < boxes <= ship.damage:
        return Refusal(f"{ship.name} has {ship.damage} damage to repair" + (f", not {boxes}." if boxes else "."), RULE)
    return None if ship.fought else Refusal(f"{ship.name} didn't fight in this session.", ORDER_RULE)


class Cannibalize(Order[Campaign]):
    donor: str
    ship: str
    boxes: Positive  # to repair

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_refitting(state, seat, self.donor, self.ship):
            return refusal
        donor, ship = state.ships[self.donor], state.ships[self.ship]
        if donor is ship or donor.ship_class != ship.ship_class:
            return Refusal(f"Parts for {ship.name} must come from another {ship.ship_class}.", ORDER_RULE)
        if paid := next((each for each in (ship, donor) if each.paid_repair), None):
            return Refusal(f"{paid.name} has had paid repairs, and those come after cannibalizing.", ORDER_RULE)
        if self.boxes > (most := state.boxes_left(donor) // state.tables.repairs.donor_boxes_per_box):
            return Refusal(f"{donor.name} has parts for {_boxes(most)}, not {self.boxes}.", ORDER_RULE)
        return why_cant_mend(ship, self.boxes)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        donor, ship, player = state.ships[self.donor], state.ships[self.ship], state.players[seat]
        player.spares += donor.aboard
        donor.crew, donor.hulk = [None] * len(donor.crew), True
        donor.damage += self.boxes * state.tables.repairs.donor_boxes_per_box
        ship.damage -= self.boxes
        template = "{seat} cannibalizes {donor} to repair {boxes} of {ship}."
        table.say(template, seat=seat, donor=donor.name, boxes=_boxes(self.boxes), ship=ship.name)
        if state.boxes_left(donor) < state.tables.repairs.donor_boxes_per_box:
            for name, count in donor.ammunition.items():
                if count:
                    player.stores[name] = player.stores.get(name, 0) + count
            del state.ships[donor.id]
            table.say("Nothing of use is left of {donor}.", donor=donor.name)

    def describe(self, state: Campaign) -> str:
        return f"Cannibalize {state.ships[self.donor].name} for {_boxes(self.boxes)} of {state.ships[self.ship].name}"


class Repair(Order[Campaign]):
    ship: str
    boxes: Positive | None = None  # by default, all

    def count(self, state: Campaign) -> int:
        return self.boxes or state.ships[self.ship].damage

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        return (
            why_not_refitting(state, seat, self.ship)
            or why_cant_mend(state.ships[self.ship], self.count(state))
            or why_cant_pay(state, seat, self.count(state) * state.tables.repairs.points_per_box, RULE)
        )

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        ship, boxes = state.ships[self.ship], self.count(state)
        ship.damage, ship.paid_repair = ship.damage - boxes, True
        price = boxes * state.tables.repairs.points_per_box
        book(state, table, seat, -price, "{seat} repairs {boxes} of {ship}", boxes=_boxes(boxes), ship=ship.name)

    def describe(self, state: Campaign) -> str:
        return f"Repair {_boxes(self.count(state))} of {state.ships[self.ship].name}"


class Refit(Order[Campaign]):
    """Reload and repair everything."""

    def _needs(self, state: Campaign, seat: str) -> tuple[list[Wanted], list[Ship], Decimal]:
        """The magazines to fill, the ships to mend, and the price of it all."""
        ships = state.ships_of(seat)
        wanted = _room_in(state, ships)
        damaged = [ship for ship in ships if ship.damage and ship.fought and not ship.hulk]
        repairs = sum([ship.damage for ship in damaged]) * state.tables.repairs.points_per_box
        return wanted, damaged, _price(state, seat, wanted) + repairs

    def price(self, state: Campaign, seat: str) -> Decimal:
        return self._needs(state, seat)[2]

    def is_needed(self, state: Campaign, seat: str) -> bool:
        return any(self._needs(state, seat))

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_refitting(state, seat):
            return refusal
        wanted, damaged, price = self._needs(state, seat)
        if not wanted and not damaged:
            return Refusal("Nothing needs reloading or repairing.", RULE)
        return why_cant_pay(state, seat, price, RULE)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        wanted, damaged, price = self._needs(state, seat)
        table.say("{seat} reloads and repairs everything, for {price}.", seat=seat, price=price)
        if wanted:
            _load(state, table, seat, wanted)
        for ship in damaged:
            Repair(ship.id).carry_out(state, seat, table)

    def describe(self, state: Campaign) -> str:
        return "Reload and repair everything"
