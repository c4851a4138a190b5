"""Allocation: put right what is broken, then buy what the front is short of."""

from wartable.bots.bot import Decision, Ideas
from wartable_games.nachtfalke.bots.front import Front, turns_left
from wartable_games.nachtfalke.bots.shopping import buy
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.rules import costs
from wartable_games.nachtfalke.rules.pilots import Crew, Heal, Train
from wartable_games.nachtfalke.rules.shop import Sell
from wartable_games.nachtfalke.rules.terms import Damage, Kind
from wartable_games.nachtfalke.rules.turn import Done
from wartable_games.nachtfalke.rules.units import Unit
from wartable_games.nachtfalke.rules.workshop import Reload, Repair, why_no_workshop

FARES_A_UNIT, POOR_ROLL = 12, 8  # the WP that a unit needs for a turn's marching; a resource roll to count on
LOW_ON_AMMUNITION = {"mechops": 2, "battletech": 0.25}  # tons spent; only on a record sheet do the guns run dry
USE_LOST = {Damage.DAMAGED: 0.4, Damage.CRIPPLED: 0.7}


def allocate(state: LinkedCampaign, seat: str) -> Ideas[LinkedCampaign]:
    if turns_left(state) <= 0:
        yield Decision(Done(), "This is the last turn, so nothing that we buy could take a node.")
    units, tables = state.units_of(seat), state.tables
    income = state.taxes(seat) + POOR_ROLL * tables.wp_per_resource_pip * bool(state.bases_of(seat))
    reserve = max(FARES_A_UNIT * len(state.force(seat)) - income, 0)
    budget = state.players[seat].treasury - reserve
    for unit in units:
        yield from _put_right(state, unit, budget)
    if state.force_size(seat) > tables.force_limit:
        for unit in sorted((unit for unit in units if not unit.wrecked), key=lambda unit: unit.price):
            yield Decision(Sell(unit.id), f"Salvage has taken us past the limit, and {unit.name} is the least loss.")
    yield from buy(Front(state, seat), budget)
    for unit in sorted(state.force(seat), key=lambda unit: -unit.price):
        yield from _improve(state, unit, budget)
    kept = "the rest is needed for marching" if budget <= 0 < reserve else "the rest is saved for a better unit"
    yield Decision(Done(), f"We have bought what is worth its price, and {kept}.")


def _put_right(state: LinkedCampaign, unit: Unit, budget: int) -> Ideas[LinkedCampaign]:
    repair, seat = Repair(unit.id), unit.owner
    if unit.kind is Kind.MECH and unit.damage is not Damage.NONE:
        wp = repair.cost(state)
        share = 1 if unit.wrecked else USE_LOST[unit.damage]
        invested = unit.price + (state.tables.ratings[unit.pilot.rating].wp if unit.pilot else 0)
        if wp <= min(budget, share * invested):
            yield Decision(repair, f"Repairing {unit.name} for {wp} WP is cheaper than replacing it.")
        if unit.wrecked and (wp > invested or why_no_workshop(state, seat) or turns_left(state) == 1):
            yield Decision(Sell(unit.id), f"{unit.name} is a wreck that isn't worth repairing.")
    if not unit.pilot and not unit.wrecked:
        for spare in sorted(state.players[seat].spares, key=lambda pilot: (pilot.skills.gunnery, pilot.wounds)):
            yield Decision(Crew(unit.id, spare.id), f"{spare.name} is the best spare pilot for {unit.name}.")
        yield Decision(Crew(unit.id), f"Even a free recruit makes {unit.name} fit to take nodes.")
    if (pilot := unit.pilot) and 2 * pilot.wounds >= state.tables.lethal_wounds:
        heal = Heal(pilot.id)
        if heal.cost(state) <= min(budget, state.tables.ratings[pilot.rating].wp):
            yield Decision(heal, f"Another bad wound would kill {pilot.name}.")
    is_low = max(unit.ballistic, unit.missile) >= LOW_ON_AMMUNITION[state.options.battles]
    if unit.can_fight and is_low and Reload(unit.id).cost(state) <= budget:
        yield Decision(Reload(unit.id), f"{unit.name} is low on ammunition.")


def _improve(state: LinkedCampaign, unit: Unit, budget: int) -> Ideas[LinkedCampaign]:
    """Once the force is at its limit, any training is better than none."""
    assert unit.pilot
    wp = costs.training_costs(state.tables)[unit.pilot.rating]
    full = state.force_size(unit.owner) >= state.tables.force_limit
    if wp <= budget and (full or wp <= unit.price):
        yield Decision(Train(unit.pilot.id), f"For {wp} WP, {unit.name} will hit more often and be hit less.")
