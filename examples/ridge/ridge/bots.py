"""A bot, and what the lab measures."""

from fractions import Fraction

from ridge.rules import Climb, Hill, Rest, chance_to_get_through
from wartable.bots.bot import Bot, Choices, Decision, RandomBot
from wartable.bots.playbook import Playbook

LAST_STRETCH = 3  # paces from the summit, within which a rest costs more than it gains


class Climber(Bot[Hill]):
    def decide(self, view: Hill, choices: Choices[Hill]) -> Decision[Hill]:
        left = view.summit - view.height[choices.seat]
        if left > LAST_STRETCH and choices.allows(Rest()):
            return Decision(Rest(), "The summit is too far to reach a pace at a time.")

        def gain(climb: Climb) -> Fraction:
            return min(climb.paces, left) * chance_to_get_through(climb.paces)

        climbs = [order for order in choices if isinstance(order, Climb)]
        return Decision(max(climbs, key=gain), "It gains the most height, on average.")


class RidgePlaybook(Playbook[Hill]):
    bots = {"random": RandomBot, "heuristic": Climber}

    def turn(self, state: Hill) -> int:
        return state.turn

    def first_player(self, state: Hill) -> str:
        return state.seats[0]

    def standing(self, state: Hill) -> dict[str, float]:
        return dict(state.height)


PLAYBOOK = RidgePlaybook()
