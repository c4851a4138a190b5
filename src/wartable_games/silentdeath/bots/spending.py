"""Turning points into TPV, while keeping a fleet that can field a defensive force."""

from wartable.bots.bot import Decision, Ideas
from wartable_games.silentdeath.rules import crews, dockyard, improvement, magazines
from wartable_games.silentdeath.rules.catalogue import ShipClass
from wartable_games.silentdeath.rules.ending import Done
from wartable_games.silentdeath.rules.limits import defensible
from wartable_games.silentdeath.rules.proposals import suggested_fleets
from wartable_games.silentdeath.rules.shipyard import BuyShips, Purchase, ReturnShip
from wartable_games.silentdeath.rules.state import Campaign, Fleet, Ship

LARGEST_SHARE = 0.2  # of the fleet, in one ship: a larger one seldom fits a defensive force
BADLY_DAMAGED = 0.25  # of its boxes


def _stays_defensible(state: Campaign, fleet: Fleet, tpv: int) -> bool:
    return defensible(state.tables, [*fleet.ready.values(), tpv], fleet.value + tpv)


def _running_cost(state: Campaign, design: ShipClass) -> float:
    """Of reloading and repairing it in full, for each point of its price."""
    reloads = float(sum(load.price(state.tables.reloads) for load in design.ammunition))
    repairs = max(design.boxes - state.tables.repairs.boxes_per_damage_control * design.damage_control, 0)
    return (reloads + repairs * state.tables.repairs.points_per_box / 2) / design.points


def _best_designs(state: Campaign, seat: str) -> list[ShipClass]:
    """The cheapest to run first. A class that the fleet is full of ranks lower, as varied sizes fit any limit."""
    owned = [ship.ship_class for ship in state.ships_of(seat)]
    designs = [state.classes[name] for name in state.on_offer(seat)]
    return sorted(designs, key=lambda design: _running_cost(state, design) + owned.count(design.name) / 20)


def found(state: Campaign, seat: str) -> Ideas[Campaign]:
    fleet, purse = state.fleet(seat), int(state.players[seat].purse)
    if not fleet.value:
        for order in sorted(suggested_fleets(state, seat), key=lambda order: -order.price(state, seat)):
            yield Decision(order, f"This fleet puts {order.price(state, seat)} of our {purse} points into TPV.")
    for design in _best_designs(state, seat):
        posts = 2 + design.gunners
        skill = min((purse - design.points) // posts, state.tables.best_starting_skill)
        if skill > 0 and _stays_defensible(state, fleet, design.points + skill * posts):
            order = BuyShips([Purchase(design.name, skills=[skill] * posts)])
            yield Decision(order, f"The points that are left stretch to a {design.name}.")
    yield Decision(Done(), "The fleet can field a defensive force, and the points are spent.")
    for ship in sorted(state.ships_of(seat), key=state.tpv, reverse=True):
        yield Decision(ReturnShip(ship.id), f"With {ship.name}, the fleet can't field a defensive force.")


def refit(state: Campaign, seat: str) -> Ideas[Campaign]:
    ships, is_last = state.ships_of(seat), state.number == state.options.session_limit
    for ship in ships:
        yield from _crew(state, ship)
    yield from _promotions(state, seat)
    if not state.can_defend(seat):
        yield from _rescue(state, seat)
    for ship in () if is_last else ships:
        if not all(ship.ammunition.values()):
            yield Decision(magazines.Reload(ship.id), f"{ship.name} fights worse with an empty magazine.")
        if ship.damage >= BADLY_DAMAGED * state.design(ship).boxes:
            yield Decision(dockyard.Repair(ship.id), f"{ship.name} would be easy to finish off, and is cheap to mend.")
    yield from _purchases(state, seat, is_last)
    yield Decision(Done(), "No ship that we can afford would improve the fleet.")
    yield Decision(Done(accept_elimination=True), "Nothing that we can afford would give us a defensive force.")


def _crew(state: Campaign, ship: Ship) -> Ideas[Campaign]:
    if all(ship.crew):
        return
    for spare in sorted(state.players[ship.owner].spares, key=lambda spare: -spare.piloting - spare.gunnery):
        yield Decision(crews.Transfer(spare.id, ship.id), f"{spare.name} adds to our TPV only aboard a ship.")
    yield Decision(crews.Hire(ship.id), f"{ship.name} can't fly with an empty seat.")


def _promotions(state: Campaign, seat: str) -> Ideas[Campaign]:
    """A point of skill is a point of TPV, so it is worth any price up to that."""
    if state.tables.improvement > min(int(state.players[seat].purse), 1):
        return
    for member in state.crew_of(seat):
        if member.may_improve:
            yield Decision(
                improvement.Improve(member.id), "A point of skill is a point of TPV, with nothing to reload."
            )
        elif member.may_roll:
            piloting = 0 < member.piloting < member.gunnery
            roll = improvement.RollToImprove(member.id, "piloting" if piloting else "gunnery")
            yield Decision(roll, f"The roll is free, and {member.name}'s lowest skill is the likeliest to rise.")


def _rescue(state: Campaign, seat: str) -> Ideas[Campaign]:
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


def _purchases(state: Campaign, seat: str, is_last: bool) -> Ideas[Campaign]:
    fleet, player = state.fleet(seat), state.players[seat]
    for design in _best_designs(state, seat):
        order = BuyShips([Purchase(design.name)])
        price = order.price(state, seat)
        if price > player.purse or not _stays_defensible(state, fleet, price):
            continue
        if _spares_could_fly(state, seat, design):
            yield Decision(BuyShips(order.ships, crewed=False), f"A {design.name} gives our spare crew a berth.")
        elif is_last:
            yield Decision(order, f"The largest fleet wins tonight, and a {design.name} adds {price} TPV.")
        elif price <= LARGEST_SHARE * (fleet.value + price) or fleet.value < state.tables.starting_points / 2:
            yield Decision(order, f"A {design.name} adds {price} TPV, and is cheap to keep flying.")
