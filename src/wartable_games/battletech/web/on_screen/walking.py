"""The panel for a pilot on foot."""

from wartable.hexes.grid import COMPASS, neighbours
from wartable.web.hexes.view import Area
from wartable.web.pages import Context
from wartable_games.battletech.rules.ground.positions import board_of
from wartable_games.battletech.rules.moving.on_foot import WalkPilot
from wartable_games.battletech.rules.state import Unit
from wartable_games.battletech.web.battle_viewer import BattleViewer
from wartable_games.battletech.web.on_screen.overlay import Overlay


def walkers(view: BattleViewer) -> dict[str, Unit]:
    """The units whose pilots this seat may walk now."""
    units = view.fight.units
    return {name: u for name, u in units.items() if u.pilot.hex and not view.why_not(WalkPilot(name, u.pilot.hex))}


def context(view: BattleViewer, unit: Unit, overlay: Overlay) -> Context:
    start = unit.pilot.hex
    assert start
    ways = {to: way for to, way in zip(neighbours(start), COMPASS, strict=True) if to in board_of(view.fight)}
    overlay.pick_url, overlay.pickable, overlay.focus = view.url(pilot=unit.name, to=""), ways, [start]
    overlay.areas.append(Area(ways))
    offers = [view.button(WalkPilot(unit.name, start), "Stay there")]
    if (to := view.query.get("to", "")) in ways:
        overlay.areas.append(Area([to], "chosen"))
        offers.insert(0, view.button(WalkPilot(unit.name, to), f"Walk {ways[to]}"))
    return {"template": "battletech/panel_walk.html", "pilot": unit.pilot, "offers": offers}
