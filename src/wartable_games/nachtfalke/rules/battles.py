"""Where battles break out, and who fights on which side from which edge."""

from wartable.engine.refusals import Refusal
from wartable.engine.state import ORGANISER
from wartable.engine.table import BATTLE, Table
from wartable.engine.words import listed
from wartable_games.nachtfalke.rules.battle_state import Battle, Side
from wartable_games.nachtfalke.rules.geography import Edge, bearing, nearest_edge
from wartable_games.nachtfalke.rules.retreats import order_retreat
from wartable_games.nachtfalke.rules.state import Campaign


def open_battle(state: Campaign, table: Table, node: str) -> None:
    """Open a battle, if opposing units stand at the node."""
    leaving = {unit for retreat in state.retreats for unit in retreat.units}
    units = [unit for unit in state.fighters_at(node) if unit.id not in leaving]
    seats = sorted(dict.fromkeys(unit.owner for unit in units), key=lambda seat: seat != state.nodes[node].owner)
    if not state.opposed(seats):
        return
    battle = state.battles[node] = Battle(node, [unit.id for unit in units], [Side([seat]) for seat in seats])
    battle.undecided = [
        seat
        for place, seat in enumerate(seats)
        if is_torn(state, battle, seat) or any(state.allied(seat, earlier) for earlier in seats[:place])
    ]
    table.say("{seats} meet at {node}.", seats=listed(seats), node=node)


def close_battle(state: Campaign, node: str) -> None:
    state.battles.pop(node, None)
    forget_hidden_units(state, node)


def call_off(state: Campaign, table: Table, node: str) -> None:
    table.say("There is no battle at {node} after all.", node=node)
    close_battle(state, node)


def forget_hidden_units(state: Campaign, node: str) -> None:
    for plans in state.sealed.values():
        plans.hidden.pop(node, None)
        plans.hideouts.pop(node, None)


def is_torn(state: Campaign, battle: Battle, seat: str) -> bool:
    """Is the player allied to two who oppose each other here?"""
    return state.opposed([other for other in battle.seats if state.allied(seat, other)])


def leave_side(battle: Battle, seat: str) -> None:
    battle.side_of(seat).seats.remove(seat)
    battle.sides = [side for side in battle.sides if side.seats]


def leave_battle(state: Campaign, battle: Battle, seat: str) -> None:
    leave_side(battle, seat)
    battle.units = [unit for unit in battle.units if state.units[unit].owner != seat]


def is_contested(state: Campaign, battle: Battle) -> bool:
    return any(
        state.enemies(seat, other) and other not in side.seats
        for side in battle.sides
        for seat in side.seats
        for other in battle.seats
    )


def withdraw(state: Campaign, battle: Battle, seat: str, *, pays_fare: bool) -> None:
    side = battle.side_of(seat)
    others = [other for other in battle.seats if other not in side.seats]
    captor = next((other for other in others if state.enemies(seat, other)), others[0])
    order_retreat(state, battle, seat, [u for u in battle.units if state.units[u].owner == seat], captor, pays_fare)
    leave_battle(state, battle, seat)


def prepare(state: Campaign, table: Table, battle: Battle) -> None:
    """Take a battle through its stages, as far as it goes without a decision."""
    if battle.stage == "sides":
        battle.undecided = [seat for seat in battle.undecided if set(state.players[seat].allies) & set(battle.seats)]
        if battle.undecided:
            return
        battle.stage, battle.undecided = "truce", battle.seats
    if battle.stage == "truce" and not _truce_talks_go_on(state, battle):
        battle.stage, battle.undecided, battle.truce_offers = "edges", [], []
        _rank_sides(state, battle)
        _turn_away_latecomers(state, table, battle)
        _assign_edges(state, battle)
    if battle.stage not in ("fight", "away") and not is_contested(state, battle):
        call_off(state, table, battle.node)
    elif battle.stage == "edges" and all(side.edge for side in battle.sides[1:]):
        battle.stage = "fight"
        attackers = listed(f"{listed(side.seats, '+')} from the {side.edge}" for side in battle.sides[1:])
        defender = listed(battle.sides[0].seats, "+")
        template = "Battle of {node}: {defender} defending, against {attackers}."
        table.record(BATTLE, template, node=battle.node, defender=defender, attackers=attackers)


def _truce_talks_go_on(state: Campaign, battle: Battle) -> bool:
    willing = [side for side in battle.sides if set(side.seats) <= set(battle.undecided)]
    return len(battle.sides) > state.tables.sides_limit and len(willing) > 1


def _rank_sides(state: Campaign, battle: Battle) -> None:
    """The node's controller first, then by arrival."""
    owner = state.nodes[battle.node].owner
    battle.sides.sort(key=lambda side: (owner not in side.seats, state.fighters_of(battle, side)[0].arrived))


def _turn_away_latecomers(state: Campaign, table: Table, battle: Battle) -> None:
    for side in reversed(battle.sides[state.tables.sides_limit :]):
        for seat in list(side.seats):
            table.say("{seat} came too late for a place at {node}.", seat=seat, node=battle.node)
            withdraw(state, battle, seat, pays_fare=False)


def free_edges(battle: Battle) -> list[Edge]:
    return [edge for edge in Edge if all(side.edge is not edge for side in battle.sides)]


def _assign_edges(state: Campaign, battle: Battle) -> None:
    place = state.nodes[battle.node].place
    arrivals = [unit for unit in state.units_in(battle) if unit.moves and unit.came_from]
    for unit in arrivals:
        side = battle.side_of(unit.owner)
        if side is not battle.sides[0] and not side.edge and unit.came_from:
            side.edge = nearest_edge(bearing(place, state.nodes[unit.came_from].place), free_edges(battle))


def regroup(state: Campaign, battle: Battle) -> None:
    """After a withdrawal, the battle may have another defender."""
    _rank_sides(state, battle)
    battle.sides[0].edge = None
    battle.stage, battle.agreed, battle.delegated = "edges", [], []
    _assign_edges(state, battle)


def waiting_in(battle: Battle) -> list[str]:
    if battle.stage == "away":
        return []
    if battle.stage == "sides":
        return battle.undecided
    if battle.stage == "truce":
        asking, asked = ({offer[end] for offer in battle.truce_offers} for end in (0, 1))
        return [seat for seat in battle.undecided if seat in asked or seat not in asking]
    if battle.stage == "edges":
        return [seat for side in battle.sides[1:] if not side.edge for seat in side.seats]
    if filing := battle.filing:
        return [ORGANISER] if filing.disputed_by else filing.unconfirmed
    return [seat for seat in battle.seats if seat not in battle.agreed]


_STAGES = {
    "sides": "allies are choosing their sides",
    "truce": "there are too many sides",
    "edges": "an attacker has yet to choose a home edge",
    "fight": "the sides and edges are settled",
    "away": "the battle is being fought on the phones",
}


def why_not_at(state: Campaign, seat: str, node: str, stage: str) -> Refusal | None:
    battle = state.battles.get(node)
    if not battle:
        return Refusal(f"There is no battle at {node[:80]}.", "nachtfalke.combat")
    if seat != ORGANISER and seat not in battle.seats:
        return Refusal(f"You have no part in the battle of {node}.", "nachtfalke.combat")
    if battle.stage != stage and (seat, battle.stage) != (ORGANISER, "away"):
        return Refusal(f"Not now: at {node}, {_STAGES[battle.stage]}.", "nachtfalke.combat")
    return None
