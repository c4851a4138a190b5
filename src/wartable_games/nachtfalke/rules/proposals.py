"""Ready orders for a seat that is waited for. None of them can be repeated without end."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from wartable.engine.orders import Order
from wartable.engine.state import ORGANISER
from wartable_games.nachtfalke.rules import abilities, alliances, costs, pilots, prisoners, reports, routes, sides
from wartable_games.nachtfalke.rules.battle_state import Battle, UnitReport
from wartable_games.nachtfalke.rules.battles import free_edges, waiting_in
from wartable_games.nachtfalke.rules.briefing import HideUnits
from wartable_games.nachtfalke.rules.checks import why_no_payment, why_no_room
from wartable_games.nachtfalke.rules.corrections import CorrectPhase
from wartable_games.nachtfalke.rules.movement import Pass, possible_moves
from wartable_games.nachtfalke.rules.opening import ChooseBase
from wartable_games.nachtfalke.rules.retreats import FallBack, cut_off
from wartable_games.nachtfalke.rules.shop import Buy, Sell, open_bases
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.tables import Tables
from wartable_games.nachtfalke.rules.terms import Ability, Damage, Faction, Fate, Kind, Phase
from wartable_games.nachtfalke.rules.turn import Done
from wartable_games.nachtfalke.rules.units import Pilot, Unit
from wartable_games.nachtfalke.rules.workshop import Reload, Repair

Orders = Iterator[Order[Campaign]]

SCRATCHED = UnitReport(Damage.DAMAGED, ballistic=1, missile=0.5, wounds=1)
LOST = UnitReport(Damage.DESTROYED, wounds=2, pilot=Fate.CAPTURED)
ABANDONED = UnitReport(Damage.DESTROYED, pilot=Fate.ESCAPED)
LESSONS = (Ability.TACTICAL_GENIUS, Ability.MARKSMAN, Ability.TOUGHNESS)
GIFT = 50


def proposals(state: Campaign, seat: str) -> Iterable[Order[Campaign]]:
    match state.phase:
        case Phase.MOVEMENT:
            return _movement(state, seat)
        case Phase.MUSTER | Phase.ALLOCATION:
            return [*_shopping(state, seat), *_upkeep(state, seat), *_diplomacy(state, seat), Done()]
        case Phase.COMBAT:
            return _combat(state, seat)
        case Phase.RESOURCES:
            return [Done(), *map(alliances.EndAlliance, state.players[seat].allies)]
        case Phase.BASES:
            return map(ChooseBase, state.nodes)
        case Phase.POSITION:
            return [CorrectPhase(state.turn or 1, "resources")]


def _movement(state: Campaign, seat: str) -> list[Order[Campaign]]:
    plans, moves = state.sealed[seat], possible_moves(state, seat)
    if state.planning:
        busy = {unit for route in plans.routes for unit in (route.unit, route.rider) if unit}
        idle = (move for move in moves if not busy & {move.unit, move.rider})
        return [*(routes.QueueRoute(move.unit, [move.to], move.rider) for move in idle), routes.FinishMoving()]
    return [routes.CancelRoute(plans.routes[0].unit), *moves, Pass()] if plans.routes else [*moves, Pass()]


def _combat(state: Campaign, seat: str) -> Orders:
    for retreat in state.retreats_due:
        if retreat.seat == seat:
            yield from (FallBack(retreat.node, to) for to in state.nodes[retreat.node].routes)
    for battle in state.battles.values():
        if seat in waiting_in(battle):
            yield from decisions_in(state, battle, seat) if battle.stage != "fight" else _fight(state, battle, seat)


def decisions_in(state: Campaign, battle: Battle, seat: str) -> Orders:
    """The orders that settle sides and edges."""
    node = battle.node
    yield from (sides.TakeSide(node, ally) for ally in (*state.players[seat].allies, None))
    yield sides.StandAside(node)
    yield from (sides.OfferTruce(node, other) for other in battle.undecided)
    yield sides.RefuseTruce(node)
    yield from (sides.ChooseEdge(node, edge) for edge in free_edges(battle))


def _fight(state: Campaign, battle: Battle, seat: str) -> Orders:
    node, filing = battle.node, battle.filing
    if filing and seat != ORGANISER:
        yield reports.Confirm(node)
        return
    account = reports.Settle if seat == ORGANISER else reports.Report
    if filing:
        yield account(node, filing.winner, filing.units)
    for side in battle.sides:
        victor = state.fighters_of(battle, side)[0]
        beaten = [unit for unit in state.units_in(battle) if unit.owner not in side.seats]
        yield account(node, victor.owner)
        yield account(node, victor.owner, {victor.id: SCRATCHED, beaten[0].id: LOST})
        yield account(node, victor.owner, {victor.id: SCRATCHED} | {unit.id: ABANDONED for unit in beaten})
    yield account(node)
    if seat != ORGANISER:
        if node not in state.sealed[seat].hidden:
            own = state.fighters_of(battle, battle.side_of(seat))
            yield from (HideUnits(node, {unit.id: "near the centre"}) for unit in own[:2])
        if not cut_off(state, battle, seat):
            yield reports.Withdraw(node)


def _shopping(state: Campaign, seat: str) -> list[Buy]:
    player = state.players[seat]
    treasury, orders = player.treasury, []
    if treasury >= costs.least_price(state.tables, player.faction) and not why_no_room(state, seat):
        for base in open_bases(state, seat):
            orders += [order for order, wp in _stock(state.tables, player.faction, base) if wp <= treasury]
    return orders


@lru_cache(maxsize=256)
def _stock(tables: Tables, faction: Faction, base: str) -> list[tuple[Buy, int]]:
    """With the prices."""
    rows, is_clan = costs.price_list(tables, faction), faction is Faction.CLAN
    return [(Buy(kind, tons, omni=is_clan and kind is Kind.MECH, node=base), wp) for (kind, tons), wp in rows]


def _upkeep(state: Campaign, seat: str) -> list[Order[Campaign]]:
    player, units, sound = state.players[seat], state.units_of(seat), Damage.NONE
    needy = [unit for unit in units if unit.damage is not sound or not unit.pilot or unit.ballistic or unit.missile]
    orders = [order for unit in needy for order in _upkeep_of(state, unit)]
    crews, tables = [unit.pilot for unit in units if unit.pilot] + player.spares, state.tables
    rises = costs.training_costs(tables)
    for pilot in crews:
        if pilot.trained != state.turn and rises[pilot.rating] <= player.treasury:
            orders.append(pilots.Train(pilot.id))
        if pilot.wounds:
            orders.append(pilots.Heal(pilot.id))
    lessons = [ability for ability in LESSONS if tables.abilities[ability].wp <= player.treasury]
    if lessons and crews:
        best = min(crews, key=lambda pilot: tables.ratings[pilot.rating].gunnery)
        orders += [abilities.BuyAbility(best.id, ability) for ability in lessons]
    return orders


def _upkeep_of(state: Campaign, unit: Unit) -> Orders:
    is_damaged = unit.damage is not Damage.NONE
    if is_damaged and unit.kind is Kind.MECH:
        yield Repair(unit.id)
    if is_damaged or not unit.pilot:
        yield Sell(unit.id)
    if unit.ballistic or unit.missile:
        yield Reload(unit.id)
    if not unit.pilot:
        yield from (pilots.Crew(unit.id, spare.id) for spare in state.players[unit.owner].spares)
        yield pilots.Crew(unit.id)


def fair_ransom(state: Campaign, pilot: Pilot) -> int:
    return 10 + state.tables.ratings[pilot.rating].wp // 2


def _diplomacy(state: Campaign, seat: str) -> Orders:
    player, may_ally = state.players[seat], state.turn >= state.tables.first_alliance_turn
    for other, rival in state.players.items():
        if seat in rival.offers:
            yield alliances.AcceptAlliance(other)
            yield alliances.DeclineAlliance(other)
        elif other in player.allies:
            yield alliances.Permit(other)
            if rival.treasury < GIFT <= player.treasury - 2 * GIFT:
                yield alliances.Share(other, GIFT)
        elif may_ally and other != seat and player.approached.get(other) != state.turn:
            yield alliances.OfferAlliance(other)
    for pilot, prisoner in state.prisoners.items():
        if prisoner.captor == seat and prisoner.ransom is None and prisoner.demanded != state.turn:
            barred = why_no_payment(state, prisoner.owner, seat)
            yield prisoners.DemandRansom(pilot, 0 if barred else fair_ransom(state, prisoner.pilot))
            yield prisoners.Execute(pilot)
        elif prisoner.owner == seat and prisoner.ransom is not None:
            yield prisoners.PayRansom(pilot, prisoner.ransom)
            yield prisoners.DeclineRansom(pilot)
