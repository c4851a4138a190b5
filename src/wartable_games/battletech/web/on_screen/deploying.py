"""The panel for setting up: tap a hex, turn the unit if need be, and set it up or hide it there."""

from msgspec.structs import replace

from wartable.hexes.grid import COMPASS, FACINGS
from wartable.web.hexes.view import Area, Arrow
from wartable.web.pages import Context
from wartable_games.battletech.rules.ground.positions import board_of
from wartable_games.battletech.rules.moving import deployment
from wartable_games.battletech.rules.moving.deployment import Deploy, DeployHidden, DeployRest
from wartable_games.battletech.rules.state import Unit
from wartable_games.battletech.web.battle_viewer import BattleViewer
from wartable_games.battletech.web.on_screen.overlay import Overlay
from wartable_games.battletech.web.on_screen.sights import ground_in_words


def context(view: BattleViewer, unit: Unit, overlay: Overlay) -> Context:
    battle, board = view.fight, board_of(view.fight)
    places = {place.hex: place for place in deployment.places_for(battle, unit)}
    anywhere, hidings = deployment.defends(battle, unit.seat), deployment.hidings_left(battle, unit.seat)
    overlay.pick_url, overlay.pickable, overlay.focus = view.url(unit=unit.name, to=""), places, list(places)[:1]
    if not anywhere:
        overlay.areas.append(Area(places))
    panel: Context = {
        "template": "battletech/panel_deploy.html",
        "where": "any hex" if anywhere else f"a marked hex on the {battle.force_of(unit.seat).edge} edge",
        "enemy_edges": [force.edge for force in battle.forces if unit.seat not in force.seats] if anywhere else [],
        "hidings": hidings,
        "rest": view.button(DeployRest()),
    }
    if not (place := places.get(view.query.get("to", ""))):
        return panel
    facing = view.one_of("facing", (place.facing, *FACINGS))
    overlay.planned, overlay.focus = replace(place, facing=facing), [place.hex]
    for way in FACINGS if unit.design.kind != "battle_armor" else ():
        url = view.url(unit=unit.name, to=place.hex, facing=way)
        overlay.arrows.append(Arrow(place.hex, way, f"Face {COMPASS[way]}", url, style="chosen" * (way == facing)))
    return panel | {
        "spot": f"{place.hex}: {ground_in_words(board[place.hex])}, facing {COMPASS[facing]}",
        "deploy": view.button(Deploy(unit.name, place.hex, facing), "Set up here"),
        "hide": hidings > 0 and view.button(DeployHidden(unit.name, place.hex, facing), "Hide here"),
    }
