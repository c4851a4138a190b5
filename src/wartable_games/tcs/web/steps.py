"""The panels for deploying, dials, moving, flying and actions."""

import secrets
from collections.abc import Sequence
from hashlib import sha256
from math import dist

from wartable.engine.orders import Order
from wartable.engine.words import counted
from wartable.tabletop import bases, paths, plane
from wartable.tabletop.inches import in_inches
from wartable.tabletop.shapes import Base, Point
from wartable.tabletop.terrain import on_table, touching
from wartable.web.pages import Context
from wartable.web.tabletop.view import Drag, Ghost
from wartable.web.viewer import OrderButton, Viewer
from wartable_games.tcs.rules import deployment, flight, tape
from wartable_games.tcs.rules.actions import SQUAD_REACH, Action, Charge, DeployTurret
from wartable_games.tcs.rules.activation import Move, Rally, half_move
from wartable_games.tcs.rules.maneuvers import Maneuver, Shape, Side
from wartable_games.tcs.rules.proposals import endings, possible_actions
from wartable_games.tcs.rules.shots import BONUS_BEYOND
from wartable_games.tcs.rules.state import Battle, Unit

MEASURE_FIRST = f"Measure first: squads reach Range {SQUAD_REACH}, and hunker down only in cover."

# A dial, from left to right.
COLUMNS: tuple[tuple[Shape, Side | None], ...] = (
    *((shape, "left") for shape in (Shape.TROLL, Shape.SLOOP, Shape.TURN, Shape.BANK)),
    (Shape.STRAIGHT, None),
    *((shape, "right") for shape in (Shape.BANK, Shape.TURN, Shape.SLOOP, Shape.TROLL)),
    (Shape.K_TURN, None),
)
_SALT = secrets.token_hex(16)


def chips(viewer: Viewer[Battle], units: Sequence[Unit], current: Unit) -> list[tuple[str, str, bool]]:
    return [(unit.name, viewer.url("table", unit=unit.name), unit is current) for unit in units if len(units) > 1]


def deploy(viewer: Viewer[Battle], unit: Unit) -> Context:
    state = viewer.state
    spot = next(deployment.free_spots(state, unit), None) if state.on_screen else None
    return {
        "template": "tcs/step_deploy.html",
        "drag": spot
        and Drag(spot, viewer.seat_style, "deploy", zones=[deployment.zone(state, unit.seat).inset(spot.size / 2)]),
        "depth": deployment.DEPTH,
        "has_altitude": unit.is_aerial and state.mode == "ground",
        "specials": [] if unit.special else unit.profile.specials,
        "rest": viewer.button(deployment.DeployTheRest(), then=viewer.url("table")),
    }


def _ghost(viewer: Viewer[Battle], unit: Unit, maneuver: Maneuver) -> list[Ghost]:
    if not unit.base:
        return []
    end = maneuver.end(unit.base, viewer.state.mode)
    return [Ghost(end, viewer.seat_style, (unit.base.centre, end.centre), bad=not on_table(viewer.state.field, end))]


def _code(viewer: Viewer[Battle], unit: Unit, maneuver: Maneuver) -> str:
    """Stands for a maneuver in an address, which a shared phone's history would show to the other player."""
    return sha256(ascii((_SALT, viewer.game_id, viewer.state.turn, unit.name, str(maneuver))).encode()).hexdigest()[:8]


def dials(viewer: Viewer[Battle]) -> Context:
    state = viewer.state
    ships, chosen = flight.aircraft(state, viewer.seat), state.sealed[viewer.seat].dials
    if not ships:
        return {}
    unit = next((each for each in ships if each.name == viewer.query.get("unit")), None)
    unit = unit or next((each for each in ships if each.name not in chosen), ships[0])
    dial = unit.profile.maneuvers
    tried = next((each for each in dial if _code(viewer, unit, each) == viewer.query.get("try")), chosen.get(unit.name))
    columns = [column for column in COLUMNS if any((each.shape, each.side) == column for each in dial)]

    def cell(maneuver: Maneuver) -> Context | None:
        url = viewer.url("table", unit=unit.name, **{"try": _code(viewer, unit, maneuver)})
        return (
            {"maneuver": maneuver, "colour": dial[maneuver], "url": url, "tried": maneuver == tried}
            if maneuver in dial
            else None
        )

    order = tried and flight.SetDial(unit.name, tried.shape, tried.speed, tried.side)
    return {
        "template": "tcs/step_dial.html",
        "unit": unit,
        "candidates": [(f"{name}{' ✓' * (name in chosen)}", url, now) for name, url, now in chips(viewer, ships, unit)],
        "rows": [
            (speed, [cell(Maneuver(shape, speed, side)) for shape, side in columns])
            for speed in sorted({each.speed for each in dial}, reverse=True)
        ],
        "is_set": tried and tried == chosen.get(unit.name) and tried,
        "set": order and viewer.button(order, f"Set: {tried}", then=viewer.url("table")),
        "ghosts": _ghost(viewer, unit, tried) if tried else [],
    }


def _contacts(viewer: Viewer[Battle], unit: Unit, base: Base) -> list[OrderButton]:
    """Moves that end touching an enemy squad or the nearest wall, which takes a finer touch than a finger has."""
    state, offers = viewer.state, []

    def toward(point: Point) -> Base:
        heading = bases.heading_to(base.centre, point)
        return paths.slide(state.field, base, heading, unit.allowance, tape.on_the_ground(state, unit))

    def offer(end: Base, heading: float | None, label: str) -> list[OrderButton]:
        order = Move(unit.name, end.x, end.y, heading)
        return viewer.button_if_legal(
            order, f"{label}: {in_inches(dist(base.centre, end.centre))}", then=viewer.url("table")
        )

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


def move(viewer: Viewer[Battle], unit: Unit) -> Context:
    here, short_move = viewer.url("table"), counted(BONUS_BEYOND, "inch", "inches")
    if unit.broken and not viewer.state.acting:
        return {"template": "tcs/step_offers.html", "offers": [viewer.button(Rally(unit.name), then=here)]}
    if unit.base:
        drag = Drag(unit.base, viewer.seat_style, "move", inches=unit.allowance)
        contacts = _contacts(viewer, unit, unit.base) if unit.is_infantry else []
        return {
            "template": "tcs/step_move.html",
            "drag": drag,
            "restful": half_move(unit),
            "bonus_beyond": short_move,
            "contacts": contacts,
        }
    ways = {0.0: "It stays put", min(float(BONUS_BEYOND), unit.allowance): f"It moves {short_move} or less"}
    if unit.stress and half_move(unit) > BONUS_BEYOND:
        ways[half_move(unit)] = f"It moves up to {half_move(unit)} inches, and sheds stress"
    ways.setdefault(unit.allowance, f"It moves further, up to {unit.allowance:g} inches")
    offers = [viewer.button(Move(unit.name, inches=inches), label, then=here) for inches, label in ways.items()]
    return {"template": "tcs/step_offers.html", "offers": offers}


def _mishap(state: Battle, unit: Unit, maneuver: Maneuver) -> str:
    """A warning, while the ship can still change its altitude."""
    if unit.stress and unit.profile.colour_of(maneuver) == "red":
        return f" It is stressed, so it flies a {flight.IN_PLACE_OF_RED} instead."
    struck = flight.landing(state, unit, maneuver, unit.altitude)[1] if unit.base else None
    return f" It would run into {struck.name}." if struck else ""


def fly(viewer: Viewer[Battle], unit: Unit) -> Context:
    here, other = viewer.url("table"), flight.Fly(unit.name, "low" if unit.altitude == "high" else "high")
    maneuver = viewer.state.sealed[viewer.seat].dials[unit.name]
    return {
        "template": "tcs/step_offers.html",
        "hint": f"Its dial, still secret, says {maneuver}.{_mishap(viewer.state, unit, maneuver)}",
        "usual": viewer.button(flight.Fly(unit.name), "Reveal and fly", then=here),
        "offers": viewer.button_if_legal(other, f"Go {other.altitude}, then fly", then=here),
        "ghosts": _ghost(viewer, unit, maneuver),
    }


def _knows(unit: Unit, order: Order[Battle]) -> bool:
    """Could this unit ever take that action?"""
    if isinstance(order, DeployTurret):
        return any(weapon.turret for weapon in unit.weapons)
    return not (isinstance(order, Action) and order.printed) or order.type_name() in unit.profile.actions


def _short_charges(viewer: Viewer[Battle], unit: Unit, orders: Sequence[Order[Battle]]) -> list[OrderButton]:
    """Beside real miniatures, a Charge that is stopped too soon to earn the movement bonus."""
    inches = BONUS_BEYOND - unit.moved
    if viewer.state.on_screen or not 0 <= inches < unit.charge_allowance:
        return []
    stopped = f"stopped within {in_inches(BONUS_BEYOND)}"
    return [
        viewer.button(Charge(each.target, inches=inches), f"Charge: {each.target}, {stopped}", then=viewer.url("table"))
        for each in orders
        if isinstance(each, Charge)
    ]


def action(viewer: Viewer[Battle], unit: Unit) -> Context:
    state = viewer.state
    flying = state.step == "flying"
    orders = list((endings if flying else possible_actions)(state, unit))
    kinds = [type(order) for order in orders]
    orders.sort(key=lambda order: kinds.index(type(order)))
    offers = [viewer.button(order, then=viewer.url("table")) for order in orders if flying or _knows(unit, order)]
    if flying:
        maneuver = state.revealed[unit.name]
        hint = f"A {maneuver}: {maneuver.inches(state.mode)} inches."
    else:
        offers[-1:-1] = _short_charges(viewer, unit, orders)
        hint = "" if state.on_screen else MEASURE_FIRST
        if unit.half_move_left and "charge" in unit.profile.actions:
            hint += f" After shedding stress, a Charge goes only {in_inches(unit.half_move_left)}."
    return {
        "template": "tcs/step_offers.html",
        "unit": unit,
        "hint": hint,
        "offers": [offer for offer in offers if not offer.why_not],
        "barred": list({offer.why_not: offer for offer in offers if offer.why_not}.values()),
    }
