"""Where a unit can walk, run and jump to, drawn on the map."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from wartable.hexes.grid import Hex
from wartable.web.hexes.view import Area, Label
from wartable_games.battletech.rules.ground.routes import Position, Route
from wartable_games.battletech.rules.moving import move_choices
from wartable_games.battletech.rules.moving.movement import Move
from wartable_games.battletech.rules.state import Battle, ThisTurn, Unit
from wartable_games.battletech.web.on_screen.overlay import Overlay

STYLES = {"walked": "near", "ran": "far", "jumped": "apart"}


class Reach(Struct, frozen=True):
    way: Move
    routes: dict[Position, Route]

    @property
    def style(self) -> str:
        return STYLES[self.way.how]

    @property
    def hexes(self) -> dict[Hex, Route]:
        """The route that makes it hardest to hit in each, with the fewest rolls."""
        worst_first = sorted(self.routes.items(), key=lambda each: (-each[1].rolls, each[1].hexes))
        return {where: route for (where, _), route in worst_first}


def reaches(battle: Battle, unit: Unit, ways: Iterable[Move]) -> list[Reach]:
    """Of those ways that it can take."""
    able = (way for way in ways if not way.why_not_this_way(unit) and way.points(unit) > unit.turn.spent)
    return [Reach(way, move_choices.destinations(battle, way)) for way in able]


def draw(overlay: Overlay, unit: Unit, every: Sequence[Reach], *, labelled: bool = True) -> None:
    """Each hex has the colour of the first way that gets there, and what that adds to shots at the unit."""
    shown: set[Hex] = set()
    for reach in every:
        routes = {where: route for where, route in reach.hexes.items() if where not in shown}
        shown.update(routes)
        overlay.areas.append(Area(list(routes), reach.style))
        moved = {route.hexes for route in routes.values()} if labelled else ()
        defences = {hexes: move_choices.effects(unit, reach.way.how, hexes).defence for hexes in moved}
        for where, route in routes.items() if labelled else ():
            if text := (f"+{defences[route.hexes]}" if defences[route.hexes] else "") + "!" * bool(route.rolls):
                overlay.labels.append(Label(where, text, reach.style))


def draw_next(overlay: Overlay, battle: Battle, unit: Unit) -> None:
    """For a unit whose go it isn't: a whole move from where it is now."""
    rested = replace(unit, turn=ThisTurn())
    later = replace(battle, units={**battle.units, unit.name: rested})
    draw(overlay, rested, reaches(later, rested, move_choices.ways(rested)))
