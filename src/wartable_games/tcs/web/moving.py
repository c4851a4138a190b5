"""The panel for moving a ground unit."""

from math import dist

from wartable.engine.words import counted
from wartable.tabletop import bases, paths, plane
from wartable.tabletop.inches import in_inches
from wartable.tabletop.shapes import Base, Point
from wartable.tabletop.terrain import touching
from wartable.web.pages import Context
from wartable.web.tabletop.contents import Drag
from wartable.web.viewer import OrderButton, Viewer
from wartable_games.tcs.rules import tape
from wartable_games.tcs.rules.activation import Move, Rally, half_move
from wartable_games.tcs.rules.proposals import moves, possible_actions
from wartable_games.tcs.rules.shortcuts import PLAIN_ACTIONS, MoveAndAct, PlainAction
from wartable_games.tcs.rules.state import Battle, Unit


def _contacts(viewer: Viewer[Battle], unit: Unit, base: Base) -> list[OrderButton]:
    """Moves that end touching an enemy squad or the nearest wall, which takes a finer touch than a finger has."""
    state, offers = viewer.state, []

    def toward(point: Point) -> Base:
        heading = bases.heading_to(base.centre, point)
        return paths.slide(state.field, base, heading, unit.allowance, tape.on_the_ground(state, unit))

    def offer(end: Base, heading: float | None, label: str) -> list[OrderButton]:
        order = Move(unit.name, end.x, end.y, heading)
        return viewer.button_if_legal(order, label, then=viewer.url("table"))

    for enemy in state.active:
        if enemy.seat == unit.seat or not (enemy.is_infantry and enemy.base) or bases.touches(base, enemy.base):
            continue
        if bases.touches(end := toward(enemy.base.centre), enemy.base):
            heading = round(bases.heading_to(base.centre, enemy.base.centre), 1) % 360
            offers += offer(end, heading, f"Move into contact with {enemy.name}")
    walls = [
        plane.nearest_on_segment(*edge, base.centre)
        for piece in state.field.pieces
        if piece.kind == "blocking"
        for edge in plane.sides(piece.points)
    ]
    if walls and "hunker_down" in unit.profile.actions and not touching(state.field, base, "blocking"):
        end = toward(min(walls, key=lambda point: dist(point, base.centre)))
        if touching(state.field, end, "blocking"):
            offers += offer(end, None, "Move up to the nearest wall")
    return offers


def _usual_action(unit: Unit) -> PlainAction:
    return "focus" if "focus" in unit.profile.actions else "no_action"


def _block(state: Battle, unit: Unit) -> list[str]:
    """The others that could move with it."""
    if state.acting or state.queue[0].count < 2:
        return []
    return [other.name for other in state.eligible if other is not unit and not other.broken]


def _advances(viewer: Viewer[Battle], unit: Unit) -> list[OrderButton]:
    """A full move toward the nearest enemy, with the usual action: alone, and with the rest of its block."""
    state, action, offers = viewer.state, _usual_action(unit), []
    assert unit.base
    ways = [way for way in moves(state, unit) if way.x is not None and (way.x, way.y) != unit.base.centre]
    for others in dict.fromkeys(((), tuple(_block(state, unit)))):
        orders = (MoveAndAct(unit.name, way.x, way.y, way.heading, action=action, others=others) for way in ways)
        if order := next((order for order in orders if not viewer.why_not(order)), None):
            label = "Advance together" if others else "Advance"
            offers.append(viewer.button(order, label + " and Focus" * (action == "focus"), then=viewer.url("table")))
    return offers


def _actions(state: Battle, unit: Unit) -> list[tuple[PlainAction, str]]:
    """Those that need no target, and so can be given with the move."""
    orders = {name: action() for name, action in PLAIN_ACTIONS.items() if name != "no_action"}
    return [(name, order.describe(state)) for name, order in orders.items() if order in possible_actions(state, unit)]


def move(viewer: Viewer[Battle], unit: Unit) -> Context:
    here, beyond = viewer.url("table"), viewer.state.tables.ground.bonus_beyond
    if unit.broken and not viewer.state.acting:
        return {"template": "tcs/step_offers.html", "offers": [viewer.button(Rally(unit.name), then=here)]}
    if unit.base:
        block = _block(viewer.state, unit)
        others = {name: base for name in block if (base := viewer.state.units[name].base)}
        drag = Drag(unit.base, viewer.seat_style, "move", inches=unit.allowance, others=others)
        contacts = _contacts(viewer, unit, unit.base) if unit.is_infantry else []
        return {
            "template": "tcs/step_move.html",
            "drag": drag,
            "restful": half_move(unit),
            "bonus_beyond": counted(beyond, "inch", "inches"),
            "block": block,
            "actions": _actions(viewer.state, unit),
            "offers": [*_advances(viewer, unit), *contacts],
        }
    ways, short_move = {0.0: "It stays put"}, min(beyond, unit.allowance)
    ways.setdefault(short_move, f"It moves {counted(short_move, 'inch', 'inches')} or less")
    if unit.stress:
        ways.setdefault(half_move(unit), f"It moves up to {in_inches(half_move(unit))}, and sheds stress")
    ways.setdefault(unit.allowance, f"It moves further, up to {unit.allowance:g} inches")
    offers = [viewer.button(Move(unit.name, inches=inches), ways[inches], then=here) for inches in sorted(ways)]
    return {"template": "tcs/step_offers.html", "hint": f"Move {unit} on the table. How far?", "offers": offers}
