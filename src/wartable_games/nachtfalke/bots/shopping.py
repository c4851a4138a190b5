"""Which unit to buy. Nodes win the campaign, so pace counts for more than might."""

from math import pow

from msgspec.structs import replace

from wartable.bots.bot import Decision, Ideas
from wartable_games.nachtfalke.bots.front import Front
from wartable_games.nachtfalke.bots.strength import Fighter, card_fighter, might, sheet_fighter
from wartable_games.nachtfalke.bridges.battletech import designs
from wartable_games.nachtfalke.bridges.battletech.shipped import orders_in_row
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.rules import costs
from wartable_games.nachtfalke.rules.checks import why_not_sold
from wartable_games.nachtfalke.rules.shop import Buy, Sell, open_bases
from wartable_games.nachtfalke.rules.terms import Kind, Rating, Tech

MOVES_TO_THE_FRONT = 8  # that a new unit will have to pay for
MIGHT, PACE = 0.25, 0.5  # how much each counts, as powers
NEARLY_AS_GOOD = 0.8  # anything worse is a waste of a place in the force


def _on_sale(front: Front, base: str) -> list[Buy]:
    """With each rating of pilot. In Mech Operations a class has one card, so only its cheapest is worth a look."""
    state, faction = front.state, front.state.players[front.seat].faction
    cheapest: dict[str, tuple[Kind, int | None]] = {}
    for design, _ in sorted(costs.price_list(state.tables, faction), key=lambda row: row[1]):
        if not why_not_sold(state, front.seat, *design):
            row = costs.class_name(*design) if state.options.battles == "mechops" else costs.design_name(*design)
            cheapest.setdefault(row, design)
    return [Buy(*design, rating=rating, node=base) for design in cheapest.values() for rating in Rating]


def _with_a_design(state: LinkedCampaign, seat: str, order: Buy) -> Buy:
    """The shipped designs of a price cost the same, so it takes them in turn."""
    player = state.players[seat]
    on_sale = [each for each in orders_in_row(order.kind, order.tons) if not each.why_not_design(state, player.faction)]
    return replace(on_sale[player.units_built % len(on_sale)], rating=order.rating, node=order.node)


def _new_fighter(state: LinkedCampaign, seat: str, order: Buy) -> Fighter:
    skills = state.tables.ratings[order.rating]
    if state.options.battles == "mechops":
        return card_fighter(state.generic_card(order.kind, order.tons, state.players[seat].faction.tech), skills)
    return sheet_fighter(designs.read(_with_a_design(state, seat, order).design or ""), skills)


def _usual_enemy(state: LinkedCampaign) -> Fighter:
    light, skills = (Kind.MECH, 20, Tech.IS), state.tables.ratings[Rating.ULTRA_GREEN]
    if state.options.battles == "mechops":
        return card_fighter(state.generic_card(*light), skills)
    return sheet_fighter(designs.stand_in(*light), skills)


def buy(front: Front, budget: int) -> Ideas[LinkedCampaign]:
    state, seat, tables = front.state, front.seat, front.state.tables
    if not (bases := open_bases(state, seat)):
        return
    faction, force = state.players[seat].faction, state.force(seat)
    enemies = front.fighters(unit for units in front.theirs.values() for unit in units)
    enemies = enemies or [_usual_enemy(state)]
    room = tables.force_limit - state.force_size(seat)
    a_place = max(budget, 1) / max(room, 1)  # the fewer are left, the more each must do

    def merit(order: Buy) -> float:
        moving = costs.movement(tables, order.kind, order.tons)
        cost = order.price(state, faction) + MOVES_TO_THE_FRONT * moving.wp + a_place
        new = [_new_fighter(state, seat, order)]
        return pow(might(new, enemies) / might(enemies, new), MIGHT) * pow(moving.limit, PACE) / cost

    base = min(bases, key=lambda base: front.to_the_front.get(base, 0))
    merits = [(merit(order), order) for order in _on_sale(front, base)]
    affordable = [each for each in merits if each[1].price(state, faction) <= budget]
    best, order = max(affordable, key=lambda each: each[0], default=(0, None))
    if not order or (force and best < NEARLY_AS_GOOD * max(merit for merit, _ in merits)):
        return
    name, order = costs.class_name(order.kind, order.tons), _with_a_design(state, seat, order)
    yield Decision(order, f"{name}: the best mix of pace and might for its price, against what the enemy fields.")
    if room > 0:
        return
    saleable = [unit for unit in force if not Sell(unit.id).why_not(state, seat)]
    weakest = min(saleable, key=lambda unit: unit.price, default=None)
    if weakest and 2 * weakest.price < costs.price(tables, order.kind, order.tons, faction):
        yield Decision(Sell(weakest.id), f"The force is at its limit, so {weakest.name} makes way for a better unit.")
