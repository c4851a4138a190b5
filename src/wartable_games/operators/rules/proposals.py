"""Ready orders: a few sensible ones of each kind. Places are found by arithmetic, and the gate weeds them."""

from collections.abc import Iterator
from itertools import islice
from math import dist

from wartable.engine.orders import Order
from wartable.tabletop.approach import part_way
from wartable.tabletop.shapes import Base
from wartable_games.operators.rules import deployment, melee, prisoners, ransom, smash_and_grab
from wartable_games.operators.rules.activation import EndActivation, NameFirst
from wartable_games.operators.rules.attacks import Attack, weapons_at_hand
from wartable_games.operators.rules.movement import Move
from wartable_games.operators.rules.reports import Harm, ReportAttack
from wartable_games.operators.rules.routes import goal, mp_to_move
from wartable_games.operators.rules.state import Mission, Model, Phase

Orders = Iterator[Order[Mission]]

USUAL_ATTACK_MP = 3
TARGETS = 3  # the nearest, for each model


def proposals(state: Mission, seat: str) -> Orders:
    match state.phase:
        case Phase.HOLDING_AREA:
            places = islice(smash_and_grab.holding_places(state), 0, 45, 15) if state.on_screen else [None]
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


def _activations(state: Mission, seat: str) -> Orders:
    enemies = state.fighters(state.opponent(seat))
    if state.may_name:
        yield from (NameFirst(enemy.name) for enemy in enemies)
    for model in [state.models[state.activation.model]] if state.activation else state.yet_to_activate(seat):
        nearest = _nearest(model, enemies)
        yield from _attacks(state, model, nearest) if state.is_quick else _reports(state, model, nearest)
        yield from _moves(state, model, model.base, nearest) if model.base else _called_moves(state, model, nearest)
        yield EndActivation(model.name)


def _nearest(model: Model, enemies: list[Model]) -> list[Model]:
    if not model.base:
        return sorted(enemies, key=lambda enemy: enemy.name not in model.engaged)[:TARGETS]
    here = model.base.centre
    return sorted(enemies, key=lambda enemy: dist(here, enemy.base.centre) if enemy.base else 0)[:TARGETS]


def _attacks(state: Mission, model: Model, enemies: list[Model]) -> Orders:
    base = model.base
    for weapon in weapons_at_hand(state, model):
        for enemy in enemies:
            there = enemy.base
            if not (base and there) or dist(base.centre, there.centre) < weapon.range + base.size + there.size:
                yield Attack(model.name, enemy.name, weapon.name)


def _reports(state: Mission, model: Model, enemies: list[Model]) -> Orders:
    for enemy in enemies[:1]:
        close = enemy.name in model.engaged
        yield ReportAttack(model.name, enemy.name, USUAL_ATTACK_MP, close)
        for struck in [enemy] if close else melee.melee_round(state, enemy):
            yield ReportAttack(model.name, enemy.name, USUAL_ATTACK_MP, close, [Harm(struck.name, 1)])


def _moves(state: Mission, model: Model, base: Base, enemies: list[Model]) -> Orders:
    """Towards its goal or the nearest enemy, all the way and half way; to each side of that; and back."""
    mp = mp_to_move(state, model)
    (x, y), to = base.centre, goal(state, model, base)
    if not to and enemies and (enemy := enemies[0].base):
        to = part_way((enemy.centre, base.centre), (enemy.size + base.size) / 2)
    if not to or mp < 1:
        return
    far = dist(base.centre, to)
    if far > 0.01:
        dx, dy = (to[0] - x) / far, (to[1] - y) / far
        half = mp / 2
        yield Move(model.name, *(to if far <= mp else (x + mp * dx, y + mp * dy)))
        if 1 <= half < far:
            yield Move(model.name, x + half * dx, y + half * dy)
            yield Move(model.name, x + half * dy, y - half * dx)
            yield Move(model.name, x - half * dy, y + half * dx)
    elif model.engaged and (enemy := enemies[0].base):
        apart = dist(base.centre, enemy.centre)
        yield Move(model.name, x + mp * (x - enemy.x) / apart, y + mp * (y - enemy.y) / apart)


def _called_moves(state: Mission, model: Model, enemies: list[Model]) -> Orders:
    inches = int(mp_to_move(state, model))
    if inches < 1:
        return
    to_edge = ransom.nearest_after(state, inches) if model.name == state.taker else None
    yield Move(model.name, inches=inches, to_edge=to_edge)
    for enemy in () if model.engaged else enemies[:1]:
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
