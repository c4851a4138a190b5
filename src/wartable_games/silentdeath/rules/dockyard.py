"""Cannibalizing, paid repairs, and refitting a whole fleet."""

from decimal import Decimal

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import counted
from wartable_games.silentdeath.rules.checks import why_cant_pay, why_not_refitting
from wartable_games.silentdeath.rules.magazines import Positive, Wanted, fill, price_of, room_in
from wartable_games.silentdeath.rules.purse import book
from wartable_games.silentdeath.rules.state import Campaign, Ship

RULE, ORDER_RULE = "silentdeath.repairs", "silentdeath.ruling.18"


def _boxes(count: int) -> str:
    return counted(count, "box", "boxes")


def why_cant_mend(ship: Ship, boxes: int) -> Refusal | None:
    if ship.hulk:
        return Refusal(f"{ship.name} is being cannibalized, and can never be repaired.", RULE)
    if not 0 < boxes <= ship.damage:
        return Refusal(f"{ship.name} has {ship.damage} damage to repair" + (f", not {boxes}." if boxes else "."), RULE)
    return None if ship.fought else Refusal(f"{ship.name} didn't fight in this session.", ORDER_RULE)


def _scrap(state: Campaign, ship: Ship) -> None:
    """Its crew become spares, and its ammunition goes into the stores."""
    player = state.players[ship.owner]
    player.spares += ship.aboard
    for name, count in ship.ammunition.items():
        if count:
            player.stores[name] = player.stores.get(name, 0) + count
    del state.ships[ship.id]


class StrikeOff(Order[Campaign]):
    """Scrap a ship that is being cannibalized."""

    ship: str

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_refitting(state, seat, self.ship):
            return refusal
        ship = state.ships[self.ship]
        return None if ship.hulk else Refusal(f"{ship.name} isn't being cannibalized.", "silentdeath.ruling.2")

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        table.say("{seat} strikes off {ship}.", seat=seat, ship=state.ships[self.ship].name)
        _scrap(state, state.ships[self.ship])

    def describe(self, state: Campaign) -> str:
        return f"Strike off {state.ships[self.ship].name}"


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
        donor, ship = state.ships[self.donor], state.ships[self.ship]
        donor.hulk = True
        donor.damage += self.boxes * state.tables.repairs.donor_boxes_per_box
        ship.damage -= self.boxes
        template = "{seat} cannibalizes {donor} to repair {boxes} of {ship}."
        table.say(template, seat=seat, donor=donor.name, boxes=_boxes(self.boxes), ship=ship.name)
        if not state.boxes_left(donor):
            _scrap(state, donor)
            table.say("Nothing of use is left of {donor}.", donor=donor.name)

    def describe(self, state: Campaign) -> str:
        return f"Cannibalize {state.ships[self.donor].name} for {_boxes(self.boxes)} of {state.ships[self.ship].name}"


class Repair(Order[Campaign]):
    ship: str
    boxes: Positive | None = None  # by default, all

    def count(self, state: Campaign) -> int:
        return self.boxes or state.ships[self.ship].damage

    def price(self, state: Campaign) -> int:
        return self.count(state) * state.tables.repairs.points_per_box

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        return (
            why_not_refitting(state, seat, self.ship)
            or why_cant_mend(state.ships[self.ship], self.count(state))
            or why_cant_pay(state, seat, self.price(state), RULE)
        )

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        ship, boxes, price = state.ships[self.ship], self.count(state), self.price(state)
        ship.damage, ship.paid_repair = ship.damage - boxes, True
        book(state, table, seat, -price, "{seat} repairs {boxes} of {ship}", boxes=_boxes(boxes), ship=ship.name)

    def describe(self, state: Campaign) -> str:
        return f"Repair {_boxes(self.count(state))} of {state.ships[self.ship].name}"


class Refit(Order[Campaign]):
    """Reload and repair everything."""

    def _needs(self, state: Campaign, seat: str) -> tuple[list[Wanted], list[Ship], Decimal]:
        """The magazines to fill, the ships to mend, and the price of it all."""
        ships = state.ships_of(seat)
        wanted = room_in(state, ships)
        damaged = [ship for ship in ships if ship.damage and ship.fought and not ship.hulk]
        repairs = sum([ship.damage for ship in damaged]) * state.tables.repairs.points_per_box
        return wanted, damaged, price_of(state, seat, wanted) + repairs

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
            fill(state, table, seat, wanted)
        for ship in damaged:
            Repair(ship.id).carry_out(state, seat, table)

    def describe(self, state: Campaign) -> str:
        return "Reload and repair everything"
