"""The search's judgement. Unlike the heuristic's, it knows the stakes, the enemy's likely moves and the next turn."""

from collections.abc import Mapping, Sequence
from random import Random

from msgspec.structs import replace

from wartable.tabletop import terrain
from wartable_games.tcs.bots import air
from wartable_games.tcs.bots.appraisal import UNMEASURED, Appraisal, Exchange, Forecast
from wartable_games.tcs.bots.forecasts import forecasts
from wartable_games.tcs.bots.guesses import DialGuess
from wartable_games.tcs.bots.stakes import stakes
from wartable_games.tcs.bots.worth import points_left
from wartable_games.tcs.rules.maneuvers import Maneuver
from wartable_games.tcs.rules.state import Altitude, Battle, Unit
from wartable_games.tcs.rules.turn import turn_limit

DOGFIGHT_PLACES, STRAFING_PLACES = 8, 4  # in a forecast of an aircraft
FORESEEN = 0.75  # the weight of the strafing that is forecast, against that which could come from anywhere
NEXT_TURN = 0.7  # what a shot then is worth, against one now
CAUTION, HIDING = 0.65, 1.05  # a point suffered against a point dealt: as a rule, and for a unit that keeps away
PRESSING, KEEPING_AWAY = 0.4, -0.05  # an inch toward the enemy


class Foresight(Appraisal):
    """For a decision about one unit. `dials` and `moved` are what is expected of enemies that are yet to go."""

    def __init__(self, state: Battle, unit: Unit, dials: Mapping[str, DialGuess], moved: Mapping[str, Unit]) -> None:
        super().__init__(state, unit.seat, stakes(state, unit.seat))
        self.unit, self.dials, self.moved = unit, dials, moved
        ours, theirs = map(len, self._sides(aerial=True))
        has_other_hopes = self.leads or (ours > theirs and not self.late)
        self.keeps_away = not unit.is_aerial and has_other_hopes and self._is_outmatched()
        self.caution = HIDING if self.keeps_away else CAUTION
        if unit.is_aerial:
            self.yet_to_move -= moved.keys()  # which way they will face is foreseen too
        self._strafers = {} if unit.is_aerial else {name: self._places(name, STRAFING_PLACES, "low") for name in dials}

    def pull(self, exchange: Exchange) -> float:
        if self.keeps_away:
            return KEEPING_AWAY
        if self.leads:
            return 0
        return PRESSING * (2 if self.late else 1) / (2 if exchange.attack.worth else 1)

    def enemies(self, chance: Random) -> list[Forecast]:
        rough = {places[0].name: places for places in forecasts(self, self.unit, chance)}
        likely = {name: self._places(name, DOGFIGHT_PLACES, "high") for name in self.dials if self.unit.is_aerial}
        return list((rough | likely | {name: [enemy] for name, enemy in self.moved.items()}).values())

    def next_strafe(self, dial: Maneuver, enemies: Sequence[Forecast]) -> float:
        """What the ship could do to a ground unit in the turn after it flies this dial."""
        state, best = self.state, 0.0
        targets = [places[0] for places in enemies if not places[0].is_aerial]
        if not targets or state.turn == turn_limit(state):
            return 0
        ship = air.after(state, replace(self.unit, altitude="low"), dial)
        for maneuver in ship.flyable:
            flown = air.after(state, ship, maneuver)
            if flown.base and terrain.on_table(state.field, flown.base):
                worth = self.best_attack(flown, targets).worth - air.STRESS * flown.stress
                if worth > best and not air.peril(state, flown, flown.base):
                    best = worth
        return NEXT_TURN * best

    def threat(self, enemy: Unit, unit: Unit) -> float:
        anywhere = super().threat(enemy, unit)
        if not (places := self._strafers.get(enemy.name)):
            return anywhere
        foreseen = sum(self.attack(place, unit).worth for place in places) / len(places)
        return FORESEEN * foreseen + (1 - FORESEEN) * anywhere

    def _places(self, name: str, count: int, altitude: Altitude) -> Forecast:
        ship = replace(self.state.units[name], altitude=altitude)
        ship.focus = int("focus" in ship.profile.actions)
        return [air.after(self.state, ship, dial) for dial in self.dials[name].sample(count)]

    def _sides(self, *, aerial: bool) -> tuple[list[Unit], list[Unit]]:
        """Its own and the enemy's."""
        units = [unit for unit in self.state.active if unit.is_aerial == aerial]
        return [unit for unit in units if unit.seat == self.seat], [unit for unit in units if unit.seat != self.seat]

    def _is_outmatched(self) -> bool:
        """Would its side lose a straight fight on the ground?"""
        ours, theirs = self._sides(aerial=False)
        return bool(theirs) and self._might(ours, theirs) < self._might(theirs, ours)

    def _might(self, units: list[Unit], enemies: list[Unit]) -> float:
        """Firepower times staying power."""
        by_points = Appraisal(self.state, self.seat)
        fire = sum(by_points.weigh(unit, enemy, UNMEASURED).worth for unit in units for enemy in enemies) / len(enemies)
        return fire * sum(map(points_left, units))
