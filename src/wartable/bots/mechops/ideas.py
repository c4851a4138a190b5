"""Orders that the acting unit could give, each with what it is worth and why."""

from collections.abc import Iterator
from functools import cache, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from wartable.bots.mechops.situation import SHORTLIST, Situation
from wartable.bots.mechops.worth import Prospect, arms_of, plain_shot, prospect, prospect_of, worth
from wartable.engine.dice import FATE
from wartable.engine.orders import Order
from wartable.engine.table import Modifier, total
from wartable.engine.words import counted
from wartable.rulesets.mechops.aspects import Tag, is_weapon, taggable
from wartable.rulesets.mechops.attacks import Attack
from wartable.rulesets.mechops.blocks import Block
from wartable.rulesets.mechops.damage import Deal
from wartable.rulesets.mechops.maneuvers import Maneuver
from wartable.rulesets.mechops.moves import Move, StandUp
from wartable.rulesets.mechops.proposals import STYLES
from wartable.rulesets.mechops.rolls import Contest, Edge, Shot, block_strength
from wartable.rulesets.mechops.state import Fight, Unit

FORESIGHT = 0.6  # next round's attack, against this one's
FRIENDS_FOLLOW_UP = 0.5  # that a friend makes use of an opening
LOST_ROUND = 0.3  # of a unit's worth
MOST_TAGS = 4


class Idea(Struct):
    order: Order[Fight]
    worth: float
    reason: str


def fitting_tags(fight: Fight, target: Unit, *, to_attack: bool) -> list[Tag]:
    """As many as the unit can pay for, those that fit the story first: weapons to attack, and terrain to Block."""
    if not fight.actor.operations:
        return []

    def fit(tag: Tag) -> bool:
        return tag.of == "unit" and is_weapon(tag.aspect) if to_attack else tag.of in ("zone", "scene")

    tags = sorted(dict.fromkeys(taggable(fight, target)), key=fit, reverse=True)
    return tags[: min(fight.actor.operations, MOST_TAGS)]


def _shots(situation: Situation, fight: Fight) -> Iterator[tuple[Attack, Unit, Shot]]:
    unit = fight.actor
    for target in situation.targets:
        for style in STYLES if target.zone == unit.zone else STYLES[:1]:
            attack = Attack(target.name, style)
            if not attack.why_cant(fight, unit):
                yield attack, target, attack.shot(fight)


def _shot_worth(situation: Situation, shot: Shot, target: Unit, to_hit: int = 0, damage: int = 0) -> float:
    """A unit with tags left can add to a hit that falls just short."""
    plain = worth(prospect_of(shot, target, to_hit, damage), target)
    if not situation.unit.operations:
        return plain
    return max(plain, (plain + worth(prospect_of(shot, target, to_hit, damage + 1), target)) / 2)


def _chances(odds: Prospect, target: Unit) -> str:
    if odds.takes_out >= 0.1:
        return f"{odds.hit:.0%} to hit {target.name}, and {odds.takes_out:.0%} to take it out"
    return f"{odds.hit:.0%} to hit {target.name}, for {odds.damage:.1f} of its {target.health} points on average"


def attacks(situation: Situation, fight: Fight) -> Iterator[Idea]:
    """In the fight as it is, or as it would be after a Move."""
    price = situation.tag_price() if situation.unit.operations else 0
    for attack, target, shot in _shots(situation, fight):
        value = _shot_worth(situation, shot, target)
        if situation.unit.operations:
            tagged = replace(shot, toward_specials=int(fight.options.tags_reach_specials))
            helped = _shot_worth(situation, tagged, target, to_hit=1) - price
            if helped > value and (tags := fitting_tags(fight, target, to_attack=True)[:1]):
                attack = replace(attack, tags=tags)
                value, shot = helped, attack.shot(fight)
        yield Idea(attack, value, _chances(prospect_of(shot, target), target))


@cache
def _edges(margin: int, second_unit: bool) -> dict[Edge, float]:
    contest = Contest((Modifier("margin", margin),), (), second_unit)
    return {edge: float(chance) for edge, chance in contest.odds().items()}


def _opening(edge: Edge, target: Unit) -> tuple[int, int]:
    """What a Maneuver's result adds to the next attack on its target: to hit, and to damage."""
    flanks = edge in (Edge.FLANKED, Edge.PINCER, Edge.BOTH) and not target.flanked
    outmaneuvers = edge in (Edge.OUTMANEUVERED, Edge.BOTH) and not target.outmaneuvered_by
    return flanks + outmaneuvers - (edge is Edge.PINCER), flanks


def maneuvers(situation: Situation, *, then_attack: bool) -> Iterator[Idea]:
    """To open a target up for the unit's own attack, whose worth is included, or else for a friend's."""
    fight, unit = situation.fight, situation.unit
    if unit.prone:
        return
    if then_attack:
        shots = [(target, shot) for _, target, shot in _shots(situation, fight)]
    else:
        shots = list(_friendly_shot(situation))
    for target, shot in shots:
        maneuver = Maneuver(target.name)
        contest = maneuver.contest(fight)
        edges = _edges(total(contest.mine) - total(contest.theirs), contest.second_unit)
        value = sum(chance * _shot_worth(situation, shot, target, *_opening(e, target)) for e, chance in edges.items())
        if not then_attack:
            value = FRIENDS_FOLLOW_UP * (value - _shot_worth(situation, shot, target))
        whose = "its own" if then_attack else "the next"
        chance = 1 - edges.get(Edge.NOTHING, 0)
        yield Idea(maneuver, value, f"{chance:.0%} to open {target.name} up for {whose} attack")


def _friendly_shot(situation: Situation) -> Iterator[tuple[Unit, Shot]]:
    """The hardest shot that the side has at its most urgent target."""
    target = situation.enemies[0]
    if attack := _hardest(situation, situation.friends, target):
        yield target, plain_shot(attack[0] - target.piloting - target.block, attack[1])


def _hardest(situation: Situation, attackers: list[Unit], target: Unit) -> tuple[int, int] | None:
    in_range = (arms_of(each).attacks[situation.zones_between(each.zone, target)] for each in attackers)
    return max(filter(None, in_range), key=sum, default=None)


def blocks(situation: Situation) -> Iterator[Idea]:
    for friend in situation.friends[:SHORTLIST]:
        if not (attack := _hardest(situation, situation.enemies, friend)):
            continue
        edge = attack[0] - friend.piloting + friend.flanked + bool(friend.outmaneuvered_by)
        now = prospect(edge - friend.block, attack[1], friend.health)
        then = _blocked(edge, attack[1], friend.health, friend.block)
        value = situation.danger[friend.name] * (worth(now, friend) - worth(then, friend))
        reason = f"a Block cuts the chance of the next hit on {friend.name} from {now.hit:.0%} to {then.hit:.0%}"
        yield Idea(Block(friend.name), value, reason)


@lru_cache(maxsize=50_000)
def _blocked(edge: int, base: int, health: int, standing: int) -> Prospect:
    """A shot's odds against a Block that is yet to be rolled."""
    strengths = FATE.odds(lambda fate: max(block_strength(fate, tags=0), standing))
    cases = [(float(chance), prospect(edge - strength, base, health)) for strength, chance in strengths.items()]
    return Prospect(
        sum(chance * odds.hit for chance, odds in cases),
        sum(chance * odds.takes_out for chance, odds in cases),
        sum(chance * odds.damage for chance, odds in cases),
    )


def moves(situation: Situation, *, then_attack: bool) -> Iterator[Idea]:
    """If the unit can attack afterwards, that attack's worth is included."""
    fight, unit = situation.fight, situation.unit
    outlooks, upright = situation.outlooks(), replace(unit, prone=False)
    here = situation.footing(outlooks, unit.zone, unit.heading)
    for zone in fight.zones:
        move = Move(zone)
        if zone == unit.zone or move.why_cant(fight, upright):
            continue
        at, heading = (unit.zone, zone) if move.is_half(unit) else (zone, None)
        value = FORESIGHT * (situation.footing(outlooks, at, heading) - here)
        if unit.prone:
            yield Idea(StandUp(), value / 2, f"it has to be on its feet to head for {zone}")
        elif then_attack and outlooks[at] > outlooks[unit.zone] and (attack := _attack_from(situation, at)):
            yield Idea(move, value + attack.worth, f"from {zone} it has a better shot: {attack.reason}")
        elif outlooks[zone] < outlooks[unit.zone] or situation.fire_on(zone) < situation.fire_on(unit.zone):
            yield Idea(move, value, f"{zone} is under less of the enemy's fire")
        else:
            yield Idea(move, value, f"{zone} brings it toward its best range")


def _attack_from(situation: Situation, zone: str) -> Idea | None:
    fight, unit = situation.fight, situation.unit
    moved = replace(fight, units=fight.units | {unit.name: replace(unit, zone=zone)})
    return max(attacks(situation, moved), key=lambda idea: idea.worth, default=None)


def deals(situation: Situation) -> Iterator[Idea]:
    fight = situation.fight
    assert fight.hit
    target = fight.units[fight.hit.target]
    tags, price = fitting_tags(fight, target, to_attack=True), situation.tag_price()
    for deal in [*(Deal(tags[:count]) for count in range(len(tags) + 1)), Deal(give_up=1)]:
        blow = deal.blow(fight)
        if blow.damage < 0:
            continue
        dealt = target.health if blow.takes_out else blow.damage
        value = worth(Prospect(1, blow.takes_out, dealt), target) - price * len(deal.tags)
        spending = f"{counted(len(deal.tags), 'tag')} and " if deal.tags else ""
        if blow.piloting_roll:
            falls = float(blow.piloting_roll.chance_to_fall())
            value += falls * _cost_of_a_fall(situation, target)
            yield Idea(deal, value, f"{target.name} needs to move, and is {falls:.0%} to fall")
        elif blow.takes_out:
            yield Idea(deal, value, f"{spending}this hit will take {target.name} out")
        else:
            yield Idea(
                deal,
                value,
                f"{spending}the full damage will leave {target.name} {counted(target.health - dealt, 'point')}",
            )


def _cost_of_a_fall(situation: Situation, target: Unit) -> float:
    """A Prone unit can still fire, so it loses little unless it is out of range."""
    arms = arms_of(target)
    in_reach = max(arms.firepower[situation.zones_between(target.zone, friend)] for friend in situation.friends)
    return 0 if target.prone else LOST_ROUND * max(arms.menace - in_reach, 0)
