"""Spending points: first on what wins battles, then on TPV, and always on a fleet that can field a defensive force."""

from itertools import combinations_with_replacement

from wartable.bots.bot import Decision, Ideas
from wartable_games.silentdeath.bots.strength import when_new
from wartable_games.silentdeath.rules import crews, dockyard, improvement, magazines
from wartable_games.silentdeath.rules.catalogue import ShipClass
from wartable_games.silentdeath.rules.ending import Done
from wartable_games.silentdeath.rules.limits import defensible
from wartable_games.silentdeath.rules.proposals import suggested_fleets
from wartable_games.silentdeath.rules.shipyard import BuyShips, Purchase, ReturnShip
from wartable_games.silentdeath.rules.state import Campaign, Fleet, Ship

FLEETS_TRIED = 3
SKILL_IN_BATTLE = 3  # points: about what one of skill adds to a fighter's strength
LARGEST_SHARE = 0.2  # of the fleet, in one ship: a larger one seldom fits a defensive force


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


def _skilled_fleets(state: Campaign, seat: str) -> list[BuyShips]:
    """Of one class or two, with the best crews that may be bought. The strongest first."""
    skill, purse, offer = state.tables.best_starting_skill, int(state.players[seat].purse), state.on_offer(seat)
    designs = [state.classes[name] for name in offer if not offer[name].is_limited]
    prices = {design: design.points + skill * (2 + design.gunners) for design in designs}
    affordable = [design for design in designs if prices[design] <= LARGEST_SHARE * purse]
    fleets = []
    for pair in combinations_with_replacement(affordable, 2):
        fleet = [*pair] * (purse // sum(prices[design] for design in pair))
        values = [prices[design] for design in fleet]
        if defensible(state.tables, values, sum(values)):
            fleets.append(fleet)
    fleets.sort(key=lambda fleet: -sum(when_new(design, skill, skill) for design in fleet))
    return [
        BuyShips([Purchase(design.name, skills=[skill] * (2 + design.gunners)) for design in fleet])
        for fleet in fleets[:FLEETS_TRIED]
    ]


def found(state: Campaign, seat: str) -> Ideas[Campaign]:
    fleet, purse = state.fleet(seat), int(state.players[seat].purse)
    if not fleet.value:
        best = state.tables.best_starting_skill
        for order in _skilled_fleets(state, seat):
            yield Decision(order, f"Every skill here is {best}: a point of skill adds more in battle than it costs.")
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
    if not is_last:
        yield from _upkeep(state, seat)
    yield from _purchases(state, seat, is_last)
    yield Decision(Done(), "No ship that we can afford would improve the fleet.")
    yield Decision(Done(accept_elimination=True), "Nothing that we can afford would give us a defensive force.")


def _upkeep(state: Campaign, seat: str) -> Ideas[Campaign]:
    """It restores more strength than the same points would buy in new ships."""
    yield Decision(dockyard.Refit(), "Whole ships with full magazines win more battles than the same points in hulls.")
    ships = sorted(state.ships_of(seat), key=state.tpv, reverse=True)
    for ship in ships:
        yield Decision(magazines.Reload(ship.id), f"{ship.name} needs its ammunition more than we need another hull.")
    for ship in ships:
        yield Decision(
            dockyard.Repair(ship.id), f"{ship.name} can be repaired only now, after a battle that it fought."
        )


def _crew(state: Campaign, ship: Ship) -> Ideas[Campaign]:
    if all(ship.crew):
        return
    for spare in sorted(state.players[ship.owner].spares, key=lambda spare: -spare.piloting - spare.gunnery):
        yield Decision(crews.Transfer(spare.id, ship.id), f"{spare.name} adds to our TPV only aboard a ship.")
    yield Decision(crews.Hire(ship.id), f"{ship.name} can't fly with an empty seat.")


def _promotions(state: Campaign, seat: str) -> Ideas[Campaign]:
    """A point of skill is a point of TPV, and while there are battles to come it is worth more."""
    worth = 1 if state.number == state.options.session_limit else SKILL_IN_BATTLE
    if state.tables.improvement > min(int(state.players[seat].purse), worth):
        return
    for member in state.crew_of(seat):
        if member.may_improve:
            yield Decision(
                improvement.Improve(member.id), "A point of skill is a point of TPV, and tells in every battle."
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
