"""The panels for deploying and for actions."""

from collections.abc import Sequence

from wartable.engine.words import listed, spaced
from wartable.tabletop.inches import in_inches
from wartable.web.pages import Context
from wartable.web.tabletop.contents import Drag
from wartable.web.viewer import OrderButton, Viewer
from wartable_games.tcs.rules import deployment
from wartable_games.tcs.rules.actions import BEARINGS, Action, Aimed, Charge, Unload
from wartable_games.tcs.rules.proposals import possible_actions
from wartable_games.tcs.rules.state import Battle, Unit
from wartable_games.tcs.web.silhouettes import silhouette


def chips(viewer: Viewer[Battle], units: Sequence[Unit], current: Unit) -> list[tuple[str, str, bool]]:
    return [(unit.name, viewer.url("table", unit=unit.name), unit is current) for unit in units if len(units) > 1]


def deploy(viewer: Viewer[Battle], unit: Unit) -> Context:
    state = viewer.state
    spot = next(deployment.free_spots(state, unit), None) if state.on_screen else None
    drag = spot and Drag(
        spot,
        viewer.seat_style,
        "deploy",
        zones=[deployment.zone(state, unit.seat).inset(spot.size / 2)],
        silhouette=silhouette(unit.profile),
        troopers=unit.strength if unit.is_infantry else 1,
    )
    return {
        "template": "tcs/step_deploy.html",
        "drag": drag,
        "depth": in_inches(deployment.depth(state)),
        "has_altitude": unit.is_aerial and state.mode == "ground",
        "specials": [] if unit.special else unit.profile.specials,
        "rest": viewer.button(deployment.DeployTheRest(), then=viewer.url("table")),
    }


def _short_charges(state: Battle, unit: Unit, orders: Sequence[Action]) -> list[Action]:
    """Beside real miniatures, a Charge that is stopped too soon to earn the movement bonus."""
    inches = state.tables.ground.bonus_beyond - unit.moved
    if state.on_screen or not 0 <= inches < unit.charge_allowance:
        return []
    return [Charge(each.target, inches=inches) for each in orders if isinstance(each, Charge)]


def _in_row(state: Battle, order: Aimed | Unload) -> tuple[str, str]:
    """The title of its row of buttons, and its own short label."""
    if isinstance(order, Unload):
        title = f"Unload {order.squad}" + (f", {order.special}" if order.special else "")
        return title, BEARINGS[int(order.bearing)].split()[-1].capitalize()
    return spaced(order.type_name()).title() + _stopped(state, order), order.target


def _stopped(state: Battle, order: Action) -> str:
    is_short = isinstance(order, Charge) and order.inches is not None
    return f", stopped within {in_inches(state.tables.ground.bonus_beyond)}" * is_short


def _measure_first(state: Battle, unit: Unit, orders: Sequence[Action]) -> str:
    """Beside real miniatures, what its actions need."""
    bands = {spaced(each.type_name()).title(): each.reach(state, unit) for each in orders if isinstance(each, Aimed)}
    needs = [f"{name} reaches {in_inches(state.scale.ends[band - 1])}" for name, band in bands.items()]
    needs += ["Hunker Down needs cover"] * ("hunker_down" in unit.profile.actions)
    return f"Measure first: {listed(needs)}." if needs else ""


def action(viewer: Viewer[Battle], unit: Unit) -> Context:
    state = viewer.state
    orders = possible_actions(state, unit)
    offers, barred = [], {}
    rows: dict[str, list[tuple[str, OrderButton]]] = {}
    for order in orders + _short_charges(state, unit, orders):
        offer = viewer.button(order, order.describe(state) + _stopped(state, order), then=viewer.url("table"))
        if offer.why_not:
            barred[offer.why_not] = offer
        elif isinstance(order, Aimed) or (isinstance(order, Unload) and state.on_screen):
            title, label = _in_row(state, order)
            rows.setdefault(title, []).append((label, offer))
        else:
            offers.append(offer)
    hint = "" if state.on_screen else _measure_first(state, unit, orders)
    if unit.half_move_left and "charge" in unit.profile.actions:
        hint += f" After shedding stress, a Charge goes only {in_inches(unit.half_move_left)}."
    return {
        "template": "tcs/step_offers.html",
        "unit": unit,
        "hint": hint,
        "offers": offers,
        "rows": rows,
        "barred": list(barred.values()),
    }
