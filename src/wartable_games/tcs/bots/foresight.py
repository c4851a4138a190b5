"""The search's judgement. It sees more than the heuristic's: likely dials, the turn after, and who is the stronger."""

from collections.abc import Mapping, Sequence
from math import dist, remainder
from random import Random

from msgspec.structs import replace

from wartable.tabletop import bases, terrain
from wartable_games.tcs.bots import air
from wartable_games.tcs.bots.appraisal import BOLD, UNMEASURED, WARY, Appraisal, Exchange, Forecast
from wartable_games.tcs.bots.forecasts import forecasts
from wartable_games.tcs.bots.guesses import DialGuess
from wartable_games.tcs.bots.worth import points_left
from wartable_games.tcs.rules import flight
from wartable_games.tcs.rules.activation import Move
from wartable_games.tcs.rules.maneuvers import Maneuver
from wartable_games.tcs.rules.state import Altitude, Battle, Unit
from wartable_games.tcs.rules.turn import turn_limit

DOGFIGHT_PLACES, STRAFING_PLACES = 8, 3  # in a forecast of an aircraft
GLANCE = 60  # degrees that a squad turns from its target, to watch the sky
FORESEEN = 0.6  # the weight of the strafing that is forecast, against that which could come from anywhere
NEXT_TURN = 0.7  # what a shot then is worth, against one now
HIDING = 1.5  # a point suffered against a point dealt, for a unit that is kept out of harm's way
PRESSING, KEEPING_AWAY = 0.4, -0.15  # an inch toward the enemy


class Foresight(Appraisal):
    """For a decision about one unit. `dials` are those of the enemy's aircraft that are yet to fly."""

    def __init__(self, state: Battle, unit: Unit, dials: Mapping[str, DialGuess]) -> None:
        super().__init__(state, unit.seat)
        self.unit, self.dials = unit, dials
        ours, theirs = (len(flight.aircraft(state, seat)) for seat in (unit.seat, state.opponent(unit.seat)))
        outmatched, has_time = self._is_outmatched(), self.leads or not self.late
        self.keeps_away = not unit.is_aerial and outmatched and has_time and (self.leads or ours > theirs)
        if self.keeps_away or (unit.at_half_strength and has_time):
            self.caution = HIDING
        elif unit.is_aerial and outmatched and not self.late and state.mode == "ground":
            self.caution = BOLD  # it won't last, so it does what harm it can
        elif unit.is_aerial and has_time:
            self.caution = WARY
        self._strafers = {} if ours else {name: self._places(name, STRAFING_PLACES, "low") for name in dials}

    def pull(self, exchange: Exchange) -> float:
        if self.keeps_away:
            return KEEPING_AWAY
        return 0 if self.leads else PRESSING / 2 if exchange.attack.worth else PRESSING

    def enemies(self, chance: Random) -> list[Forecast]:
        rough = {places[0].name: places for places in forecasts(self, self.unit, chance)}
        likely = {name: self._places(name, DOGFIGHT_PLACES, "high") for name in self.dials if self.unit.is_aerial}
        return list((rough | likely).values())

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
                worth = max(self.attack(flown, target).worth for target in targets) - air.STRESS * flown.stress
                if worth > best and not air.peril(state, flown, flown.base):
                    best = worth
        return NEXT_TURN * best

    def watching_the_sky(self, move: Move) -> Move:
        """A squad sees half of all round, so it can turn toward the likeliest strafer and keep its target in arc."""
        ships = [places[0].base.centre for places in self._strafers.values() if places[0].base]
        if not (ships and self.unit.is_infantry and self.unit.base) or move.heading is None:
            return move
        here = self.unit.base.centre if move.x is None or move.y is None else (move.x, move.y)
        off = remainder(bases.heading_to(here, min(ships, key=lambda ship: dist(here, ship))) - move.heading, 360)
        return replace(move, heading=round(move.heading + max(-GLANCE, min(off, GLANCE)), 1) % 360)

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

    def _is_outmatched(self) -> bool:
        """Would its side lose a straight fight in the air, or on the ground, whichever the unit is in?"""
        alike = [each for each in self.state.active if each.is_aerial == self.unit.is_aerial]
        ours, theirs = ([each for each in alike if (each.seat == self.seat) is own] for own in (True, False))
        return bool(theirs) and self._might(ours, theirs) < self._might(theirs, ours)

    def _might(self, units: list[Unit], enemies: list[Unit]) -> float:
        """Firepower times staying power."""
        fire = sum(self.weigh(unit, enemy, UNMEASURED).worth for unit in units for enemy in enemies) / len(enemies)
        return fire * sum(map(points_left, units))
