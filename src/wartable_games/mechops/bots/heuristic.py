"""A bot that weighs each action by its exact odds, and looks no further than its unit's next attack."""

from msgspec.structs import replace

from wartable.bots.bot import Bot, Choices, Decision
from wartable_games.mechops.bots import movement, offence
from wartable_games.mechops.bots.idea import Idea, best_first
from wartable_games.mechops.bots.situation import Situation
from wartable_games.mechops.rules.actions import Hold
from wartable_games.mechops.rules.state import Fight


def ideas(situation: Situation) -> list[Idea]:
    """Each is worth all that the rest of the unit's turn then achieves."""
    fight = situation.fight
    if fight.hit:
        return list(offence.deals(situation, fight.units[fight.hit.target]))
    others = [
        Idea(Hold(), 0, "can do nothing more that would help"),
        *movement.blocks(situation),
        *movement.moves(situation),
        *offence.maneuvers_for_a_friend(situation),
    ]
    if fight.has_attacked:
        return others
    attacks = offence.attacks(situation, fight)
    if fight.actions_left == 1:
        return [*attacks, *others]
    follow_up = max(idea.worth for idea in others)
    return [
        *(replace(attack, worth=attack.worth + follow_up) for attack in attacks),
        *offence.maneuvers_before_attacking(situation),
        *movement.moves_before_attacking(situation),
        *others,
    ]


class HeuristicBot(Bot[Fight]):
    def decide(self, view: Fight, choices: Choices[Fight]) -> Decision[Fight]:
        best = best_first(ideas(Situation(view)))[0]
        return Decision(best.order, f"{view.actor.name} {best.reason}.")
