"""The movement phase: each hex in reach is weighed against the quarry, and the best against all who are near."""

from collections.abc import Iterator, Mapping
from heapq import nlargest
from math import inf, sqrt
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.words import listed
from wartable.hexes.grid import Hex
from wartable_games.battletech.bots import worth
from wartable_games.battletech.bots.aims import Aim, aim_of
from wartable_games.battletech.bots.firepower import chance
from wartable_games.battletech.bots.prospects import Fighter, Foe, Posture, Prospects, posture_after
from wartable_games.battletech.bots.situation import Situation
from wartable_games.battletech.bots.worth import Idea
from wartable_games.battletech.rules.ground import positions
from wartable_games.battletech.rules.ground.routes import Position, Route
from wartable_games.battletech.rules.moving import footing, move_choices, speeds
from wartable_games.battletech.rules.moving.movement import Move
from wartable_games.battletech.rules.state import ThisTurn, Unit
from wartable_games.battletech.rules.terms import Moved

SHORTLIST, IN_HASTE = 14, 6  # places that are weighed in full
FOES_WEIGHED, FACINGS_WEIGHED = 5, 3
TURNS = (0, 1, -1, 2, -2, 3)  # from the facing that it wants
A_LANCE = 4  # units: in a larger force, each draws less of the enemy's fire
A_TURN = 0.8  # MP
A_PRISONER, A_FAILED_MASC, A_SKID, DEEP_WATER = 15, 60, 8, 3


class Gait(Struct, frozen=True):
    order: Move  # with nowhere to go yet
    routes: Mapping[Position, Route]
    risk: float = 0


class Ground(Struct, frozen=True, gc=False):
    """A hex, whichever way the unit gets there."""

    worth: float
    facing: int  # that it wants there


Spot = tuple[Gait, Hex]  # where a move might end


def ideas(situation: Situation, unit: Unit, random: Random, *, hasty: bool = False) -> Iterator[Idea]:
    """The best is first. If `hasty`, it weighs fewer places, and none that take MASC or an ability."""
    judge = Judge(situation, unit, aim_of(situation, unit, random))
    foes, quarry = judge.prospects.foes, judge.prospects.foes[:1]
    staying, *others = [(gait, at) for gait in _gaits(situation, unit, hasty) for at in dict(gait.routes.keys())]
    shortlist = nlargest(
        IN_HASTE if hasty else SHORTLIST, others, key=lambda spot: judge.best_facing(spot, quarry, 1)[0]
    )
    if_jets_fail, _ = judge.best_facing(staying, foes, 1)
    weighed, failing_jets = [], (7 - unit.tables.abilities.acrobat_fails) / 6
    for spot in (staying, *shortlist):
        value, facing = judge.best_facing(spot, foes, FACINGS_WEIGHED)
        weighed.append((value + failing_jets * (if_jets_fail - value) * spot[0].order.acrobat, spot, facing))
    for value, spot, facing in sorted(weighed, key=lambda each: -each[0]):
        gait, where = spot
        order = gait.order if spot is staying else replace(gait.order, to=where, facing=facing)
        yield Idea(order, value, judge.reason(spot, facing))


def _gaits(situation: Situation, unit: Unit, hasty: bool) -> Iterator[Gait]:
    """Staying is first. MASC and abilities are only for the places that it can't reach without them."""
    battle = situation.battle
    place = positions.whereabouts(battle, unit)
    yield Gait(Move(unit.name), {(place.hex, place.facing): Route(0, 0, "")}, worth.LYING_DOWN * unit.prone)
    plain: dict[Moved, Mapping[Position, Route]] = {}
    for order in move_choices.ways(unit):
        if hasty and order.how in plain:
            continue
        upright = replace(unit, prone=False, turn=ThisTurn(order.how, hexes=1))
        risk = worth.risk_of_falling(upright) * bool(footing.strain(upright))
        if order.stand_up and not footing.is_sure_footed(unit):
            risk += worth.risk_of_falling(upright, unit.tables.piloting.standing_up)
        if order.masc and unit.turn.masc is None:
            risk += A_FAILED_MASC * (1 - chance(speeds.masc_number(battle, unit)))
        routes = move_choices.destinations(battle, order)
        if order.how in plain:
            routes = {position: route for position, route in routes.items() if position not in plain[order.how]}
        plain.setdefault(order.how, routes)
        yield Gait(order, routes, risk)


class Judge:
    def __init__(self, situation: Situation, unit: Unit, aim: Aim) -> None:
        self.situation, self.unit, self.aim = situation, unit, aim
        enemies = [Fighter.of(situation, enemy) for enemy in aim.enemies[:FOES_WEIGHED]]
        self.prospects = Prospects(situation, unit, situation.guns(unit), enemies)
        self.board = positions.board_of(situation.battle)
        self.caution = aim.caution * min(1, sqrt(A_LANCE / len(situation.friends)))
        a_failure = worth.fall_cost(unit) if unit.design.kind == "mech" else A_SKID
        self.a_roll = a_failure * (1 - worth.chance_to_keep_footing(unit))
        battle = situation.battle
        self.prisoners = {
            other.pilot.hex: other.pilot.name
            for other in battle.units.values()
            if other.pilot.fate == "ejected" and other.turn.pilot_walked and battle.are_enemies(unit.seat, other.seat)
            if unit.design.kind != "vtol"
        }
        self._postures: dict[tuple[Moved, int], Posture] = {}
        self._grounds: dict[Hex, Ground] = {}

    def _ground(self, where: Hex) -> Ground:
        aim, prospects = self.aim, self.prospects
        to_go, line = aim.to_go[where], prospects.foes[0][1][where] if aim.best_range else None
        if line and line.out is not None and line.hexes <= prospects.guns.reach:
            facing = line.bearing.facing
            to_go = max(0, to_go - aim.best_range) if line.hexes > aim.best_range else 0
        else:
            facing = aim.to_go.onward(where)
        value = A_PRISONER * (where in self.prisoners) - aim.pull * to_go
        value -= DEEP_WATER * max(0, positions.wading(self.board, self.unit.design, where) - 1)
        ground = self._grounds[where] = Ground(value, facing)
        return ground

    def _posture(self, how: Moved, hexes: int) -> Posture:
        if not (posture := self._postures.get((how, hexes))):
            unit = self.unit if how == "still" else replace(self.unit, prone=False)
            posture = self._postures[how, hexes] = posture_after(unit, how, hexes)
        return posture

    def best_facing(self, spot: Spot, foes: list[Foe], tries: int) -> tuple[float, int]:
        """With its worth. It tries so many of those that it can reach."""
        (gait, where), aim, best = spot, self.aim, (-inf, 0)
        ground = self._grounds.get(where) or self._ground(where)
        for turn in TURNS:
            facing = (ground.facing + turn) % 6
            if route := gait.routes.get((where, facing)):
                posture = self._posture(gait.order.how, route.hexes)
                prospect = self.prospects.at(where, facing, posture, foes)
                gain = aim.eagerness * prospect.dealt * (not gait.order.speed_demon) + ground.worth
                risks = gait.risk + route.rolls * self.a_roll + posture.heat_cost + self.caution * prospect.suffered
                if (value := gain - risks - aim.pull * A_TURN * abs(turn)) > best[0]:
                    best = value, facing
                if not (tries := tries - 1):
                    break
        return best

    def reason(self, spot: Spot, facing: int) -> str:
        gait, where = spot
        order, posture = gait.order, self._posture(gait.order.how, gait.routes[where, facing].hexes)
        prospect = self.prospects.at(where, facing, posture, self.prospects.foes)
        if where in self.prisoners:
            return f"there it captures {self.prisoners[where]}"
        if not (self.aim.best_range and prospect.target and prospect.line) or order.speed_demon:
            return "no move would leave it better off" if order.how == "still" else f"it moves {self.aim.purpose}"
        line, name = prospect.line, prospect.target.name
        mark = f"{name}'s rear" if line.side == "rear" else name
        clauses = [f"from {where} it has a shot at {mark} at range {line.hexes}"]
        if order.how == "still":
            clauses.append("aims best by standing still")
        if harder := [
            f"+{n} {cause}" for n, cause in ((posture.evasion, "for its move"), (line.back, "for cover")) if n and n > 0
        ]:
            clauses.append(f"is harder to hit ({listed(harder)})")
        return listed(clauses)
