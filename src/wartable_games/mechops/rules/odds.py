"""The exact chances of an attack, weighed from the functions that settle it."""

from collections import defaultdict
from fractions import Fraction

from msgspec import Struct

from wartable_games.mechops.rules.attacks import Attack
from wartable_games.mechops.rules.damage import blow
from wartable_games.mechops.rules.rolls import Shot
from wartable_games.mechops.rules.state import Fight
from wartable_games.mechops.rules.tables import Tables


class HitOdds(Struct, frozen=True):
    hit: Fraction  # criticals too
    critical: Fraction
    damage: dict[int, Fraction]  # of the other hits


class AttackOdds(HitOdds, frozen=True):
    taken_out: Fraction  # if all the damage is dealt
    fall: Fraction  # if every hit gives up the least damage to force a roll


def hit_odds(shot: Shot, tables: Tables) -> HitOdds:
    hit = critical = Fraction(0)
    damage: defaultdict[int, Fraction] = defaultdict(Fraction)
    for outcome, chance in shot.odds(tables).items():
        hit += chance * outcome.hit
        if outcome.critical:
            critical += chance
        elif outcome.hit:
            damage[outcome.damage] += chance
    return HitOdds(hit, critical, dict(sorted(damage.items())))


def attack_odds(fight: Fight, attack: Attack) -> AttackOdds:
    shot, target, tables = attack.shot(fight), fight.units[attack.target], fight.tables
    cost = tables.piloting.cost
    taken_out = fall = Fraction(0)
    for outcome, chance in shot.odds(tables).items():
        taken_out += chance * blow(fight, target, outcome).takes_out
        if outcome.damage >= cost and (roll := blow(fight, target, outcome, give_up=cost).piloting_roll):
            fall += chance * roll.chance_to_fall()
    hits = hit_odds(shot, tables)
    return AttackOdds(hits.hit, hits.critical, hits.damage, taken_out, fall)
