"""The table, and beside it whatever this seat has to decide."""

from wartable.web.pages import Context
from wartable.web.tabletop.view import Drag, Reach, Token, table_view
from wartable.web.visit import Visit
from wartable_games.tcs.rules.maneuvers import BAND_INCHES
from wartable_games.tcs.rules.sheets import conditions, strength
from wartable_games.tcs.rules.state import Battle, Phase, Unit
from wartable_games.tcs.web import attacking, steps
from wartable_games.tcs.web.cards import card

LABEL_LETTERS = 12


def _step(visit: Visit[Battle], chosen: Unit | None) -> Context:
    """Its "template" is the panel. It may add a "unit" that is in hand, "ghosts", a "drag" and tokens' "links"."""
    state = visit.state
    if visit.read_only:
        return {}
    if visit.is_organiser and chosen and chosen.base and not state.result:
        return {"template": "tcs/step_place.html", "drag": Drag(chosen.base, visit.liveries[chosen.seat], "place")}
    if state.result or visit.outlook.call:
        return {}
    if state.phase is Phase.PLANNING and not visit.is_organiser:
        return steps.dials(visit)
    if not visit.is_waited_for:
        return {}
    if state.shot:
        return attacking.decision(visit, state.shot)
    if state.acting and state.step != "move":
        return steps.action(visit, state.units[state.acting])
    candidates = [state.units[state.acting]] if state.acting else state.eligible
    unit = chosen if chosen and chosen in candidates else candidates[0]
    step = {Phase.DEPLOYMENT: steps.deploy, Phase.GROUND: steps.move, Phase.AERIAL: steps.fly}.get(
        state.phase, attacking.attack
    )
    return {"unit": unit, "candidates": steps.chips(visit, candidates, unit), **step(visit, unit)}


def _reach(state: Battle, unit: Unit) -> Reach | None:
    bands = range(1, max(weapon.range for weapon in unit.weapons) + 1)
    if not (unit.base and bands):
        return None
    return Reach(unit.base, tuple(band * BAND_INCHES[state.mode] for band in bands), unit.arc)


def _token(visit: Visit[Battle], unit: Unit, chosen: bool, url: str) -> Token:
    assert unit.base
    height = (" ▲" if unit.altitude == "high" else " ▼") * (unit.is_aerial and visit.state.mode == "ground")
    return Token(
        base=unit.base,
        livery=visit.liveries[unit.seat],
        label=unit.name if len(unit.name) <= LABEL_LETTERS else f"{unit.name[: LABEL_LETTERS - 4]}…{unit.name[-3:]}",
        spoken=", ".join([unit.name, unit.seat, strength(unit), *conditions(visit.state, unit)]),
        url=url or visit.url("table", unit=unit.name),
        badge=f"{unit.strength}{height}{'!' * unit.broken}",
        chosen=chosen,
        aloft=unit.is_aerial,
        faded=unit.status == "destroyed",
    )


def context(visit: Visit[Battle]) -> Context:
    state = visit.state
    chosen = state.units.get(visit.query.get("unit", ""))
    step = _step(visit, chosen)
    shown = chosen or step.get("unit")
    page = {"step": step, "card": shown and card(state, shown), "here": visit.url("table")}
    if not state.on_screen:
        return page | {"roster": [card(state, unit) for unit in state.units.values() if unit.status != "removed"]}
    marked = {each.name for each in (shown, step.get("target")) if each}
    tokens = [
        _token(visit, unit, unit.name in marked, step.get("links", {}).get(unit.name, ""))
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
