"""Moves with a purpose, worked out for pages and bots: towards a place, or into base contact."""

from math import dist

from wartable.tabletop.approach import in_contact, part_way
from wartable.tabletop.bases import distance, heading_to
from wartable.tabletop.plane import SLACK
from wartable.tabletop.shapes import Base, Point
from wartable_games.operators.rules import smash_and_grab, tape
from wartable_games.operators.rules.movement import Move, toll
from wartable_games.operators.rules.state import Mission, Model

A_STEP_INSIDE = 0.25
STAND_OFF = 2  # inches from the enemy, at which an advance halts
STOPPING_SHORT = (0, 0.5, 1, 1.5, 2, 3)  # inches, where the furthest place is taken


def mp_to_move(state: Mission, model: Model) -> float:
    """After paying to leave any melee."""
    mp = state.mp_if_moving(model)
    return mp - toll(state, model, []) if model.engaged else mp


def goal(state: Mission, model: Model, base: Base) -> Point | None:
    """Where the scenario wants this model to go, if anywhere."""
    if model.name == state.taker:
        return (base.size / 2 if base.x < state.field.width / 2 else state.field.width - base.size / 2), base.y
    if state.holding_area and smash_and_grab.could_release(state, model):
        return state.holding_area.inset(A_STEP_INSIDE - base.size / 2).nearest(base.centre)
    return None


def towards(state: Mission, model: Model, to: Point, inches: float) -> Move | None:
    """Up to so far along the shortest way. If the place is taken, it makes for one beside it."""
    beside = in_contact(model.base_at(*to), model.profile.base_inches * 2, 0, 90)
    ways = (tape.walk(state, model, place.centre) for place in beside)
    way = tape.walk(state, model, to) or next(filter(None, ways), None)
    if not way:
        return None
    stops = (min(inches, way.inches) - short for short in STOPPING_SHORT)
    moves = (Move(model.name, *part_way(way.points, stop)) for stop in stops if stop > 0)
    return next((move for move in moves if not move.why_not(state, model.seat)), None)


def advance(state: Mission, model: Model, inches: float) -> Move | None:
    """Up to so far towards its goal, or else the nearest enemy. It neither leaves a melee nor starts one."""
    if not (base := model.base) or model.engaged or inches < 1:
        return None
    to = goal(state, model, base)
    enemies = [enemy.base for enemy in state.fighters(state.opponent(model.seat)) if enemy.base]
    if not to and enemies:
        nearest = min(enemies, key=lambda enemy: distance(base, enemy))
        if distance(base, nearest) >= STAND_OFF + 1:
            to = part_way((nearest.centre, base.centre), (nearest.size + base.size) / 2 + STAND_OFF)
    move = towards(state, model, to, inches) if to else None
    return move if move and (trip := move.trip(state)) and not trip.engages else None


def into_contact(state: Mission, model: Model, enemy: Model) -> Move | None:
    if not (model.base and enemy.base) or enemy.name in model.engaged:
        return None
    here, mp = model.base.centre, state.mp_if_moving(model)
    if distance(model.base, enemy.base) > mp + SLACK:
        return None
    places = in_contact(enemy.base, model.base.size, heading_to(enemy.base.centre, here))
    moves = (Move(model.name, place.x, place.y) for place in places if dist(here, place.centre) <= mp)
    return next((move for move in moves if not move.why_not(state, model.seat)), None)
