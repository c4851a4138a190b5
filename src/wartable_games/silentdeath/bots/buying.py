"""Buying the ships that are strongest for their price, in a fleet that can always field a defensive force."""

from collections.abc import Iterator
from itertools import combinations_with_replacement

from wartable.bots.bot import Decision, Ideas
from wartable_games.silentdeath.bots.doctrine import Doctrine
from wartable_games.silentdeath.bots.strength import when_new
from wartable_games.silentdeath.rules.catalogue import ShipClass
from wartable_games.silentdeath.rules.crews import Sequence
from wartable_games.silentdeath.rules.ending import Done
from wartable_games.silentdeath.rules.limits import Operation, defensible
from wartable_games.silentdeath.rules.proposals import suggested_fleets
from wartable_games.silentdeath.rules.shipyard import BuyShips, Purchase, ReturnShip
from wartable_games.silentdeath.rules.state import Campaign, Fleet

CLASSES_TRIED = 4  # the best, in pairs, for a starting fleet
FLEETS_TRIED = 3
SAMENESS = 0.01  # taken off a class's appeal for each that the fleet has, as varied sizes fit any limit

Crewed = tuple[ShipClass, list[int]]  # with its skills


def _price(ship: Crewed) -> int:
    return ship[0].points + sum(ship[1])


def _appeal(state: Campaign, doctrine: Doctrine, ship: Crewed) -> float:
    """For each point of its price."""
    return doctrine.liking(ship[0]) * when_new(state, *ship) / _price(ship)


def _fits(state: Campaign, price: int, fleet: int) -> bool:
    """A larger ship could never be part of a defensive force."""
    return 100 * price <= state.tables.percent[Operation.DEFENSIVE] * fleet


def _stays_defensible(state: Campaign, fleet: Fleet, tpv: int, *, can_fly: bool = True) -> bool:
    return defensible(state.tables, [*fleet.ready.values(), *[tpv] * can_fly], fleet.value + tpv)


def _with_best_crews(state: Campaign, seat: str, doctrine: Doctrine, purse: int) -> list[Crewed]:
    """The starting ships that a purse can buy, the best first."""
    ships = []
    for design in map(state.classes.__getitem__, state.on_offer(seat)):
        posts = 2 + design.gunners
        if (skill := min((purse - design.points) // posts, state.tables.best_starting_skill)) > 0:
            ships.append((design, [skill] * posts))
    return sorted(ships, key=lambda ship: -_appeal(state, doctrine, ship))


def _starting_fleets(state: Campaign, seat: str, doctrine: Doctrine) -> Iterator[BuyShips]:
    """Of one class or two, with the best crews that may be bought. The strongest first."""
    purse, offer, fleets = int(state.players[seat].purse), state.on_offer(seat), []
    ships = _with_best_crews(state, seat, doctrine, purse)
    ships = [ship for ship in ships if not offer[ship[0].name].is_limited and _fits(state, _price(ship), purse)]
    for pair in combinations_with_replacement(ships[:CLASSES_TRIED], 2):
        fleet = [*pair] * (purse // sum(map(_price, pair)))
        if defensible(state.tables, map(_price, fleet), sum(map(_price, fleet))):
            fleets.append(
                (sum(_appeal(state, doctrine, ship) * _price(ship) for ship in pair) / sum(map(_price, pair)), fleet)
            )
    for _, fleet in sorted(fleets, key=lambda each: -each[0])[:FLEETS_TRIED]:
        yield BuyShips([Purchase(design.name, skills=skills) for design, skills in fleet])


def found(state: Campaign, seat: str, doctrine: Doctrine) -> Ideas[Campaign]:
    fleet, purse = state.fleet(seat), int(state.players[seat].purse)
    if not fleet.value:
        best = state.tables.best_starting_skill
        for order in _starting_fleets(state, seat, doctrine):
            yield Decision(order, f"Every skill here is {best}: a point of skill adds more in battle than it costs.")
        for order in sorted(suggested_fleets(state, seat), key=lambda order: -order.price(state, seat)):
            yield Decision(order, f"This fleet puts {order.price(state, seat)} of our {purse} points into TPV.")
    for design, skills in _with_best_crews(state, seat, doctrine, purse):
        if _stays_defensible(state, fleet, _price((design, skills))):
            order = BuyShips([Purchase(design.name, skills=skills)])
            yield Decision(order, f"The points that are left stretch to a {design.name}.")
    yield Decision(Done(), "The fleet can field a defensive force, and the points are spent.")
    for ship in sorted(state.ships_of(seat), key=state.tpv, reverse=True):
        yield Decision(ReturnShip(ship.id), f"With {ship.name}, the fleet can't field a defensive force.")


def rescue(state: Campaign, seat: str) -> Ideas[Campaign]:
    """One or two more ships may bring a defensive force within the limits."""
    fleet, designs = state.fleet(seat), sorted(state.on_offer(seat), key=lambda name: state.classes[name].points)
    for names in [[name] for name in designs] + [[name, name] for name in designs]:
        order = BuyShips(list(map(Purchase, names)))
        first, price = BuyShips(order.ships[:1]).price(state, seat), order.price(state, seat)
        added = [first, price - first][: len(names)]
        if defensible(state.tables, [*fleet.ready.values(), *added], fleet.value + price):
            yield Decision(order, "Without this purchase we couldn't field a defensive force, and would be out.")


def _spares_could_fly(state: Campaign, seat: str, design: ShipClass) -> bool:
    """There are enough of them, and no ship of the fleet is waiting for one."""
    spares = state.players[seat].spares
    pilots = sum(spare.is_pilot for spare in spares)
    enough = pilots > 0 and len(spares) - pilots >= design.gunners
    return enough and all(ship.can_fly for ship in state.ships_of(seat))


def _affordable(state: Campaign, seat: str) -> list[Crewed]:
    """With the crews that the sequence would give them."""
    purse = int(state.players[seat].purse)
    designs = [design for name in state.on_offer(seat) if (design := state.classes[name]).points < purse]
    ships = [(design, Sequence.of(state, seat).for_ship(design)) for design in designs]
    return [ship for ship in ships if _price(ship) <= purse]


def _berth(state: Campaign, seat: str, design: ShipClass) -> Ideas[Campaign]:
    if _spares_could_fly(state, seat, design):
        order = BuyShips([Purchase(design.name)], crewed=False)
        yield Decision(order, f"A {design.name} gives our spare crew a berth.")


def reinforcements(state: Campaign, seat: str, doctrine: Doctrine) -> Ideas[Campaign]:
    if not (ships := _affordable(state, seat)):
        return
    fleet, owned = state.fleet(seat), [ship.ship_class for ship in state.ships_of(seat)]
    ships.sort(key=lambda ship: -_appeal(state, doctrine, ship) * (1 - SAMENESS) ** owned.count(ship[0].name))
    for design, skills in ships:
        price = _price((design, skills))
        fits = _fits(state, price, fleet.value + price) or fleet.value < state.tables.starting_points / 2
        if fits and _stays_defensible(state, fleet, price):
            yield from _berth(state, seat, design)
            reason = f"A {design.name} adds {price} TPV, and suits us best of the ships that we can afford."
            yield Decision(BuyShips([Purchase(design.name)]), reason)


def last_purchases(state: Campaign, seat: str) -> Ideas[Campaign]:
    """Only TPV counts now. The cheapest hulls seat the most spares, and the last points go on one without a crew."""
    fleet, purse = state.fleet(seat), state.players[seat].purse
    designs = sorted(map(state.classes.__getitem__, state.on_offer(seat)), key=lambda design: design.points)
    for design in designs:
        if _stays_defensible(state, fleet, design.points):
            yield from _berth(state, seat, design)
    for design, skills in sorted(_affordable(state, seat), key=_price, reverse=True):
        if _stays_defensible(state, fleet, price := _price((design, skills))):
            reason = f"The largest fleet wins tonight, and a {design.name} adds {price} TPV."
            yield Decision(BuyShips([Purchase(design.name)]), reason)
    for design in reversed(designs):
        if design.points <= purse and _stays_defensible(state, fleet, design.points, can_fly=False):
            reason = f"The largest fleet wins tonight, and even an empty {design.name} adds {design.points} TPV."
            yield Decision(BuyShips([Purchase(design.name)], crewed=False), reason)
