"""The Moves that a unit weighs in a trial fight. Those for a position are worked out once."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from wartable_games.mechops.bots.worth import Arms
from wartable_games.mechops.rules.moves import Move
from wartable_games.mechops.rules.state import Fight, Unit

EXPOSURE = 0.16  # the share of the enemy's fire on a zone that a unit there expects to take
OUT_OF_RANGE = 1.5  # the firepower that it gives for each zone nearer to an enemy that it can't yet hurt


class Step(Struct, gc=False):
    move: Move
    distance: dict[str, int]  # from where it leaves the unit
    gain: float  # in firepower, once the unit has arrived
    risk: float  # the damage that it would take there, beyond what it would here


class Steps:
    def __init__(self, arms: Mapping[str, Arms]) -> None:
        self._arms = arms
        self._known: dict[tuple[object, ...], list[Step]] = {}

    def of(self, fight: Fight, unit: Unit, enemies: list[Unit]) -> list[Step]:
        position = unit.name, unit.zone, unit.heading, *[(enemy.name, enemy.zone) for enemy in enemies]
        if (steps := self._known.get(position)) is None:
            steps = self._known[position] = self._work_out(fight, replace(unit, prone=False, this_round=()), enemies)
        return steps

    def _work_out(self, fight: Fight, unit: Unit, enemies: list[Unit]) -> list[Step]:
        fire = self._arms[unit.name].firepower

        def own_fire(zone: str) -> float:
            distances = (fight.zones[zone].distance[enemy.zone] for enemy in enemies)
            return max(fire[zones] or -OUT_OF_RANGE * max(zones - 1, 0) for zones in distances)

        def exposure(zone: str) -> float:
            distance = fight.zones[zone].distance
            return EXPOSURE * sum(self._arms[enemy.name].firepower[distance[enemy.zone]] for enemy in enemies)

        fire_here, exposure_here = own_fire(unit.zone), exposure(unit.zone)
        # Of two that are as good, the more central comes first.
        zones = sorted(fight.zones, key=lambda zone: sum(fight.zones[zone].distance.values()))
        return [
            Step(
                move,
                fight.zones[move.end(fight, unit)[0]].distance,
                own_fire(move.to) - fire_here,
                exposure(move.to) - exposure_here,
            )
            for move in map(Move, zones)
            if not move.why_cant(fight, unit)
        ]
