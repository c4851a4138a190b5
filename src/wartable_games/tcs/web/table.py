"""The table, and beside it whatever this seat has to decide."""

from wartable.web.pages import Context
from wartable.web.photos import photo_url
from wartable.web.tabletop.contents import Drag, Reach, Shot, Token
from wartable.web.tabletop.view import table_view
from wartable.web.viewer import Viewer
from wartable_games.tcs.rules.sheets import conditions, strength
from wartable_games.tcs.rules.state import Battle, Phase, Unit
from wartable_games.tcs.web import attacking, flying, moving, steps
from wartable_games.tcs.web.cards import card
from wartable_games.tcs.web.silhouettes import silhouette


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
        return flying.dials(viewer)
    if not viewer.is_waited_for:
        return {}
    if state.shot:
        return attacking.decision(viewer, state.shot)
    if state.acting and state.step != "move":
        return (flying.flown if state.step == "flying" else steps.action)(viewer, state.units[state.acting])
    candidates = [state.units[state.acting]] if state.acting else state.eligible
    unit = chosen if chosen and chosen in candidates else candidates[0]
    step = {Phase.DEPLOYMENT: steps.deploy, Phase.GROUND: moving.move, Phase.AERIAL: flying.fly}.get(
        state.phase, attacking.attack
    )
    return {"unit": unit, "candidates": steps.chips(viewer, candidates, unit), **step(viewer, unit)}


def _reach(state: Battle, unit: Unit) -> Reach | None:
    bands = state.scale.ends[: max(weapon.range for weapon in unit.weapons)]
    return Reach(unit.base, tuple(bands), state.arc_of(unit)) if unit.base and bands else None


def _token(viewer: Viewer[Battle], unit: Unit, chosen: bool, url: str) -> Token:
    assert unit.base
    height = (" ▲" if unit.altitude == "high" else " ▼") * (unit.is_aerial and viewer.state.mode == "ground")
    return Token(
        base=unit.base,
        seat_style=viewer.seat_styles[unit.seat],
        label=unit.name,
        spoken=", ".join([unit.name, unit.seat, strength(unit), *conditions(viewer.state, unit)]),
        url=url or viewer.url("table", unit=unit.name),
        badge=f"{unit.strength}{height}{'!' * unit.broken}",
        chosen=chosen,
        photo=photo_url(viewer, unit.name),
        aloft=unit.is_aerial,
        faded=unit.has_fallen,
        silhouette=silhouette(unit.profile),
        troopers=max(unit.strength, 1) if unit.is_infantry else 1,
        health=min(unit.strength / unit.profile.strength, 1),
    )


def _exchanges(viewer: Viewer[Battle], step: Context) -> list[tuple[Unit, Unit, bool | None]]:
    """Who fired at whom, and whether it hit: the attacks not yet moved on from, and any that is being aimed."""
    state = viewer.state
    fired = {(each.attacker.key, each.target.key): bool(each.hits) for each in reversed(viewer.attacks)}
    aimed: dict[tuple[str, str], bool | None] = {}
    if state.shot:
        aimed[state.shot.attacker, state.shot.target] = None
    elif step.get("target"):
        aimed[step["unit"].name, step["target"].name] = None
    return [(state.units[unit], state.units[target], hit) for (unit, target), hit in (aimed | fired).items()]


def context(viewer: Viewer[Battle]) -> Context:
    state = viewer.state
    chosen = state.units.get(viewer.query.get("unit", ""))
    step = _step(viewer, chosen)
    shown = chosen or step.get("unit")
    page = {"step": step, "card": shown and card(state, shown), "here": viewer.url("table")}
    if not state.on_screen:
        return page | {"roster": [card(state, unit) for unit in state.units.values() if unit.status != "removed"]}
    marked = {each.name for each in (shown or state.units.get(state.acting or ""), step.get("target")) if each}
    exchanges = _exchanges(viewer, step)
    fired_on = {target.name for _, target, _ in exchanges}
    tokens = [
        _token(viewer, unit, unit.name in marked, step.get("links", {}).get(unit.name, ""))
        for unit in state.units.values()
        if unit.base and (unit.status in ("active", "destroyed") or unit.name in fired_on)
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
        shots=[
            Shot(unit.base.centre, target.base.centre, hit)
            for unit, target, hit in exchanges
            if unit.base and target.base
        ],
        reach=reach,
        drag=step.get("drag"),
        space=state.mode == "space",
    )
