"""Buying ships, at the start and later, and the one-in-five record."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, cycle, islice, permutations, repeat
from typing import Annotated

from msgspec import Meta, Struct

from wartable.engine.campaigns import tell_apart
from wartable.engine.orders import Order
from wartable.engine.parsing import Name
from wartable.engine.refusals import Refusal, did_you_mean
from wartable.engine.table import Table
from wartable.engine.words import counted, listed, quoted
from wartable_games.silentdeath.rules import crews
from wartable_games.silentdeath.rules.catalogue import Access, Category, ShipClass
from wartable_games.silentdeath.rules.checks import why_cant_pay, why_not_own, why_not_pending
from wartable_games.silentdeath.rules.limits import defensible
from wartable_games.silentdeath.rules.purse import book
from wartable_games.silentdeath.rules.state import Campaign, Phase, Player, Ship
from wartable_games.silentdeath.rules.tables import Tables

RULE, RATIO_RULE = "silentdeath.fleets", "silentdeath.ruling.3"
READY_MADE_SKILL = 4


class Purchase(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    ship_class: str
    name: Name | None = None
    skills: Annotated[list[int], Meta(max_length=40)] = []  # at the start: Piloting, Gunnery, then each gunner's


Tally = dict[Category, tuple[int, int]]  # ships, and the limited among them


def why_too_many_limited(state: Campaign, seat: str, tally: Tally) -> Refusal | None:
    """With these added to the player's record."""
    player, one_in = state.players[seat], state.tables.one_limited_in
    for category, (bought, limited) in tally.items():
        ships, special = player.bought.get(category, 0) + bought, player.limited.get(category, 0) + limited
        worsens = limited > 0 or bought < 0  # a corrected record may be over already
        if worsens and special > ships // one_in:
            record = f"{special} limited of {counted(ships, category)} bought"
            return Refusal(f"That makes {record}, and {special} limited takes {special * one_in}.", RATIO_RULE)
    return None


def _tally(state: Campaign, seat: str, classes: Sequence[str], sign: int) -> Tally:
    tally: Tally = {}
    offer = state.on_offer(seat)
    for name in classes:
        bought, limited = tally.get(category := state.classes[name].category, (0, 0))
        tally[category] = bought + sign, limited + sign * offer[name].is_limited
    return tally


def _record(player: Player, tally: Tally) -> None:
    for category, (bought, limited) in tally.items():
        player.bought[category] = player.bought.get(category, 0) + bought
        player.limited[category] = player.limited.get(category, 0) + limited


def launch(state: Campaign, seat: str, design: ShipClass, name: str | None) -> Ship:
    """A new ship: loaded, and without crew."""
    player = state.players[seat]
    player.ships_named += 1
    ship = Ship(
        id=f"{player.letter}{player.ships_named}",
        name=name or f"{design.name} {player.ships_named}",
        owner=seat,
        ship_class=design.name,
        crew=[None] * (1 + design.gunners),
        ammunition=dict(design.loaded),
    )
    tell_apart(ship, state.ships_of(seat))
    state.ships[ship.id] = ship
    return ship


def _in_the_ledger(ship: Ship, design: ShipClass, access: Access) -> dict[str, str]:
    crew = listed(member.skills for member in ship.aboard) or "none"
    return {"ship": ship.name, "access": access, "design": design.category, "crew": crew}


class BuyShips(Order[Campaign]):
    """Judged as a whole. After the start, `crewed` fills the seats from the crew sequence."""

    ships: Annotated[list[Purchase], Meta(min_length=1, max_length=100)]
    crewed: bool = True

    def price(self, state: Campaign, seat: str) -> int:
        price, numbers = 0, crews.Sequence.of(state, seat)
        for each in self.ships:
            design = state.classes[each.ship_class]
            price += design.points + sum(each.skills or (numbers.for_ship(design) if self.crewed else ()))
        return price

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        return why_not_pending(state, seat, Phase.FOUNDING, Phase.AFTERWARDS) or self.why_not_for_sale(state, seat)

    def why_not_for_sale(self, state: Campaign, seat: str) -> Refusal | None:
        offer, founding, any_limited = state.on_offer(seat), state.phase is Phase.FOUNDING, False
        for each in self.ships:
            if each.ship_class not in offer:
                return _why_not_on_offer(state, seat, each.ship_class)
            if each.skills and not founding:
                return Refusal("New crew's skills come from the crew sequence.", "silentdeath.crew")
            if founding and (refusal := _why_not_crewed(state, each)):
                return refusal
            any_limited |= offer[each.ship_class].is_limited
        if any_limited and (refusal := why_too_many_limited(state, seat, self._tally(state, seat))):
            return refusal
        return why_cant_pay(state, seat, self.price(state, seat), RULE)

    def _tally(self, state: Campaign, seat: str) -> Tally:
        return _tally(state, seat, [each.ship_class for each in self.ships], 1)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        player, offer, numbers = state.players[seat], state.on_offer(seat), crews.Sequence.of(state, seat)
        _record(player, self._tally(state, seat))
        for each in self.ships:
            design = state.classes[each.ship_class]
            ship = launch(state, seat, design, each.name)
            if skills := each.skills or (numbers.for_ship(design) if self.crewed else []):
                crews.man(state, ship, skills)
            facts = _in_the_ledger(ship, design, offer[design.name]) if table.keeps_log else {}
            template = "{seat} buys {ship}: {access} {design}, crew {crew}"
            book(state, table, seat, -design.points - sum(skills), template, **facts)
        player.crew_numbers = numbers.taken

    def describe(self, state: Campaign) -> str:
        return "Buy " + listed(f"{n} × {name}" for name, n in Counter(each.ship_class for each in self.ships).items())


def _why_not_on_offer(state: Campaign, seat: str, name: str) -> Refusal:
    if name not in state.classes:
        return Refusal(f"There is no class {quoted(name)}.{did_you_mean(name, state.classes)}", RULE)
    return Refusal(f"House {state.players[seat].house} can neither build nor hire the {name}.", RULE)


def _why_not_crewed(state: Campaign, purchase: Purchase) -> Refusal | None:
    design = state.classes[purchase.ship_class]
    if len(purchase.skills) != 2 + design.gunners:
        wanted = f"Piloting, Gunnery and {counted(design.gunners, 'gunner')}"
        return Refusal(
            f"A starting {design.name} needs {2 + design.gunners} skills, not {len(purchase.skills)}: {wanted}.", RULE
        )
    best = state.tables.best_starting_skill
    for skill in purchase.skills:
        if not 1 <= skill <= best:
            return Refusal(f"Starting crew have skills of 1 to {best}, not {skill}.", RULE)
    return None


class ReturnShip(Order[Campaign]):
    """Take a ship out of a starting fleet again, for what it cost."""

    ship: str

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_pending(state, seat, Phase.FOUNDING) or why_not_own(state, seat, self.ship):
            return refusal
        return why_too_many_limited(state, seat, _tally(state, seat, [state.ships[self.ship].ship_class], -1))

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        ship = state.ships.pop(self.ship)
        _record(state.players[seat], _tally(state, seat, [ship.ship_class], -1))
        book(state, table, seat, state.tpv(ship), "{seat} returns {ship}", ship=ship.name)

    def describe(self, state: Campaign) -> str:
        return f"Return {state.ships[self.ship].name}"


def starting_fleets(tables: Tables, designs: Sequence[ShipClass]) -> Iterator[BuyShips]:
    """Legal starting fleets of these classes: mixed ones that spend most of the points, then bare pairs."""

    def value(design: ShipClass, skill: int) -> int:
        return design.points + skill * (2 + design.gunners)

    def mixed(first: int, skill: int) -> list[ShipClass]:
        fleet, left = [], tables.starting_points
        for design in islice(cycle(designs), first, first + 100):
            if value(design, skill) <= min(left, tables.starting_points // 3):
                fleet.append(design)
                left -= value(design, skill)
        return fleet

    for skill in (min(READY_MADE_SKILL, tables.best_starting_skill), 1):
        for fleet in chain(map(mixed, range(len(designs)), repeat(skill)), permutations(designs, 2)):
            values = [value(design, skill) for design in fleet]
            if sum(values) <= tables.starting_points and defensible(tables, values, sum(values)):
                yield BuyShips([Purchase(design.name, skills=[skill] * (2 + design.gunners)) for design in fleet])
