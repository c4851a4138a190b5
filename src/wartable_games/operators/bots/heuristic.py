"""A bot that plays the scenario's objective, by the exact odds. It never makes up an attack from the book."""

from itertools import islice
from math import dist

from wartable.bots.bot import Choices, Decision, Ideas, IdeasBot
from wartable_games.operators.bots.activating import activation
from wartable_games.operators.rules import deployment
from wartable_games.operators.rules.ransom import SeizeHostage
from wartable_games.operators.rules.state import Mission, Phase

SPOTS_TRIED = 4


class HeuristicBot(IdeasBot[Mission]):
    def ideas(self, state: Mission, choices: Choices[Mission]) -> Ideas[Mission]:
        match state.phase:
            case Phase.HOLDING_AREA:
                reason = "The attacker deploys after you, so one place is as far as another."
                yield Decision(choices.at_random(self.chance), reason)
            case Phase.HOSTAGE:
                yield _seize(state, choices)
            case Phase.DEPLOYMENT:
                yield _deploy(state, choices.seat)
            case Phase.ACTIVATIONS:
                yield from activation(state, choices.seat)
            case Phase.PRISONERS:
                yield Decision(next(iter(choices)), "Every inch towards your edge counts.")


def _seize(state: Mission, choices: Choices[Mission]) -> Decision[Mission]:
    """The fastest and toughest model takes the defender's dearest."""

    def merit(order: SeizeHostage) -> tuple[float, int]:
        taker = state.models[order.taker].profile
        return taker.mp_as_taker * taker.wounds * (1 + taker.armor / 10), state.models[order.hostage].profile.pv

    best = max((order for order in choices if isinstance(order, SeizeHostage)), key=merit)
    return Decision(best, f"{best.taker} is the likeliest to get away, and the defender loses {best.hostage}'s help.")


def _deploy(state: Mission, seat: str) -> Decision[Mission]:
    """With two zones to choose from, all go to the one nearer the hostage."""
    model, reason = deployment.undeployed(state, seat)[0], "A line at the front is nearest to the objective."
    spots = list(islice(deployment.free_spots(state, model), SPOTS_TRIED)) if state.on_screen and state.taker else []
    if not spots:
        return Decision(deployment.DeployTheRest(), reason)
    best = min(spots, key=lambda spot: dist(spot.centre, deployment.objective(state)))
    return Decision(deployment.Deploy(model.name, best.x, best.y), reason)
