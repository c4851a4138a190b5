"""A bot that weighs what each order lets a unit deal and suffer this turn, by the exact odds."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from wartable.bots.bot import Bot, Choices, Decision
from wartable_games.tcs.bots import actions, air, fire, ground
from wartable_games.tcs.bots.appraisal import WORTH, Appraisal, Forecast
from wartable_games.tcs.bots.forecasts import forecasts
from wartable_games.tcs.bots.worth import Idea
from wartable_games.tcs.rules import flight
from wartable_games.tcs.rules.activation import Rally
from wartable_games.tcs.rules.attacks import ATTACK_PHASES
from wartable_games.tcs.rules.deployment import Deploy, DeployTheRest, free_spots
from wartable_games.tcs.rules.state import Battle, Phase, Unit

SPOTS = 4  # to pick among as a unit deploys, so that no two battles open alike
SMALL_FORCE = 8  # a larger one needs its room, and lines up in order


class HeuristicBot(Bot[Battle]):
    def decide(self, view: Battle, choices: Choices[Battle]) -> Decision[Battle]:
        unit = in_hand(view, choices.seat)
        ideas = plain_ideas(view, unit, self.chance)
        if not ideas:
            appraisal = Appraisal(view, unit.seat)
            ideas = list(moves_and_actions(appraisal, unit, forecasts(appraisal, unit, self.chance)))
        for idea in sorted(ideas, key=WORTH, reverse=True):
            if choices.allows(idea.order):
                return Decision(idea.order, f"{unit}: {idea.reason}.")
        return Decision(choices.at_random(self.chance), f"{unit}: nothing else is possible.")


def plain_ideas(view: Battle, unit: Unit, chance: Random) -> list[Idea]:
    """None where the decision turns on where the enemy will be."""
    if view.shot:
        return list(fire.decisions(view, view.shot))
    if view.phase in ATTACK_PHASES:
        return list(fire.attacks(view, unit, focus=bool(unit.focus)))
    if view.phase is Phase.DEPLOYMENT:
        return list(_deployments(view, unit, chance))
    if unit.broken and not view.acting:
        return [Idea(Rally(unit.name), 0, "a broken squad has to roll before it can do anything")]
    if view.acting and view.step == "flying":
        return [Idea(flight.Flown(), 0, "without a view of the table, the way is taken to be clear")]
    return []


def moves_and_actions(appraisal: Appraisal, unit: Unit, enemies: Sequence[Forecast]) -> Iterator[Idea]:
    view = appraisal.state
    if view.acting and view.step == "action":
        return actions.ideas(appraisal, unit, enemies)
    ideas = {Phase.PLANNING: air.dials, Phase.GROUND: ground.moves, Phase.AERIAL: air.flights}[view.phase]
    return ideas(appraisal, unit, enemies)


def _deployments(view: Battle, unit: Unit, chance: Random) -> Iterator[Idea]:
    specials = [weapon for weapon in unit.profile.weapons if weapon.special and not unit.special]
    special = max(specials, key=lambda weapon: weapon.damage).name if specials else None
    reason = "the middle of the front line keeps the force together"
    reason += f", and the {special} hits hardest" * bool(special)
    if not view.on_screen:
        yield Idea(Deploy(unit.name, special=special), 1, reason)
    elif spots := list(islice(free_spots(view, unit), SPOTS if _force(view, unit) <= SMALL_FORCE else 1)):
        spot = chance.choice(spots)
        yield Idea(Deploy(unit.name, spot.x, spot.y, special=special), 1, reason)
    yield Idea(DeployTheRest(), 0, "there is no room to choose")


def _force(view: Battle, unit: Unit) -> int:
    return sum(other.seat == unit.seat for other in view.units.values())


def in_hand(view: Battle, seat: str) -> Unit:
    """The unit that the seat's decision is about."""
    if view.shot:
        attacker, target = view.units[view.shot.attacker], view.units[view.shot.target]
        return attacker if attacker.seat == seat else target
    if view.acting:
        return view.units[view.acting]
    if view.phase is Phase.PLANNING:
        return flight.next_to_plan(view, seat)
    return air.next_to_fly(view) if view.phase is Phase.AERIAL else view.eligible[0]
