"""The panels for setting a dial, and for flying it."""

import secrets
from collections.abc import Sequence
from hashlib import sha256

from wartable.tabletop.terrain import on_table
from wartable.web.pages import Context
from wartable.web.tabletop.contents import Ghost
from wartable.web.viewer import OrderButton, Viewer
from wartable_games.tcs.rules import flight
from wartable_games.tcs.rules.maneuvers import Maneuver, Shape, Side
from wartable_games.tcs.rules.proposals import endings
from wartable_games.tcs.rules.shortcuts import FlyAndAct, SetDials
from wartable_games.tcs.rules.state import Battle, Unit
from wartable_games.tcs.web.steps import chips

# A dial, from left to right.
COLUMNS: tuple[tuple[Shape, Side | None], ...] = (
    *((shape, "left") for shape in (Shape.TROLL, Shape.SLOOP, Shape.TURN, Shape.BANK)),
    (Shape.STRAIGHT, None),
    *((shape, "right") for shape in (Shape.BANK, Shape.TURN, Shape.SLOOP, Shape.TROLL)),
    (Shape.K_TURN, None),
)
_SALT = secrets.token_hex(16)


def _ghost(viewer: Viewer[Battle], unit: Unit, maneuver: Maneuver) -> list[Ghost]:
    if not unit.base:
        return []
    end = maneuver.end(unit.base, viewer.state.scale)
    return [Ghost(end, viewer.seat_style, (unit.base.centre, end.centre), bad=not on_table(viewer.state.field, end))]


def _code(viewer: Viewer[Battle], unit: Unit, maneuver: Maneuver) -> str:
    """Stands for a maneuver in an address, which a shared phone's history would show to the other player."""
    return sha256(ascii((_SALT, viewer.game_id, viewer.state.turn, unit.name, str(maneuver))).encode()).hexdigest()[:8]


def _all(ships: Sequence[Unit]) -> str:
    return "both" if len(ships) == 2 else f"all {len(ships)}"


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
    formation = [
        unit,
        *(each for each in ships if each is not unit and each.name not in chosen and tried in each.flyable),
    ]
    together = (
        tried
        and formation[1:]
        and SetDials(tuple(each.name for each in formation), tried.shape, tried.speed, tried.side)
    )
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
        "set_all": together and viewer.button_if_legal(together, f"Set {_all(formation)}", then=viewer.url("table")),
        "ghosts": [ghost for each in formation for ghost in _ghost(viewer, each, tried)] if tried else [],
    }


def _mishap(state: Battle, unit: Unit, maneuver: Maneuver) -> str:
    """A warning, while the ship can still change its altitude."""
    if unit.stress and unit.profile.maneuvers.get(maneuver) == "red":
        return f" It is stressed, so it flies a {flight.in_place_of_red(state)} instead."
    struck = flight.landing(state, unit, maneuver, unit.altitude)[1] if unit.base else None
    return f" It would run into {struck.name}." if struck else ""


def _with_actions(viewer: Viewer[Battle], unit: Unit) -> list[OrderButton]:
    """Flights that end with a token: for all that may fly now, and for this ship alone."""
    ships, offers = viewer.state.eligible, []
    wingmen = tuple(each.name for each in ships if each is not unit)
    if any(_mishap(viewer.state, each, viewer.state.sealed[viewer.seat].dials[each.name]) for each in ships):
        wingmen = ()  # their order and their altitudes deserve a look
    for others in dict.fromkeys((wingmen, ())):
        who = f" {_all(ships)}" if others else ""
        for order in (
            FlyAndAct(unit.name, action="focus", others=others),
            FlyAndAct(unit.name, action="evade", others=others),
        ):
            offers += viewer.button_if_legal(order, f"Fly{who} and {order.action.title()}", then=viewer.url("table"))
    return offers


def fly(viewer: Viewer[Battle], unit: Unit) -> Context:
    here, other = viewer.url("table"), flight.Fly(unit.name, "low" if unit.altitude == "high" else "high")
    state, dial = viewer.state, viewer.state.sealed[viewer.seat].dials
    maneuver = dial[unit.name]
    return {
        "template": "tcs/step_offers.html",
        "hint": f"Its dial, still secret, says {maneuver}.{_mishap(state, unit, maneuver)}",
        "usual": viewer.button(flight.Fly(unit.name), "Reveal and fly", then=here),
        "offers": [
            *viewer.button_if_legal(other, f"Go {other.altitude}, then fly", then=here),
            *_with_actions(viewer, unit),
        ],
        "ghosts": [ghost for each in state.eligible for ghost in _ghost(viewer, each, dial[each.name])],
    }


def flown(viewer: Viewer[Battle], unit: Unit) -> Context:
    """Beside real miniatures: how did it end?"""
    state, maneuver = viewer.state, viewer.state.revealed[unit.name]
    return {
        "template": "tcs/step_offers.html",
        "unit": unit,
        "hint": f"A {maneuver}: {maneuver.inches(state.scale):g} inches.",
        "offers": [viewer.button(order, then=viewer.url("table")) for order in endings(state, unit)],
    }
