"""Buying ships, at the start and later, and the one-in-five record."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, cycle, islice, permutations, repeat
from typing import Annotated

from msgspec import Meta, Struct

from wartable.engine.orders import Order
from wartable.engine.parsing import Name
from wartable.engine.refusals import Refusal, did_you_mean
from wartable.engine.table import Table
from wartable.engine.words import counted, listed, quoted
from wartable.rulesets.silentdeath import crews
from wartable.rulesets.silentdeath.catalogue import Category, ShipClass
from wartable.rulesets.silentdeath.checks import why_cant_pay, why_not_own, why_not_pending
from wartable.rulesets.silentdeath.limits import defensible
from wartable.rulesets.silentdeath.purse import book
from wartable.rulesets.silentdeath.state import Campaign, Phase, Player, Ship

RULE, RATIO_RULE = "silentdeath.fleets", "silentdeath.ruling.3"
STARTING_POINTS, STARTING_SKILLS = 500, range(1, 7)
ONE_IN = 5


class Purchase(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    ship_class: str
    name: Name | None = None
    skills: Annotated[list[int], Meta(max_length=40)] = []  # at the start: Piloting, Gunnery, then each gunner's


def why_too_many_limited(player: Player, bought: Counter[Category], limited: Counter[Category]) -> Refusal | None:
    """With these added to the player's record."""
    for category in bought:
        ships = player.bought.get(category, 0) + bought[category]
        special = player.limited.get(category, 0) + limited[category]
        worsens = limited[category] > 0 or bought[category] < 0  # a corrected record may be over already
        if worsens and special > ships // ONE_IN:
            record = f"{special} limited of {counted(ships, category)} bought"
            return Refusal(f"That makes {record}, and {special} limited takes {special * ONE_IN}.", RATIO_RULE)
    return None


def _tally(
    state: Campaign, seat: str, classes: Sequence[str], sign: int
) -> tuple[Counter[Category], Counter[Category]]:
    bought: Counter[Category] = Counter()
    limited: Counter[Category] = Counter()
    for name in classes:
        bought[state.classes[name].category] += sign
        limited[state.classes[name].category] += sign * state.on_offer(seat)[name].is_limited
    return bought, limited


def _record(player: Player, bought: Counter[Category], limited: Counter[Category]) -> None:
    for category in bought:
        player.bought[category] = player.bought.get(category, 0) + bought[category]
        player.limited[category] = player.limited.get(category, 0) + limited[category]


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
        ammunition={load.name: load.count for load in design.ammunition},
    )
    state.ships[ship.id] = ship
    return ship


class BuyShips(Order[Campaign]):
    """Judged as a whole. After the start, `crewed` fills the seats from the crew sequence."""

    ships: Annotated[list[Purchase], Meta(min_length=1, max_length=100)]
    crewed: bool = True

    def _skills(self, state: Campaign, seat: str) -> list[list[int]]:
        """Of each ship's new crew."""
        if state.phase is Phase.FOUNDING or not self.crewed:
            return [each.skills for each in self.ships]
        numbers = crews.Sequence.of(state, seat)
        return [numbers.for_ship(state.classes[each.ship_class]) for each in self.ships]

    def price(self, state: Campaign, seat: str) -> int:
        hulls = sum(state.classes[each.ship_class].points for each in self.ships)
        return hulls + sum(map(sum, self._skills(state, seat)))

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        return why_not_pending(state, seat, Phase.FOUNDING, Phase.AFTERWARDS) or self.why_not_for_sale(state, seat)

    def why_not_for_sale(self, state: Campaign, seat: str) -> Refusal | None:
        for each in self.ships:
            if refusal := _why_not_on_offer(state, seat, each.ship_class) or _why_not_crewed(state, each):
                return refusal
        tally = _tally(state, seat, [each.ship_class for each in self.ships], 1)
        return why_too_many_limited(state.players[seat], *tally) or why_cant_pay(
            state, seat, self.price(state, seat), RULE
        )

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        _record(state.players[seat], *_tally(state, seat, [each.ship_class for each in self.ships], 1))
        for each in self.ships:
            design = state.classes[each.ship_class]
            ship = launch(state, seat, design, each.name)
            if each.skills:
                crews.man(state, ship, each.skills)
            elif self.crewed:
                crews.hire_for(state, ship, range(len(ship.crew)))
            crew = listed(member.skills for member in ship.aboard) or "none"
            template = "{seat} buys {ship}: {access} {design}, crew {crew}"
            access = state.on_offer(seat)[design.name]
            book(
                state,
                table,
                seat,
                -state.tpv(ship),
                template,
                ship=ship.name,
                access=access,
                design=design.category,
                crew=crew,
            )

    def describe(self, state: Campaign) -> str:
        return "Buy " + listed(f"{n} × {name}" for name, n in Counter(each.ship_class for each in self.ships).items())


def _why_not_on_offer(state: Campaign, seat: str, name: str) -> Refusal | None:
    if name not in state.classes:
        return Refusal(f"There is no class {quoted(name)}.{did_you_mean(name, state.classes)}", RULE)
    if name not in state.on_offer(seat):
        return Refusal(f"House {state.players[seat].house} can neither build nor hire the {name}.", RULE)
    return None


def _why_not_crewed(state: Campaign, purchase: Purchase) -> Refusal | None:
    if state.phase is not Phase.FOUNDING:
        return (
            Refusal("New crew's skills come from the crew sequence.", "silentdeath.crew") if purchase.skills else None
        )
    design = state.classes[purchase.ship_class]
    if len(purchase.skills) != 2 + design.gunners:
        wanted = f"Piloting, Gunnery and {counted(design.gunners, 'gunner')}"
        return Refusal(
            f"A starting {design.name} needs {2 + design.gunners} skills, not {len(purchase.skills)}: {wanted}.", RULE
        )
    if wrong := [skill for skill in purchase.skills if skill not in STARTING_SKILLS]:
        return Refusal(f"Starting crew have skills of 1 to {STARTING_SKILLS[-1]}, not {wrong[0]}.", RULE)
    return None


class ReturnShip(Order[Campaign]):
    """Take a ship out of a starting fleet again, for what it cost."""

    ship: str

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_pending(state, seat, Phase.FOUNDING) or why_not_own(state, seat, self.ship):
            return refusal
        return why_too_many_limited(state.players[seat], *_tally(state, seat, [state.ships[self.ship].ship_class], -1))

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        ship = state.ships.pop(self.ship)
        _record(state.players[seat], *_tally(state, seat, [ship.ship_class], -1))
        book(state, table, seat, state.tpv(ship), "{seat} returns {ship}", ship=ship.name)

    def describe(self, state: Campaign) -> str:
        return f"Return {state.ships[self.ship].name}"


def starting_fleets(designs: Sequence[ShipClass]) -> Iterator[BuyShips]:
    """Legal starting fleets of these classes: mixed ones that spend most of the points, then bare pairs."""

    def value(design: ShipClass, skill: int) -> int:
        return design.points + skill * (2 + design.gunners)

    def mixed(first: int, skill: int) -> list[ShipClass]:
        fleet, left = [], STARTING_POINTS
        for design in islice(cycle(designs), first, first + 100):
            if value(design, skill) <= min(left, STARTING_POINTS // 3):
                fleet.append(design)
                left -= value(design, skill)
        return fleet

    for skill in (4, 1):
        for fleet in chain(map(mixed, range(len(designs)), repeat(skill)), permutations(designs, 2)):
            values = [value(design, skill) for design in fleet]
            if sum(values) <= STARTING_POINTS and defensible(values, sum(values)):
                yield BuyShips([Purchase(design.name, skills=[skill] * (2 + design.gunners)) for design in fleet])
