"""Ideas for attacking, for opening a target up, and for settling a hit."""

from collections.abc import Iterator
from functools import cache

from msgspec.structs import replace

from wartable.engine.table import Modifier, total
from wartable.engine.words import counted
from wartable_games.mechops.bots.idea import Idea
from wartable_games.mechops.bots.situation import Situation
from wartable_games.mechops.bots.worth import Prospect, arms_of, plain_shot, prospect_of, worth
from wartable_games.mechops.rules.abilities import why_must_stay
from wartable_games.mechops.rules.attacks import Attack
from wartable_games.mechops.rules.damage import Deal
from wartable_games.mechops.rules.maneuvers import FLANKS, OUTMANEUVERS, Maneuver
from wartable_games.mechops.rules.proposals import STYLES
from wartable_games.mechops.rules.rolls import Contest, Edge, Shot
from wartable_games.mechops.rules.state import Fight, Unit
from wartable_games.mechops.rules.tables import ManeuverTable, Tables

FOLLOWED_UP = 0.5  # the chance that a friend makes use of an opening
LOST_ROUND = 0.3  # of a unit's worth


def attacks(situation: Situation, fight: Fight, aim: bool = True) -> Iterator[Idea]:
    """In the fight as it is, or as it would be after a Move."""
    for attack, target, shot in _shots(situation, fight, aim):
        yield Idea(attack, _shot_worth(situation, shot, target), _chances(situation, shot, target))
        if tags := situation.weapon_tags[:1]:
            tagged = replace(attack, tags=tags)
            shot = tagged.shot(fight)
            value = _shot_worth(situation, shot, target) - situation.tag_price
            yield Idea(tagged, value, f"{_chances(situation, shot, target)}, with a tag")


def _shots(situation: Situation, fight: Fight, aim: bool) -> Iterator[tuple[Attack, Unit, Shot]]:
    """The best kind of attack on each target."""
    unit = fight.actor
    for target in situation.targets:
        kinds = [Attack(target.name, style) for style in (STYLES if target.zone == unit.zone else STYLES[:1])]
        if unit.abilities:
            kinds += [variant for attack in kinds for variant in attack.variants(unit)]
            kinds = [attack for attack in kinds if aim or not attack.aims(unit)]
        if shots := [(attack, target, attack.shot(fight)) for attack in kinds if not attack.why_cant(fight, unit)]:
            yield max(shots, key=lambda each: prospect_of(situation.tables, each[2], each[1]).damage)


def _shot_worth(situation: Situation, shot: Shot, target: Unit, to_hit: int = 0, damage: int = 0) -> float:
    """A unit with tags left can add to a hit that falls just short."""
    tables = situation.tables
    plain = worth(tables, prospect_of(tables, shot, target, to_hit, damage), target)
    if not situation.unit.operations:
        return plain
    return (plain + worth(tables, prospect_of(tables, shot, target, to_hit, damage + tables.tag.damage), target)) / 2


def _chances(situation: Situation, shot: Shot, target: Unit) -> str:
    odds = prospect_of(situation.tables, shot, target)
    if odds.takes_out >= 0.1:
        return f"is {odds.hit:.0%} to hit {target.name}, and {odds.takes_out:.0%} to take it out"
    return f"is {odds.hit:.0%} to hit {target.name}, for {odds.damage:.1f} of its {target.health} points on average"


def maneuvers_before_attacking(situation: Situation) -> Iterator[Idea]:
    """The attack's worth is included."""
    for _, target, shot in () if situation.unit.prone else _shots(situation, situation.fight, aim=False):
        yield _maneuver(situation, target, shot, "its own attack")


def maneuvers_for_a_friend(situation: Situation) -> Iterator[Idea]:
    target = situation.enemies[0]
    can_maneuver = not situation.unit.prone and not why_must_stay(situation.unit)
    if can_maneuver and (attack := situation.hardest_attack(situation.friends, target)):
        skill, base = attack
        shot = plain_shot(skill - target.piloting - target.block, base)
        idea = _maneuver(situation, target, shot, "the next attack")
        yield replace(idea, worth=FOLLOWED_UP * (idea.worth - _shot_worth(situation, shot, target)))


def _maneuver(situation: Situation, target: Unit, shot: Shot, purpose: str) -> Idea:
    maneuver = Maneuver(target.name)
    contest = maneuver.contest(situation.fight)
    odds = _edges(total(contest.mine) - total(contest.theirs), contest.margins, contest.second_unit)
    value = sum(
        chance * _shot_worth(situation, shot, target, *_opening(situation.tables, edge, target))
        for edge, chance in odds.items()
    )
    return Idea(maneuver, value, f"is {1 - odds.get(Edge.NOTHING, 0):.0%} to open {target.name} up for {purpose}")


@cache
def _edges(margin: int, margins: ManeuverTable, second_unit: bool) -> dict[Edge, float]:
    contest = Contest((Modifier("margin", margin),), (), margins, second_unit)
    return {edge: float(chance) for edge, chance in contest.odds().items()}


def _opening(tables: Tables, edge: Edge, target: Unit) -> tuple[int, int]:
    """What a Maneuver's result adds to the next attack on its target: to hit, and to damage."""
    flanks = edge in FLANKS and not target.flanked
    outmaneuvers = edge in OUTMANEUVERS and not target.outmaneuvered_by
    to_hit = flanks * tables.attack.flanked + (outmaneuvers - (edge is Edge.PINCER)) * tables.attack.outmaneuvered
    return to_hit, flanks * tables.damage.flanked


def deals(situation: Situation, target: Unit) -> Iterator[Idea]:
    tags, tables = situation.weapon_tags, situation.tables
    for deal in [*(Deal(tags[:count]) for count in range(len(tags) + 1)), Deal(give_up=tables.piloting.cost)]:
        blow = deal.blow(situation.fight)
        if blow.damage < 0 or (deal.give_up and (blow.takes_out or target.prone)):
            continue
        dealt = target.health if blow.takes_out else blow.damage
        value = worth(tables, Prospect(1, blow.takes_out, dealt), target) - situation.tag_price * len(deal.tags)
        spending = f" with {counted(len(deal.tags), 'tag')}" if deal.tags else ""
        if blow.piloting_roll:
            falls = float(blow.piloting_roll.chance_to_fall())
            value += falls * _cost_of_a_fall(situation, target)
            yield Idea(deal, value, f"is {falls:.0%} to knock {target.name} down, which costs it a Move")
        elif blow.takes_out:
            yield Idea(deal, value, f"takes {target.name} out{spending}")
            return
        else:
            yield Idea(deal, value, f"gets {target.name} down to {counted(target.health - dealt, 'point')}{spending}")


def _cost_of_a_fall(situation: Situation, target: Unit) -> float:
    """A Prone unit can still fire, so it loses little unless it is out of range."""
    arms, distance = arms_of(situation.tables, target), situation.fight.zones[target.zone].distance
    in_reach = max(arms.firepower[distance[friend.zone]] for friend in situation.friends)
    return LOST_ROUND * max(arms.menace - in_reach, 0)
