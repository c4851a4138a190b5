"""A bot that plays the scenario's objective, by the exact odds. It never makes up an attack from the book."""

from itertools import islice
from math import dist

from wartable.bots.bot import Bot, Choices, Decision
from wartable.bots.operators.activating import activate
from wartable.rulesets.operators import deployment
from wartable.rulesets.operators.ransom import SeizeHostage
from wartable.rulesets.operators.state import Mission, Phase

SPOTS_TRIED = 4


class HeuristicBot(Bot[Mission]):
    def decide(self, view: Mission, choices: Choices[Mission]) -> Decision[Mission]:
        match view.phase:
            case Phase.ACTIVATIONS:
                return activate(view, choices.seat)
            case Phase.HOSTAGE:
                return _seize(view, choices)
            case Phase.DEPLOYMENT:
                return _deploy(view, choices.seat)
            case Phase.PRISONERS:
                return Decision(next(iter(choices)), "Every inch towards your edge counts.")
        return Decision(
            choices.at_random(self.chance), "The attacker deploys after you, so one place is as far as another."
        )


def _seize(state: Mission, choices: Choices[Mission]) -> Decision[Mission]:
    def merit(order: SeizeHostage) -> tuple[float, int]:
        taker = state.models[order.taker].profile
        return taker.mp * taker.wounds * (1 + taker.armor / 10), state.models[order.hostage].profile.pv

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
