"""Ready orders for a seat that is waited for. None of them can be repeated without end."""

from collections.abc import Iterator
from itertools import islice

from wartable.engine.orders import Order
from wartable.rulesets.silentdeath import battle, crews, dockyard
from wartable.rulesets.silentdeath.ending import Done
from wartable.rulesets.silentdeath.limits import Operation
from wartable.rulesets.silentdeath.operations import ChooseOperation, CommitShips, own_limits, suggest
from wartable.rulesets.silentdeath.reckoning import SharePrizes
from wartable.rulesets.silentdeath.reports import ReportShips
from wartable.rulesets.silentdeath.setup import ChooseHouse, free_houses
from wartable.rulesets.silentdeath.shipyard import BuyShips, Purchase, ReturnShip, starting_fleets
from wartable.rulesets.silentdeath.sides import Attend
from wartable.rulesets.silentdeath.state import Campaign, Phase, Ship, ShipReport

Orders = Iterator[Order[Campaign]]


def proposals(state: Campaign, seat: str) -> Orders:
    night = state.session
    match state.phase:
        case Phase.HOUSES:
            yield from map(ChooseHouse, free_houses(state))
        case Phase.FOUNDING:
            yield from _founding(state, seat)
        case Phase.ATTENDANCE:
            yield Attend()
            if len(night.present) >= 2:
                yield Attend(False)
        case Phase.OPERATIONS:
            yield from map(ChooseOperation, Operation)
        case Phase.FORCES:
            yield from map(CommitShips, map(list, _forces(state, seat)))
        case Phase.BATTLE:
            yield battle.EndTurn(night.turn)
            for ship in battle.on_map(state, seat)[:1]:
                yield from (battle.Mark(ship.id, "left"), battle.Mark(ship.id, "destroyed"))
            yield battle.StopTheClock()
        case Phase.REPORTS:
            yield from _reports(state, seat)
        case Phase.CAPTURES:
            assert night.reckoning
            yield from map(SharePrizes, [*night.shares.values(), dict.fromkeys(night.reckoning.prizes, seat), {}])
        case Phase.AFTERWARDS:
            yield from _afterwards(state, seat)


def suggested_fleets(state: Campaign, seat: str) -> Iterator[BuyShips]:
    offer = state.on_offer(seat)
    return starting_fleets(
        [each for name, each in state.classes.items() if name in offer and not offer[name].is_limited]
    )


def _founding(state: Campaign, seat: str) -> Orders:
    if state.can_defend(seat):
        yield Done()
    elif ships := state.ships_of(seat):
        yield from (ReturnShip(ship.id) for ship in ships)
    else:
        yield from islice(suggested_fleets(state, seat), 4)


def _forces(state: Campaign, seat: str) -> dict[tuple[str, ...], None]:
    """The largest, a middling and the smallest; and if those are all one, another of other ships."""
    totals = own_limits(state, seat).totals
    aims = (totals.stop, (totals.start + totals.stop) // 2, totals.start)
    forces = dict.fromkeys(tuple(suggest(state, seat, aim)) for aim in aims)
    for spared in next(iter(forces)) if len(forces) < 2 else ():
        forces |= {tuple(other): None} if (other := suggest(state, seat, without=spared)) else {}
    return forces


def _scarred(state: Campaign, ship: Ship) -> ShipReport:
    spent = {name: (count + 1) // 2 for name, count in ship.ammunition.items()}
    return ShipReport(damage=state.boxes_left(ship) * 2 // 3, spent=spent)


def _reports(state: Campaign, seat: str) -> Orders:
    ships = battle.on_map(state, seat)
    yield ReportShips()
    if ships:
        scarred, first = {ship.id: _scarred(state, ship) for ship in ships}, ships[0]
        yield ReportShips(scarred)
        yield ReportShips({ship.id: ShipReport("left") for ship in ships})
        yield ReportShips(scarred | {first.id: ShipReport("destroyed", crew={first.aboard[0].id: "ejected"})})
        yield ReportShips(scarred | {first.id: ShipReport(drive=0)})


def _afterwards(state: Campaign, seat: str) -> Orders:
    ships, player = state.ships_of(seat), state.players[seat]
    yield dockyard.Refit()
    for ship in ships:
        if ship.damage and ship.fought:
            yield dockyard.Repair(ship.id)
            donors = (each for each in ships if each.ship_class == ship.ship_class and each.damage >= ship.damage)
            yield from (
                dockyard.Cannibalize(each.id, ship.id, min(ship.damage, state.boxes_left(each) // 2) or 1)
                for each in donors
            )
        if not ship.hulk and not all(ship.crew):
            yield from (crews.Transfer(spare.id, ship.id) for spare in player.spares)
            yield crews.Hire(ship.id)
    for member in state.crew_of(seat):
        if member.may_improve:
            yield crews.Improve(member.id)
        elif member.may_roll:
            yield crews.RollToImprove(member.id, "piloting" if member.is_pilot else "gunnery")
    yield from (BuyShips([Purchase(name)]) for name in state.on_offer(seat))
    yield Done(accept_elimination=not state.can_defend(seat))
