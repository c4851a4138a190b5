"""A move on a board, worked out from what its player can see."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.refusals import Refusal
from wartable.hexes.grid import COMPASS, FACINGS, Hex, distance
from wartable_games.battletech.rules.ground import paths, positions, routes
from wartable_games.battletech.rules.ground.boards import Board
from wartable_games.battletech.rules.ground.paths import Path, Roll
from wartable_games.battletech.rules.ground.routes import Position, Route
from wartable_games.battletech.rules.state import Battle, Place, Unit
from wartable_games.battletech.rules.terms import Moved, Mover
from wartable_games.battletech.rules.units import condition

RULE = "battletech.movement"
LEAVING_MP = 1  # to step off the map


class Course(Struct, frozen=True, gc=False):
    how: Moved
    start: Place  # facing as it does once it has stood up
    steps: str  # a jump has none
    path: Path
    end: Place
    mp_left: int

    @classmethod
    def nowhere(cls, how: Moved, start: Place) -> "Course":
        return cls(how, start, "", Path(start.hex, start.facing, 0, 0, (), ()), start, 0)


class Pace(Struct, frozen=True, gc=False):
    """A unit that is about to move in one way, with so many MP."""

    battle: Battle
    unit: Unit
    how: Moved
    mp: int  # less what standing up, dropping and climbing take
    rising: bool  # it stands up first, and may face any way as it does
    climb: int
    board: Board
    start: Place
    mover: Mover
    taken: set[Hex]  # by any unit or wreck: only in these can there be one in its way
    ace: bool

    @classmethod
    def of(cls, battle: Battle, unit: Unit, how: Moved, mp: int, rising: bool, climb: int) -> "Pace":
        assert battle.board
        taken = {other.place.hex for other in battle.units.values() if other.place}
        if battle.sealed:
            taken.update(place.hex for hideouts in battle.sealed.values() for place in hideouts.values())
        start, ace = unit.place or positions.whereabouts(battle, unit), "maneuvering_ace" in unit.pilot.abilities
        return cls(battle, unit, how, mp, rising, climb, battle.board, start, unit.design.mover, taken, ace)

    @property
    def barred(self) -> list[Hex]:
        return positions.barred(self.battle, self.unit)

    def _from(self, facing: int) -> Mapping[Position, Route]:
        start, mp = self.start.hex, self.mp
        near = frozenset([at for at in self.barred if distance(start, at) <= mp + paths.PAVEMENT_BONUS])
        found = routes.reachable(self.unit.tables, self.board, start, facing, mp, self.how, self.mover, near, self.ace)
        if self.how == "jumped" or self._is_fresh:
            return found
        return {at: route for at, route in found.items() if route.mp <= mp}

    def reachable(self) -> dict[Position, Route]:
        """Every hex and facing in which it could end."""
        found: dict[Position, Route] = {}
        for facing in FACINGS if self.rising else (self.start.facing,):
            routed = self._from(facing)
            if found:
                routed = {at: way for at, way in routed.items() if at not in found or way.mp < found[at].mp}
            found.update(routed)
        if self.unit.prone and not self.rising:
            return {at: route for at, route in found.items() if at[0] == self.start.hex}
        for where in self.taken:
            if self.why_no_room(self.place(where, 0)):
                for facing in FACINGS:
                    found.pop((where, facing), None)
        return found

    def place(self, where: Hex, facing: int) -> Place:
        """A VTOL keeps its height above the ground, the treetops and the roofs, unless it climbs or dives."""
        if self.mover != "vtol":
            return Place(where, facing)
        lowest = positions.arriving(self.board, self.unit.design, where, facing)
        return replace(lowest, elevation=lowest.elevation + self.height + self.climb)

    @property
    def height(self) -> int:
        """The levels by which a VTOL could dive."""
        return self.start.elevation - positions.arriving(self.board, self.unit.design, self.start.hex, 0).elevation

    def why_no_room(self, end: Place) -> Refusal | None:
        if end.hex not in self.taken or (end.hex == self.start.hex and not self.climb):
            return None
        return positions.why_no_room(self.battle, self.unit, end)

    def to(self, where: Hex, facing: int | None) -> Course | Refusal:
        """By the cheapest route. Without a `facing`, it keeps the one in which it arrives."""
        if where not in self.board:
            return Refusal(f"The map has no hex {where}.", RULE)
        if refusal := self.why_no_room(self.place(where, 0)):
            return refusal
        if self.how == "jumped":
            return self.jump(where, self.start.facing if facing is None else facing)
        ways = [
            (route.mp, route.rolls, -route.hexes, route.steps, first)
            for first in (FACINGS if self.rising else (self.start.facing,))
            for last in (FACINGS if facing is None else (facing,))
            if (route := self._from(first).get((where, last)))
        ]
        if ways:
            *_, steps, first = min(ways)
            return self.by(steps, first)
        ahead = self.by("F", self.start.facing)  # which a unit that can't run may still manage
        if isinstance(ahead, Course) and ahead.end.hex == where and facing in (None, ahead.end.facing):
            return ahead
        way = "" if facing is None else f", facing {COMPASS[facing]},"
        return Refusal(f"{self.unit.name} can't get to {where}{way} with the {self.mp} MP that it has for that.", RULE)

    def can_land_in(self, where: Hex) -> bool:
        return routes.can_land(self.board, self.start.hex, where, self.mp, self.mover)

    def jump(self, where: Hex, facing: int) -> Course | Refusal:
        hexes = distance(self.start.hex, where)
        if not self.can_land_in(where):
            because = "the terrain is in the way" if 0 < hexes <= self.mp else f"it jumps from 1 to {self.mp} hexes"
            return Refusal(f"{self.unit.name} can't jump to {where}: {because}.", RULE)
        peril = paths.peril_of(self.board[where], self.mover, rubble=False)
        rolls = (Roll(peril, hexes, where, facing),) if peril else ()
        path = Path(where, facing, hexes, hexes, (where,), rolls)
        return Course(self.how, self.start, "", path, Place(where, facing), self.mp - hexes)

    def by(self, steps: str, facing: int) -> Course | Refusal:
        """`facing` is the one in which it sets out."""
        unit, start = self.unit, self.start
        way = unit.tables, self.board, start.hex, facing, steps, self.how, self.mover
        path = paths.follow(*way, self.taken, ace=self.ace)
        if isinstance(path, Refusal):  # perhaps only by a unit that it may pass
            path = paths.follow(*way, self.barred, ace=self.ace)
        if isinstance(path, Refusal):
            return path
        if unit.prone and path.entered and not self.rising:
            return Refusal(f"{unit.name} is prone, and can only turn until it stands up.", "battletech.standing_up")
        if (left := self.mp - path.mp) < 0 and not self._stretches_to(path):
            return Refusal(f"That takes {path.mp} MP, and {unit.name} has {self.mp} for it.", RULE)
        if facing != start.facing:
            start = Place(start.hex, facing, start.elevation)
        end = self.place(path.end, path.facing)
        return self.why_no_room(end) or Course(self.how, start, steps, path, end, left if left > 0 else 0)

    def _stretches_to(self, path: Path) -> bool:
        """Though it costs more MP than the unit has."""
        minimum = path.is_minimum or (self.mover == "battle_armor" and len(path.entered) == 1)
        return bool(self.mp and path.mp <= self.mp + path.bonus) or (minimum and self._is_fresh)

    @property
    def _is_fresh(self) -> bool:
        """It has MP, and spends none on anything else, so it may always enter the hex ahead."""
        return not (self.rising or self.climb or self.unit.turn.spent) and condition.walk_mp(self.unit) > 0

    def home(self) -> Course | None:
        """To the home edge, with the MP left to step off the map."""
        edge = self.battle.force_of(self.unit.seat).edge
        if self.board.hexes_from(edge, self.start.hex) >= self.mp:
            return None
        if not self.board.hexes_from(edge, self.start.hex):
            return Course.nowhere(self.how, self.start)
        exits = [
            (route.rolls, route.mp, at)
            for at, route in self.reachable().items()
            if not self.board.hexes_from(edge, at[0]) and route.mp + LEAVING_MP <= self.mp
        ]
        course = self.to(*min(exits)[-1]) if exits else None
        return course if isinstance(course, Course) else None
