"""A line of sight, drawn on the map and put in words."""

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.words import counted, listed, spaced
from wartable.hexes.arcs import direction
from wartable.hexes.grid import COMPASS, distance
from wartable.web.hexes.view import Area, Line
from wartable_games.battletech.rules import tape
from wartable_games.battletech.rules.ground import positions
from wartable_games.battletech.rules.ground.boards import Terrain
from wartable_games.battletech.rules.ground.line_of_sight import Sight, side_hit
from wartable_games.battletech.rules.state import Battle, Place, Unit
from wartable_games.battletech.web.on_screen.overlay import Overlay


class Sightline(Struct, frozen=True):
    """For battletech/sightline.html."""

    target: Unit
    is_blocked: bool
    words: str


def sight_from(battle: Battle, unit: Unit, place: Place, target: Unit) -> Sight:
    """A unit that is to go somewhere else will be on its feet."""
    prone = unit.prone and place == battle.place_of(unit)
    return tape.line_of_sight(battle, replace(unit, place=place, prone=prone), target)


def draw(overlay: Overlay, battle: Battle, unit: Unit, place: Place, target: Unit) -> Sightline:
    seen, there = sight_from(battle, unit, place, target), positions.whereabouts(battle, target)
    style = "barred" if seen.blocked else "far"
    overlay.target, overlay.focus = target, [place.hex, there.hex]
    overlay.lines.append(Line([place.hex, there.hex], "barred" * seen.blocked))
    overlay.areas.append(Area([each.place for each in seen.obstacles], style))
    far, obstacles = counted(seen.hexes, "hex", "hexes"), [str(each) for each in seen.obstacles]
    if seen.blocked:
        return Sightline(target, True, f"{far}, and out of sight: {listed(obstacles)}.")
    side = side_hit(place.hex, there.hex, there.facing, target.design.kind)
    obstacles += [f"the {seen.target_woods} woods round it"] * (seen.target_woods != "none")
    cover = f"+{seen.modifier} for {listed(obstacles)}" if obstacles else "Nothing is in the way"
    return Sightline(target, False, f"{far}, at its {side}{' side' * (side in ('left', 'right'))}. {cover}.")


def in_sight(battle: Battle, unit: Unit, place: Place, enemies: list[Unit]) -> str:
    """Each with its range, the nearest first."""
    sights = [(sight_from(battle, unit, place, each), each.name) for each in enemies]
    clear = sorted((seen.hexes, name) for seen, name in sights if not seen.blocked)
    return f"In sight: {', '.join(f'{name} at {hexes}' for hexes, name in clear)}." if clear else "No enemy in sight."


def nearest_enemy(battle: Battle, unit: Unit) -> str:
    here = positions.whereabouts(battle, unit).hex
    there = positions.nearest_enemy(battle, unit, here)
    if there is None or there == here:
        return ""
    return f"The nearest enemy is {counted(distance(here, there), 'hex', 'hexes')} {COMPASS[direction(here, there)]}."


def ground_in_words(terrain: Terrain) -> str:
    ground = f"depth {terrain.depth} water" if terrain.wading else spaced(terrain.ground)
    return f"{'bridge' if terrain.bridge is not None else ground}, level {terrain.level}"
