"""What the search has to choose between: where a defender deploys, and ways to spend an activation."""

from collections.abc import Iterator
from itertools import islice

from wartable.bots.bot import Decision, Ideas
from wartable.tabletop.bases import distance
from wartable_games.operators.bots.activating import attacking, best_attack, better_places, holding, next_model
from wartable_games.operators.bots.aims import MARGIN
from wartable_games.operators.bots.ground import Ground
from wartable_games.operators.bots.worth import Stakes, of_shot, stakes_for
from wartable_games.operators.rules import deployment, routes, scenarios
from wartable_games.operators.rules.activation import NameFirst
from wartable_games.operators.rules.state import Mission, Model

Plan = tuple[float, Decision[Mission]]  # with the PV by which it seems to fall short of the best, from 0 down

PLANS = 4  # for the model that the heuristic would activate
WORTH_A_TRIAL = 4  # PV behind standing still, at the most
OUT_OF_TURN = 1.0  # PV against beginning with any other model
GUARDS_CAUTION = 4  # times the heuristic's: a guard that is alive and in range has done its job


def guard_posts(state: Mission, seat: str) -> Ideas[Mission]:
    """For the defender in Smash and Grab: as far back as still pins the prisoners."""
    if seat != state.defender or not (area := state.holding_area):
        return
    model, (zone,) = deployment.undeployed(state, seat)[0], scenarios.zones(state, seat)
    post = area.centre[0], area.bottom + state.numbers.pinning_range - MARGIN / 2
    reason = "From back here it still pins the prisoners, and the attacker has to come out to reach it."
    for spot in zone.spots(model.profile.base_inches, post, deployment.SPACINGS[0]):
        yield Decision(deployment.Deploy(model.name, *spot), reason)


def plans(state: Mission, seat: str) -> Iterator[Plan]:
    """Only the start of an activation has more than one."""
    model, stakes = next_model(state, seat), stakes_for(state, seat)
    has_begun = state.mp_left(model) < model.profile.mp
    yield from _plans_for(state, model, stakes, 1 if has_begun else PLANS)
    if state.activation:
        return
    if other := _second_choice(state, model, stakes):
        yield from ((-OUT_OF_TURN, decision) for _, decision in _plans_for(state, other, stakes, 1))
    if state.may_name and (enemies := state.fighters(state.opponent(seat))):
        idlest = max(enemies, key=lambda enemy: _from_the_enemy(state, enemy))
        yield -OUT_OF_TURN, Decision(NameFirst(idlest.name), f"{idlest.name} has the least to do, and you go next.")


def _plans_for(state: Mission, model: Model, stakes: Stakes, wanted: int) -> list[Plan]:
    attack = best_attack(state, model, stakes)
    stay = attacking(state, attack) if attack else holding(state, model)
    stands_and_fights = attack and wanted == 1 and state.activation and model.name != state.taker
    if stands_and_fights or routes.mp_to_move(state, model) < 1:
        return [(0, stay)]
    guards = state.prisoners and model.seat == state.defender
    ground = Ground(state, model, stakes, caution=GUARDS_CAUTION if guards else 1)
    to_beat = ground.to_beat()
    found = [(to_beat, stay), *better_places(state, ground, to_beat - WORTH_A_TRIAL * (wanted > 1))]
    found.sort(key=lambda plan: -plan[0])
    best = list(islice((plan for plan in found if not plan[1].order.why_not(state, model.seat)), wanted))
    return [(worth - best[0][0], decision) for worth, decision in best]


def _second_choice(state: Mission, first: Model, stakes: Stakes) -> Model | None:
    """The one with the best attack. If none has any, the furthest from the enemy, so that the rest can wait."""

    def claim(model: Model) -> tuple[float, float]:
        attack = best_attack(state, model, stakes)
        return of_shot(attack.shot(state), stakes) if attack else 0, _from_the_enemy(state, model)

    return max((each for each in state.yet_to_activate(first.seat) if each is not first), key=claim, default=None)


def _from_the_enemy(state: Mission, model: Model) -> float:
    enemies = state.fighters(state.opponent(model.seat))
    return min((distance(model.base, each.base) for each in enemies if model.base and each.base), default=0)
