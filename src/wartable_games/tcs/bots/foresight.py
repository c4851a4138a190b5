"""The search's judgement. It sees more than the heuristic's: likely dials, the turn after, and who is the stronger."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from math import dist, remainder
from random import Random

from msgspec.structs import replace

from wartable.tabletop import bases, paths, terrain
from wartable.tabletop.plane import gap_to_point
from wartable_games.tcs.bots import air
from wartable_games.tcs.bots.appraisal import BOLD, UNMEASURED, WARY, Appraisal, Exchange, Forecast
from wartable_games.tcs.bots.forecasts import forecasts
from wartable_games.tcs.bots.guesses import DialGuess
from wartable_games.tcs.bots.worth import Idea, points_left
from wartable_games.tcs.rules.activation import Move
from wartable_games.tcs.rules.deployment import Deploy, free_spots
from wartable_games.tcs.rules.maneuvers import Maneuver
from wartable_games.tcs.rules.state import Altitude, Battle, Unit
from wartable_games.tcs.rules.turn import turn_limit

DOGFIGHT_PLACES, STRAFING_PLACES = 8, 3  # in a forecast of an aircraft
GLANCE = 60  # degrees that a squad turns from its target, to watch the sky
SPOTS = 12  # to deploy in: about one rank
FORESEEN = 0.6  # the weight of the strafing that is forecast, against that which could come from anywhere
NEXT_TURN = 0.7  # what a shot then is worth, against one now
HIDING = 1.5  # a point suffered against a point dealt, for a unit that is kept out of harm's way
PRESSING, KEEPING_AWAY = 0.4, -0.05  # an inch toward the enemy


class Foresight(Appraisal):
    """For a decision about one unit. `dials` are those of the enemy's aircraft that are yet to fly."""

    def __init__(self, state: Battle, unit: Unit, dials: Mapping[str, DialGuess]) -> None:
        super().__init__(state, unit.seat)
        self.unit, self.dials = unit, dials
        ours, theirs = map(len, self._sides(aerial=True))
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
        if self.leads:
            return 0
        return PRESSING * (2 if self.late else 1) / (2 if exchange.attack.worth else 1)

    def enemies(self, chance: Random) -> list[Forecast]:
        rough = {places[0].name: places for places in forecasts(self, self.unit, chance)}
        likely = {name: self._places(name, DOGFIGHT_PLACES, "high") for name in self.dials if self.unit.is_aerial}
        if self.keeps_away:
            coming = [places[0] for name, places in rough.items() if name in self.yet_to_move]
            likely = {enemy.name: [enemy, self._advanced(enemy)] for enemy in coming if not enemy.is_aerial}
        return list((rough | likely).values())

    def by_the_woods(self, order: Deploy) -> Iterator[Idea]:
        """A unit that is to keep away deploys where it can take shelter at once, under an aircraft if need be."""
        if self.keeps_away and (woods := terrain.layout(self.state.field).woods):
            ground = replace(self.state, units={name: u for name, u in self.state.units.items() if not u.is_aerial})
            spots = islice(free_spots(ground, self.unit), SPOTS)
            spot = min(spots, key=lambda spot: min(gap_to_point(wood, spot.x, spot.y) for wood in woods))
            yield Idea(replace(order, x=spot.x, y=spot.y), 2, "it would lose a firefight, so it starts near woods")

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

    def _advanced(self, enemy: Unit) -> Unit:
        """After a full move toward the unit."""
        if not (enemy.base and self.unit.base):
            return enemy
        toward = bases.heading_to(enemy.base.centre, self.unit.base.centre)
        return replace(enemy, base=paths.slide(self.state.field, enemy.base, toward, enemy.allowance, [self.unit.base]))

    def _places(self, name: str, count: int, altitude: Altitude) -> Forecast:
        ship = replace(self.state.units[name], altitude=altitude)
        ship.focus = int("focus" in ship.profile.actions)
        return [air.after(self.state, ship, dial) for dial in self.dials[name].sample(count)]

    def _sides(self, *, aerial: bool) -> tuple[list[Unit], list[Unit]]:
        """Its own and the enemy's, deployed or not."""
        units = [u for u in self.state.units.values() if u.is_aerial == aerial and u.status in ("reserve", "active")]
        return [unit for unit in units if unit.seat == self.seat], [unit for unit in units if unit.seat != self.seat]

    def _is_outmatched(self) -> bool:
        """Would its side lose a straight fight in the air, or on the ground, whichever the unit is in?"""
        ours, theirs = self._sides(aerial=self.unit.is_aerial)
        return bool(theirs) and self._might(ours, theirs) < self._might(theirs, ours)

    def _might(self, units: list[Unit], enemies: list[Unit]) -> float:
        """Firepower times staying power."""
        fire = sum(self.weigh(unit, enemy, UNMEASURED).worth for unit in units for enemy in enemies) / len(enemies)
        return fire * sum(map(points_left, units))
