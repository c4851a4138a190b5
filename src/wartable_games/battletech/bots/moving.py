"""The movement phase: each hex in reach is weighed against the quarry, and the best against all who are near."""

from collections.abc import Iterator, Mapping
from heapq import nlargest
from math import sqrt
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.words import listed
from wartable.hexes.arcs import direction
from wartable.hexes.grid import Hex
from wartable_games.battletech.bots import ways, worth
from wartable_games.battletech.bots.aims import Aim, aim_of
from wartable_games.battletech.bots.firepower import chance
from wartable_games.battletech.bots.prospects import Foe, Posture, Prospects, posture_after
from wartable_games.battletech.bots.situation import Situation
from wartable_games.battletech.bots.worth import Idea
from wartable_games.battletech.rules.ground import positions
from wartable_games.battletech.rules.ground.routes import Position, Route
from wartable_games.battletech.rules.moving import footing, move_choices, movement, speeds
from wartable_games.battletech.rules.moving.movement import Move
from wartable_games.battletech.rules.state import ThisTurn, Unit
from wartable_games.battletech.rules.terms import Moved

SHORTLIST, FOES_WEIGHED, FACINGS_WEIGHED = 14, 5, 3
TURNS = (0, 1, -1, 2, -2, 3)  # from the facing that it wants
A_LANCE = 4  # units: in a larger force, each draws less of the enemy's fire
A_TURN = 0.8  # MP
A_PRISONER, A_FAILED_MASC, A_SKID, DEEP_WATER = 15, 60, 8, 3
FAILING_JETS = (7 - movement.ACROBAT_FAILS) / 6


class Gait(Struct, frozen=True):
    order: Move  # with nowhere to go yet
    routes: Mapping[Position, Route]
    risk: float = 0


class Spot(Struct, frozen=True):
    """Where a move might end."""

    gait: Gait
    hex: Hex
    wanted: int  # the facing
    facings: list[int]  # that it can reach, the nearest to that first


def ideas(situation: Situation, unit: Unit, random: Random) -> Iterator[Idea]:
    """The best is first."""
    judge = Judge(situation, unit, aim_of(situation, unit, random))
    foes = judge.prospects.foes
    spots = [spot for gait in _gaits(situation, unit) for spot in judge.spots(gait)]
    staying = spots[0]
    shortlist = nlargest(SHORTLIST, spots[1:], key=lambda spot: judge.weigh(spot, spot.facings[0], foes[:1]))
    if_jets_fail = judge.weigh(staying, staying.facings[0], foes)
    weighed = []
    for spot in (staying, *shortlist):
        for facing in spot.facings[:FACINGS_WEIGHED]:
            value = judge.weigh(spot, facing, foes)
            weighed.append((value + FAILING_JETS * (if_jets_fail - value) * spot.gait.order.acrobat, spot, facing))
    for value, spot, facing in sorted(weighed, key=lambda each: -each[0]):
        order = spot.gait.order if spot is staying else replace(spot.gait.order, to=spot.hex, facing=facing)
        yield Idea(order, value, judge.reason(spot, facing))


def _gaits(situation: Situation, unit: Unit) -> Iterator[Gait]:
    """Staying is first. MASC and abilities are only for the places that it can't reach without them."""
    battle = situation.battle
    place = positions.whereabouts(battle, unit)
    yield Gait(Move(unit.name), {(place.hex, place.facing): Route(0, 0, "")}, worth.LYING_DOWN * unit.prone)
    plain: dict[Moved, Mapping[Position, Route]] = {}
    for order in move_choices.ways(unit):
        upright = replace(unit, prone=False, turn=ThisTurn(order.how, hexes=1))
        rolls = (order.stand_up and not footing.is_sure_footed(unit)) + bool(footing.strain(upright))
        risk = rolls * worth.risk_of_falling(upright)
        if order.masc and unit.turn.masc is None:
            risk += A_FAILED_MASC * (1 - chance(speeds.MASC_NUMBERS[speeds.masc_step(battle, unit)]))
        routes = move_choices.destinations(battle, order)
        if order.how in plain:
            routes = {position: route for position, route in routes.items() if position not in plain[order.how]}
        plain.setdefault(order.how, routes)
        yield Gait(order, routes, risk)


class Judge:
    def __init__(self, situation: Situation, unit: Unit, aim: Aim) -> None:
        self.situation, self.unit, self.aim = situation, unit, aim
        self.prospects = Prospects(situation, unit, aim.enemies[:FOES_WEIGHED])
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
        self._wanted: dict[Hex, tuple[int, float]] = {}

    def spots(self, gait: Gait) -> Iterator[Spot]:
        routes = gait.routes
        for where in dict.fromkeys(where for where, _ in routes):
            wanted, _ = self._course(where)
            facings = [facing for turn in TURNS if (where, facing := (wanted + turn) % 6) in routes]
            yield Spot(gait, where, wanted, facings)

    def _course(self, where: Hex) -> tuple[int, float]:
        """The facing that it wants there, and the worth of the hex itself."""
        if where not in self._wanted:
            aim, prospects = self.aim, self.prospects
            to_go, facing = aim.mp[where], None
            line = prospects.line(prospects.foes[0], where) if aim.best_range else None
            if line and line.out is not None and line.hexes <= prospects.reach:
                facing = direction(where, prospects.foes[0].place.hex)
                to_go = max(0, to_go - aim.best_range) if line.hexes > aim.best_range else 0
            value = A_PRISONER * (where in self.prisoners) - aim.pull * to_go
            value -= DEEP_WATER * max(0, positions.wading(prospects.board, self.unit.design, where) - 1)
            self._wanted[where] = ways.onward(aim.mp, where) if facing is None else facing, value
        return self._wanted[where]

    def _posture(self, how: Moved, hexes: int) -> Posture:
        if (how, hexes) not in self._postures:
            unit = self.unit if how == "still" else replace(self.unit, prone=False)
            self._postures[how, hexes] = posture_after(unit, how, hexes)
        return self._postures[how, hexes]

    def weigh(self, spot: Spot, facing: int, foes: list[Foe]) -> float:
        gait, aim = spot.gait, self.aim
        route = gait.routes[spot.hex, facing]
        posture = self._posture(gait.order.how, route.hexes)
        prospect = self.prospects.at(spot.hex, facing, posture, foes)
        turns = min((facing - spot.wanted) % 6, (spot.wanted - facing) % 6)
        gain = aim.eagerness * prospect.dealt * (not gait.order.speed_demon) + self._course(spot.hex)[1]
        risks = gait.risk + route.rolls * self.a_roll + posture.heat_cost + self.caution * prospect.suffered
        return gain - risks - aim.pull * A_TURN * turns

    def reason(self, spot: Spot, facing: int) -> str:
        order = spot.gait.order
        posture = self._posture(order.how, spot.gait.routes[spot.hex, facing].hexes)
        prospect = self.prospects.at(spot.hex, facing, posture, self.prospects.foes)
        if spot.hex in self.prisoners:
            return f"there it captures {self.prisoners[spot.hex]}"
        if not (self.aim.best_range and prospect.target and prospect.line) or order.speed_demon:
            return "no move would leave it better off" if order.how == "still" else f"it moves {self.aim.purpose}"
        line, name = prospect.line, prospect.target.unit.name
        mark = f"{name}'s rear" if line.side == "rear" else name
        clauses = [f"from {spot.hex} it has a shot at {mark} at range {line.hexes}"]
        if order.how == "still":
            clauses.append("aims best by standing still")
        if harder := [
            f"+{n} {cause}" for n, cause in ((posture.evasion, "for its move"), (line.back, "for cover")) if n and n > 0
        ]:
            clauses.append(f"is harder to hit ({listed(harder)})")
        return listed(clauses)
