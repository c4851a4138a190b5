"""A bot that weighs each action by its exact odds, and looks no further than its unit's next attack."""

from operator import attrgetter

from msgspec.structs import replace

from wartable.bots.bot import Bot, Choices, Decision
from wartable.bots.mechops.ideas import Idea, attacks, blocks, deals, maneuvers, moves
from wartable.bots.mechops.situation import Situation
from wartable.rulesets.mechops.actions import Hold
from wartable.rulesets.mechops.state import Fight

WORTH = attrgetter("worth")


def ideas(situation: Situation) -> list[Idea]:
    """Each is worth all that the rest of the unit's turn then achieves."""
    fight = situation.fight
    if fight.hit:
        return list(deals(situation))
    others = [
        Idea(Hold(), 0, "nothing that it can still do would help"),
        *blocks(situation),
        *maneuvers(situation, then_attack=False),
        *moves(situation, then_attack=False),
    ]
    if fight.has_attacked:
        return others
    if fight.actions_left == 1:
        return [*attacks(situation, fight), *others]
    follow_up = max(map(WORTH, others))
    return [
        *(replace(attack, worth=attack.worth + follow_up) for attack in attacks(situation, fight)),
        *maneuvers(situation, then_attack=True),
        *moves(situation, then_attack=True),
        *others,
    ]


class HeuristicBot(Bot[Fight]):
    def decide(self, view: Fight, choices: Choices[Fight]) -> Decision[Fight]:
        best = max(ideas(Situation(view)), key=WORTH)
        return Decision(best.order, f"{view.actor.name}: {best.reason}.")
