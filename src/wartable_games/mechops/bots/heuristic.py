"""A bot that weighs each action by its exact odds, and looks no further than its unit's next attack."""

from collections.abc import Iterable

from msgspec.structs import replace

from wartable.bots.bot import Bot, Choices, Decision
from wartable_games.mechops.bots import movement, offence
from wartable_games.mechops.bots.idea import Idea, best_first
from wartable_games.mechops.bots.situation import Situation
from wartable_games.mechops.rules.abilities import can_aim
from wartable_games.mechops.rules.actions import Hold
from wartable_games.mechops.rules.state import Fight


def ideas(situation: Situation) -> list[Idea]:
    """Each is worth all that the rest of the unit's turn then achieves."""
    fight = situation.fight
    if fight.hit:
        return list(offence.deals(situation, fight.units[fight.hit.target]))
    standing = [Idea(Hold(), 0, "can do nothing more that would help"), *movement.blocks(situation)]
    others = [
        *standing,
        *movement.moves(situation),
        *offence.maneuvers_for_a_friend(situation),
    ]
    if fight.has_attacked:
        return others
    if fight.actions_left == 1:
        return [*offence.attacks(situation, fight), *others]
    return [
        *(_followed(offence.attacks(situation, fight), standing) if can_aim(fight.actor) else ()),
        *_followed(offence.attacks(situation, fight, aim=False), others),
        *offence.maneuvers_before_attacking(situation),
        *movement.moves_before_attacking(situation),
        *others,
    ]


def _followed(attacks: Iterable[Idea], follow_ups: list[Idea]) -> list[Idea]:
    best = max(idea.worth for idea in follow_ups)
    return [replace(attack, worth=attack.worth + best) for attack in attacks]


class HeuristicBot(Bot[Fight]):
    def decide(self, view: Fight, choices: Choices[Fight]) -> Decision[Fight]:
        return best_first(ideas(Situation(view)))[0].decision(view)
