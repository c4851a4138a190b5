"""The map, with the panel that goes with it."""

from collections.abc import Sequence

from msgspec.structs import replace

from wartable.web.pages import Context
from wartable_games.battletech.rules import turn
from wartable_games.battletech.rules.ground.positions import board_of
from wartable_games.battletech.rules.moving import deployment
from wartable_games.battletech.rules.state import Battle, Unit
from wartable_games.battletech.web import panels
from wartable_games.battletech.web.battle_viewer import BattleViewer
from wartable_games.battletech.web.damage_reports import DamageReport
from wartable_games.battletech.web.glance import glance
from wartable_games.battletech.web.map_view import empty_map
from wartable_games.battletech.web.on_screen import attacking, deploying, lately, moving, reach, sights, walking
from wartable_games.battletech.web.on_screen.overlay import Overlay
from wartable_games.battletech.web.on_screen.tokens import tokens


def context(view: BattleViewer, reports: Sequence[DamageReport], story: Sequence[lately.Line]) -> Context:
    battle, overlay, walkers = view.fight, Overlay(), walking.walkers(view)
    if not view.viewer.read_only:
        overlay.links = {unit.name: view.url(unit=unit.name) for unit in battle.fighting}
    if walker := walkers.get(view.query.get("pilot", "")):
        page = {"panel": walking.context(view, walker, overlay), "back": view.url()}
    else:
        page = _acting(view, overlay) or _looking(view, overlay)
    is_planning = overlay.planned or overlay.target
    captions = [] if is_planning else lately.draw(view, overlay, reports, story)
    walker_urls = {name: view.url(pilot=name) for name in walkers}
    drawn = replace(
        empty_map(board_of(battle)),
        tokens=list(tokens(view, overlay, walker_urls)),
        areas=[area for area in overlay.areas if area.places],
        labels=overlay.labels,
        lines=overlay.lines,
        arrows=overlay.arrows,
        home_edges=[(force.seats[0], force.edge) for force in battle.forces],
        focus=overlay.focus,
        pick_url=overlay.pick_url if overlay.pickable else "",
        pickable=overlay.pickable,
    )
    on_foot = [(walkers[name].pilot.name, url) for name, url in walker_urls.items() if not walker]
    return page | {
        "map": drawn,
        "captions": captions,
        "on_foot": on_foot,
    }


def is_hiding(battle: Battle, seat: str) -> bool:
    """Could the seat's next tap on the map choose a hidden unit's hex?"""
    sets_up = battle.phase == "setup" and any(unit.seat == seat for unit in deployment.yet_to_deploy(battle))
    return sets_up and deployment.hidings_left(battle, seat) > 0


def _acting(view: BattleViewer, overlay: Overlay) -> Context:
    """Nothing, unless it is this seat's go and it hasn't tapped some other unit."""
    battle, sets_up = view.fight, view.fight.phase == "setup"
    due = deployment.yet_to_deploy(battle) if sets_up else turn.units_up(battle)
    up = {unit.name: unit for unit in due if unit.seat == view.viewer.seat}
    if not view.acts or view.query.get("unit") in battle.units.keys() - up.keys():
        return {}
    overlay.chosen = unit = panels.chosen_among(view, up)
    if sets_up:
        panel = deploying.context(view, unit, overlay)
    elif battle.phase == "movement" and not battle.point_blank:
        panel = moving.context(view, unit, overlay)
    else:
        panel = attacking.context(view, unit, overlay)
    return panels.framed(view, unit, up, panel)


def _looking(view: BattleViewer, overlay: Overlay) -> Context:
    """Any unit may be tapped at any time, for where it could go and what it can see."""
    battle = view.fight
    unit = battle.units.get(view.query.get("unit", ""))
    if not (unit and unit.status == "fighting" and (place := battle.place_of(unit))):
        return {}
    overlay.chosen, overlay.focus, enemies = unit, [place.hex], _on_the_map(turn.targets(battle, unit))
    overlay.links |= {name: view.url(unit=unit.name, target=name) for name in enemies} | {unit.name: view.url()}
    looking: Context = {
        "glance": glance(view, unit),
        "ground": f"In {place.hex}: {sights.ground_in_words(board_of(battle)[place.hex])}.",
        "in_sight": sights.in_sight(battle, unit, place, list(enemies.values())),
    }
    if target := enemies.get(view.query.get("target", "")):
        looking["sightline"] = sights.draw(overlay, battle, unit, place, target)
    else:
        reach.draw_next(overlay, battle, unit)
    return {"looking": looking, "back": view.url(), "acts": view.acts}


def _on_the_map(units: list[Unit]) -> dict[str, Unit]:
    return {unit.name: unit for unit in units if unit.place}
