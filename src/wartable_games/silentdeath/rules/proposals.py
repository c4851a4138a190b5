"""Ready orders for a seat that is waited for. None of them can be repeated without end."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import islice

from wartable.engine.dice import RandomSource
from wartable.engine.orders import Order
from wartable_games.silentdeath.rules import battle, crews, dockyard, improvement
from wartable_games.silentdeath.rules.catalogue import ShipClass
from wartable_games.silentdeath.rules.confirmation import ConfirmReports
from wartable_games.silentdeath.rules.corrections import CorrectSession
from wartable_games.silentdeath.rules.ending import Done
from wartable_games.silentdeath.rules.fight.agreeing import AgreeToFight, would_fly
from wartable_games.silentdeath.rules.limits import Limits
from wartable_games.silentdeath.rules.opening import ChooseHouse, free_houses
from wartable_games.silentdeath.rules.operations import ChooseOperation, CommitShips, force_of, own_limits, suggest
from wartable_games.silentdeath.rules.reckoning import SharePrizes
from wartable_games.silentdeath.rules.reports import ReportShips
from wartable_games.silentdeath.rules.shipyard import BuyShips, Purchase, ReturnShip, starting_fleets
from wartable_games.silentdeath.rules.sides import OPERATIONS, Attend, is_a_repeat
from wartable_games.silentdeath.rules.state import Campaign, Crew, Phase, Ship, ShipReport
from wartable_games.silentdeath.rules.tables import Tables

Orders = Iterator[Order[Campaign]]

READY_FLEETS = 6


def proposals(state: Campaign, seat: str) -> Iterable[Order[Campaign]]:
    return _BY_PHASE[state.phase](state, seat)


def _position(state: Campaign, seat: str) -> list[CorrectSession]:
    return [CorrectSession(1)]


def _houses(state: Campaign, seat: str) -> Orders:
    return map(ChooseHouse, free_houses(state))


@lru_cache(maxsize=64)
def _ready_fleets(tables: Tables, designs: tuple[ShipClass, ...]) -> tuple[BuyShips, ...]:
    return tuple(islice(starting_fleets(tables, designs), READY_FLEETS))


def suggested_fleets(state: Campaign, seat: str) -> tuple[BuyShips, ...]:
    offer = state.on_offer(seat)
    designs = tuple(each for name, each in state.classes.items() if name in offer and not offer[name].is_limited)
    return _ready_fleets(state.tables, designs)


def _founding(state: Campaign, seat: str) -> Orders:
    if state.can_defend(seat):
        yield Done()
    elif ships := state.ships_of(seat):
        yield from (ReturnShip(ship.id) for ship in ships)
    else:
        yield from suggested_fleets(state, seat)[:4]


def _attendance(state: Campaign, seat: str) -> list[Attend]:
    return [Attend(), Attend(False)] if len(state.session.present) >= 2 else [Attend()]


def _operations(state: Campaign, seat: str) -> list[ChooseOperation]:
    return [ChooseOperation(each) for each in OPERATIONS if not is_a_repeat(state, seat, each)]


def _forces(state: Campaign, seat: str) -> Orders:
    """The largest, a middling and the smallest; and if those are all one, another of other ships."""
    within = own_limits(state, seat)
    forces = dict.fromkeys(tuple(force_of(state, seat, within, aim)) for aim in aims(within))
    for spared in next(iter(forces)) if len(forces) == 1 else ():
        if other := suggest(state, seat, without=spared):
            forces[tuple(other)] = None
    return map(CommitShips, map(list, forces))


def aims(within: Limits) -> tuple[int, int, int]:
    totals = within.totals
    return totals.stop, (totals.start + totals.stop) // 2, totals.start


def any_force(state: Campaign, seat: str, random_source: RandomSource) -> CommitShips:
    """One of `_forces`, without the search for the others."""
    within = own_limits(state, seat)
    return CommitShips(force_of(state, seat, within, aims(within)[int(3 * random_source())]))


def _battle(state: Campaign, seat: str) -> Orders:
    """Once a person has agreed to fight in the referee, the choice is between that and playing on."""
    yield battle.EndTurn(state.session.turn)
    yield AgreeToFight()
    if {*would_fly(state)} - {*state.bot_seats}:
        return
    for ship in battle.on_map(state, seat)[:1]:
        yield from (battle.Mark(ship.id, "left"), battle.Mark(ship.id, "destroyed"))
    yield battle.StopTheClock()


def _captures(state: Campaign, seat: str) -> Orders:
    night = state.session
    assert night.reckoning
    return map(SharePrizes, [*night.shares.values(), dict.fromkeys(night.reckoning.prizes, seat), {}])


def _scarred(state: Campaign, ship: Ship) -> ShipReport:
    spent = {name: (count + 1) // 2 for name, count in ship.ammunition.items()}
    return ShipReport(damage=state.boxes_left(ship) * 2 // 3, spent=spent)


def _reports(state: Campaign, seat: str) -> Orders:
    if seat in state.session.reporters or seat not in state.players:
        yield ConfirmReports()
        return
    ships = battle.on_map(state, seat)
    yield ReportShips()
    if ships:
        scarred, first = {ship.id: _scarred(state, ship) for ship in ships}, ships[0]
        yield ReportShips(scarred)
        yield ReportShips({ship.id: ShipReport("left") for ship in ships})
        yield ReportShips(scarred | {first.id: ShipReport("destroyed", crew={first.aboard[0].id: "ejected"})})
        yield ReportShips(scarred | {first.id: ShipReport(drive=0)})


def _repairs(state: Campaign, ship: Ship, fleet: list[Ship]) -> list[Order[Campaign]]:
    orders: list[Order[Campaign]] = [dockyard.Repair(ship.id)]
    for donor in fleet:
        if donor.damage >= ship.damage and donor.ship_class == ship.ship_class and donor is not ship:
            parts = state.boxes_left(donor) // state.tables.repairs.donor_boxes_per_box
            orders.append(dockyard.Cannibalize(donor.id, ship.id, min(ship.damage, parts) or 1))
    return orders


def _upkeep(state: Campaign, seat: str) -> list[Order[Campaign]]:
    ships, spares = state.ships_of(seat), state.players[seat].spares
    orders: list[Order[Campaign]] = [dockyard.Refit()]
    survivors: list[Crew | None] = [*spares]
    for ship in ships:
        if ship.fought:
            survivors += ship.crew
            if ship.damage and not ship.hulk:
                orders += _repairs(state, ship, ships)
        if not all(ship.crew):
            orders += [*(crews.Transfer(spare.id, ship.id) for spare in spares), crews.Hire(ship.id)]
    for member in survivors:
        if member and member.may_improve:
            orders.append(improvement.Improve(member.id))
        elif member and member.may_roll:
            orders.append(improvement.RollToImprove(member.id, "piloting" if member.piloting else "gunnery"))
    return orders


def _done(state: Campaign, seat: str) -> Done:
    return Done(accept_elimination=not state.can_defend(seat))


def _afterwards(state: Campaign, seat: str) -> list[Order[Campaign]]:
    return [*_upkeep(state, seat), *(BuyShips([Purchase(name)]) for name in state.on_offer(seat)), _done(state, seat)]


def any_purchase(state: Campaign, seat: str, random_source: RandomSource) -> Order[Campaign]:
    """One of `_afterwards`. A class's name stands for its purchase, and the place after the last for stopping."""
    pool: list[Order[Campaign] | str] = [*_upkeep(state, seat), *state.on_offer(seat)]
    purse = int(state.players[seat].purse)
    while (place := int(random_source() * (len(pool) + 1))) < len(pool):
        order = pool.pop(place)
        if isinstance(order, str):
            if state.classes[order].points >= purse:
                continue
            order = BuyShips([Purchase(order)])
        if not order.why_not(state, seat):
            return order
    return _done(state, seat)


_BY_PHASE: dict[Phase, Callable[[Campaign, str], Iterable[Order[Campaign]]]] = {
    Phase.POSITION: _position,
    Phase.HOUSES: _houses,
    Phase.FOUNDING: _founding,
    Phase.ATTENDANCE: _attendance,
    Phase.OPERATIONS: _operations,
    Phase.FORCES: _forces,
    Phase.BATTLE: _battle,
    Phase.REPORTS: _reports,
    Phase.CAPTURES: _captures,
    Phase.AFTERWARDS: _afterwards,
}
