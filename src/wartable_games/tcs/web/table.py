"""The table, and beside it whatever this seat has to decide."""

from wartable.web.pages import Context
from wartable.web.photos import photo_url
from wartable.web.tabletop.view import Drag, Reach, Token, table_view
from wartable.web.viewer import Viewer
from wartable_games.tcs.rules.maneuvers import BAND_INCHES
from wartable_games.tcs.rules.sheets import conditions, strength
from wartable_games.tcs.rules.state import Battle, Phase, Unit
from wartable_games.tcs.web import attacking, steps
from wartable_games.tcs.web.cards import card

LABEL_LETTERS = 12


def _step(viewer: Viewer[Battle], chosen: Unit | None) -> Context:
    """Its "template" is the panel. It may add a "unit" that is in hand, "ghosts", a "drag" and tokens' "links"."""
    state = viewer.state
    if viewer.read_only:
        return {}
    if viewer.is_organiser and chosen and chosen.base and not state.result:
        return {"template": "tcs/step_place.html", "drag": Drag(chosen.base, viewer.seat_styles[chosen.seat], "place")}
    if state.result or viewer.seat_view.call:
        return {}
    if state.phase is Phase.PLANNING and not viewer.is_organiser:
        return steps.dials(viewer)
    if not viewer.is_waited_for:
        return {}
    if state.shot:
        return attacking.decision(viewer, state.shot)
    if state.acting and state.step != "move":
        return steps.action(viewer, state.units[state.acting])
    candidates = [state.units[state.acting]] if state.acting else state.eligible
    unit = chosen if chosen and chosen in candidates else candidates[0]
    step = {Phase.DEPLOYMENT: steps.deploy, Phase.GROUND: steps.move, Phase.AERIAL: steps.fly}.get(
        state.phase, attacking.attack
    )
    return {"unit": unit, "candidates": steps.chips(viewer, candidates, unit), **step(viewer, unit)}


def _reach(state: Battle, unit: Unit) -> Reach | None:
    bands = range(1, max(weapon.range for weapon in unit.weapons) + 1)
    if not (unit.base and bands):
        return None
    return Reach(unit.base, tuple(band * BAND_INCHES[state.mode] for band in bands), unit.arc)


def _token(viewer: Viewer[Battle], unit: Unit, chosen: bool, url: str) -> Token:
    assert unit.base
    height = (" ▲" if unit.altitude == "high" else " ▼") * (unit.is_aerial and viewer.state.mode == "ground")
    return Token(
        base=unit.base,
        seat_style=viewer.seat_styles[unit.seat],
        label=unit.name if len(unit.name) <= LABEL_LETTERS else f"{unit.name[: LABEL_LETTERS - 4]}…{unit.name[-3:]}",
        spoken=", ".join([unit.name, unit.seat, strength(unit), *conditions(viewer.state, unit)]),
        url=url or viewer.url("table", unit=unit.name),
        badge=f"{unit.strength}{height}{'!' * unit.broken}",
        chosen=chosen,
        photo=photo_url(viewer, unit.name),
        aloft=unit.is_aerial,
        faded=unit.status == "destroyed",
    )


def context(viewer: Viewer[Battle]) -> Context:
    state = viewer.state
    chosen = state.units.get(viewer.query.get("unit", ""))
    step = _step(viewer, chosen)
    shown = chosen or step.get("unit")
    page = {"step": step, "card": shown and card(state, shown), "here": viewer.url("table")}
    if not state.on_screen:
        return page | {"roster": [card(state, unit) for unit in state.units.values() if unit.status != "removed"]}
    marked = {each.name for each in (shown, step.get("target")) if each}
    tokens = [
        _token(viewer, unit, unit.name in marked, step.get("links", {}).get(unit.name, ""))
        for unit in state.units.values()
        if unit.base and unit.status in ("active", "destroyed")
    ]
    reach = (
        _reach(state, state.as_it_was.get(shown.name, shown))
        if shown and not (step.get("drag") or step.get("ghosts"))
        else None
    )
    return page | table_view(
        state.field,
        tokens,
        ghosts=step.get("ghosts", ()),
        reach=reach,
        drag=step.get("drag"),
        space=state.mode == "space",
    )
