"""Which dials a player is likely to have set, judged from what everybody can see."""

from math import exp
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from wartable_games.tcs.bots import air
from wartable_games.tcs.bots.appraisal import Appraisal
from wartable_games.tcs.bots.forecasts import forecasts
from wartable_games.tcs.rules.maneuvers import Maneuver
from wartable_games.tcs.rules.state import Battle, Dials, Phase, Unit

DOUBT = 0.4  # points: a dial that looks so much worse to its player is e times less likely


class DialGuess(Struct, frozen=True):
    weights: dict[Maneuver, float]  # the likeliest first

    def draw(self, chance: Random) -> Maneuver:
        return chance.choices(list(self.weights), list(self.weights.values()))[0]

    def sample(self, count: int) -> list[Maneuver]:
        """So many dials, each as often as it is likely."""
        step, below = sum(self.weights.values()) / count, 0.0
        dials: list[Maneuver] = []
        for maneuver, weight in self.weights.items():
            below += weight
            dials += [maneuver] * (round(below / step) - len(dials))
        return dials


def guess_dial(view: Battle, ship: Unit, chance: Random) -> DialGuess:
    """The better a dial would look to the ship's player, the likelier it is. It was set before any token was taken."""
    units = {name: replace(unit, focus=0, evade=0, moved=0) for name, unit in view.units.items()}
    appraisal = Appraisal(replace(view, phase=Phase.PLANNING, units=units, sealed={ship.seat: Dials()}), ship.seat)
    ideas = air.dials(appraisal, ship, forecasts(appraisal, ship, chance))
    worths = sorted(zip(ship.flyable, (idea.worth for idea in ideas), strict=True), key=lambda each: -each[1])
    return DialGuess({maneuver: exp((worth - worths[0][1]) / DOUBT) for maneuver, worth in worths})
