"""Ready orders: a few sensible ones of each kind. Places are found by arithmetic."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import islice
from math import hypot

from wartable.engine.dice import RandomSource
from wartable.engine.orders import Order
from wartable.tabletop.shapes import Base, Point
from wartable_games.operators.rules import deployment, melee, prisoners, ransom, smash_and_grab, tape
from wartable_games.operators.rules.activation import EndActivation, NameFirst
from wartable_games.operators.rules.attacks import Attack, can_attack, weapons_at_hand
from wartable_games.operators.rules.forces import Weapon
from wartable_games.operators.rules.movement import Move, can_reach
from wartable_games.operators.rules.reports import Harm, ReportAttack
from wartable_games.operators.rules.routes import goal, mp_to_move
from wartable_games.operators.rules.state import Mission, Model, Phase

Orders = Iterator[Order[Mission]]
Recipe = Callable[[Mission, Model], Order[Mission] | None]  # for one order by a model that may act, if it is legal

USUAL_ATTACK_MP = 3
TARGETS = range(3)  # the nearest, for each model
ALL_THE_WAY = 1.0, 0.0
STEPS = ALL_THE_WAY, (0.5, 0.0), (0.0, 0.5), (0.0, -0.5)  # shares of its MP: towards its aim, and to the right
THERE = 0.01  # inches from its aim


def proposals(state: Mission, seat: str) -> Orders:
    match state.phase:
        case Phase.HOLDING_AREA:
            places = smash_and_grab.holding_places(state.field, state.numbers)[:31:15] if state.on_screen else [None]
            yield from map(smash_and_grab.PlaceHoldingArea, places)
        case Phase.HOSTAGE:
            yield from _seizures(state)
        case Phase.DEPLOYMENT:
            yield deployment.DeployTheRest()
            model = deployment.undeployed(state, seat)[0]
            for spot in islice(deployment.free_spots(state, model), 2) if state.on_screen else ():
                yield deployment.Deploy(model.name, spot.x, spot.y)
        case Phase.ACTIVATIONS:
            yield from _activations(state, seat)
        case Phase.PRISONERS:
            yield from _escapes(state)


def _seizures(state: Mission) -> Orders:
    """One for each pair of profiles."""
    kinds = {seat: {m.profile: m for m in reversed(state.models.values()) if m.seat == seat} for seat in state.seats}
    for hostage in kinds[state.defender].values():
        for taker in kinds[state.attacker].values():
            for at in islice(ransom.places_for_pair(state, taker, hostage), 2) if state.on_screen else [()]:
                yield ransom.SeizeHostage(hostage.name, taker.name, *at)


def any_activation(state: Mission, seat: str, random_source: RandomSource) -> Order[Mission] | None:
    """On screen with quick combat: any one of the proposals. Only those that are drawn are worked out."""
    if not state.activation:
        return _any_opening(state, seat, random_source)
    model = state.models[state.activation.model]
    recipes = _recipes(state, model)
    while recipes:
        if order := recipes.pop(int(random_source() * len(recipes)))(state, model):
            return order
    return None


def _any_opening(state: Mission, seat: str, random_source: RandomSource) -> Order[Mission]:
    """Every model has as many lots, of which some are blank, so that all orders are equally likely."""
    ready = state.yet_to_activate(seat)
    named = state.fighters(state.opponent(seat)) if state.may_name else []
    lots = len(TARGETS) * max([len(model.profile.weapons) for model in ready]) + len(MOVES) + 1
    while True:  # holding is always allowed
        lot = int(random_source() * (len(named) + lots * len(ready))) - len(named)
        if lot < 0:
            return NameFirst(named[lot].name)
        model, number = ready[lot // lots], lot % lots
        recipes = _recipes(state, model)
        if number < len(recipes) and (order := recipes[number](state, model)):
            return order


def _activations(state: Mission, seat: str) -> Orders:
    if state.may_name:
        yield from (NameFirst(enemy.name) for enemy in state.fighters(state.opponent(seat)))
    for model in state.may_act(seat):
        *orders, ending = filter(None, (recipe(state, model) for recipe in _recipes(state, model)))
        yield from () if state.is_quick else _reports(state, model)
        yield from (order for order in orders if state.is_quick or not isinstance(order, Attack))
        yield from () if model.base else _called_moves(state, model)
        yield ending


def _recipes(state: Mission, model: Model) -> list[Recipe]:
    recipes: list[Recipe] = []
    for weapon in weapons_at_hand(state, model):
        recipes += _attacks_with(weapon)
    if model.base and state.mp_if_moving(model) >= 1:
        recipes += MOVES
    recipes.append(_end)
    return recipes


def _end(state: Mission, model: Model) -> EndActivation:
    return EndActivation(model.name)


@lru_cache
def _attacks_with(weapon: Weapon) -> list[Recipe]:
    return [partial(_attack, weapon, rank) for rank in TARGETS]


def _nearest(state: Mission, model: Model) -> list[Model]:
    """Its enemies, from the nearest. Beside real miniatures, only those in its melee are known to be near."""
    if not model.base:
        return sorted(state.fighters(state.opponent(model.seat)), key=lambda enemy: enemy.name not in model.engaged)
    return tape.enemies_by_distance(state, model, model.base)


def _attack(weapon: Weapon, rank: int, state: Mission, model: Model) -> Attack | None:
    enemies = _nearest(state, model)
    if rank >= len(enemies):
        return None
    target = enemies[rank]
    return Attack(model.name, target.name, weapon.name) if can_attack(state, model, target, weapon) else None


def _reports(state: Mission, model: Model) -> Orders:
    for enemy in _nearest(state, model)[:1]:
        close = enemy.name in model.engaged
        yield ReportAttack(model.name, enemy.name, USUAL_ATTACK_MP, close)
        for struck in [enemy] if close else melee.melee_round(state, enemy):
            yield ReportAttack(model.name, enemy.name, USUAL_ATTACK_MP, close, [Harm(struck.name, 1)])


def _aim(state: Mission, model: Model, base: Base) -> Point | None:
    """Its goal, or else contact with the nearest enemy."""
    if to := goal(state, model, base):
        return to
    nearest = tape.nearest_enemy(state, model, base)
    if not (nearest and (enemy := nearest.base)):
        return None
    share = (enemy.size + base.size) / 2 / hypot(base.x - enemy.x, base.y - enemy.y)
    return enemy.x + share * (base.x - enemy.x), enemy.y + share * (base.y - enemy.y)


def _move(step: Point, state: Mission, model: Model) -> Move | None:
    """Towards its aim, or aside. One that is there already may leave its melee."""
    mp = mp_to_move(state, model)
    if mp < (1 if step is ALL_THE_WAY else 2) or not ((base := model.base) and (to := _aim(state, model, base))):
        return None
    dx, dy = to[0] - base.x, to[1] - base.y
    far = hypot(dx, dy)
    if step is ALL_THE_WAY and far <= THERE:
        if not (model.engaged and (enemy := _nearest(state, model)[0].base)):
            return None
        dx, dy = base.x - enemy.x, base.y - enemy.y
        far = hypot(dx, dy)
    elif far <= (mp if step is ALL_THE_WAY else mp / 2):
        return Move(model.name, *to) if step is ALL_THE_WAY and can_reach(state, model, to) else None
    forward, right = step[0] * mp / far, step[1] * mp / far
    to = base.x + forward * dx + right * dy, base.y + forward * dy - right * dx
    return Move(model.name, *to) if can_reach(state, model, to) else None


MOVES: list[Recipe] = [partial(_move, step) for step in STEPS]


def _called_moves(state: Mission, model: Model) -> Orders:
    inches = int(mp_to_move(state, model))
    if inches < 1:
        return
    to_edge = ransom.nearest_after(state, inches) if model.name == state.taker else None
    yield Move(model.name, inches=inches, to_edge=to_edge)
    for enemy in () if model.engaged else _nearest(state, model)[:1]:
        yield Move(model.name, inches=inches / 2, engages=[enemy.name])
    if smash_and_grab.could_release(state, model):
        yield Move(model.name, inches=inches, enters_holding_area=True)


def _escapes(state: Mission) -> Orders:
    prisoner = prisoners.yet_to_move(state)[0]
    if state.on_screen:
        yield prisoners.RunForIt()
        return
    yield prisoners.MovePrisoner(prisoner.name)
    yield prisoners.MovePrisoner(prisoner.name, off=True)
    for guard in state.fighters(state.defender)[:1]:
        yield prisoners.MovePrisoner(prisoner.name, pinned_by=[guard.name])
