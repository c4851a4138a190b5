"""Ideas for Blocking and for moving."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from wartable.engine.dice import D6, FATE
from wartable_games.mechops.bots.idea import Idea, best_first
from wartable_games.mechops.bots.offence import attacks
from wartable_games.mechops.bots.situation import SHORTLIST, Situation
from wartable_games.mechops.bots.worth import Prospect, prospect, worth
from wartable_games.mechops.rules.abilities import note
from wartable_games.mechops.rules.blocks import Block
from wartable_games.mechops.rules.moves import Move, StandUp, further_moves, may_go_further
from wartable_games.mechops.rules.rolls import block_strength
from wartable_games.mechops.rules.tables import Tables

FORESIGHT = 0.6  # next round's attack, against this one's


def blocks(situation: Situation) -> Iterator[Idea]:
    tables = situation.tables
    for friend in situation.friends[:SHORTLIST]:
        if not (attack := situation.hardest_attack(situation.enemies, friend)):
            continue
        skill, base = attack
        edge = skill - friend.piloting + friend.flanked * tables.attack.flanked
        edge += bool(friend.outmaneuvered_by) * tables.attack.outmaneuvered
        now = prospect(tables, edge - friend.block, base, friend.health)
        whom = "it" if friend is situation.unit else friend.name
        for tags in ([], situation.cover_tags[:1]) if situation.cover_tags else ([],):
            then = _past_a_block(tables, edge, base, friend.health, friend.block, len(tags))
            saved = situation.danger[friend.name] * (worth(tables, now, friend) - worth(tables, then, friend))
            reason = f"can cut the chance that the next attack on {whom} hits from {now.hit:.0%} to {then.hit:.0%}"
            yield Idea(Block(friend.name, tags), saved - situation.tag_price * len(tags), reason)


@lru_cache(maxsize=50_000)
def _past_a_block(tables: Tables, edge: int, base: int, health: int, standing: int, tags: int) -> Prospect:
    """A shot's odds against a Block that is yet to be rolled."""
    strengths = FATE.odds(lambda fate: max(block_strength(fate, tags, tables), standing))
    cases = [(float(chance), prospect(tables, edge - strength, base, health)) for strength, chance in strengths.items()]
    return Prospect(
        sum(chance * odds.hit for chance, odds in cases),
        sum(chance * odds.takes_out for chance, odds in cases),
        sum(chance * odds.damage for chance, odds in cases),
    )


def _destinations(situation: Situation) -> Iterator[tuple[Move, float]]:
    """Each Move that the unit could make on its feet, and what it gains for later rounds."""
    fight, unit = situation.fight, situation.unit
    upright, here = replace(unit, prone=False), situation.footing(unit.zone, unit.heading)
    options = [move for zone in fight.zones if not (move := Move(zone)).why_cant(fight, upright)]
    if may_go_further(unit):
        options += [move for move in further_moves(fight, upright) if move.boosts and move.jump == move.acrobat]
    for move in options:
        yield move, _chance(situation, move) * FORESIGHT * (situation.footing(*move.end(fight, unit)) - here)


def _chance(situation: Situation, move: Move) -> float:
    return situation.tables.abilities.acrobat_succeeds / len(D6.faces) if move.acrobat else 1


def moves(situation: Situation) -> Iterator[Idea]:
    for move, gain in _destinations(situation):
        if situation.unit.prone:
            yield Idea(StandUp(), gain / 2, f"has to be on its feet to head for {move.to}")
        else:
            yield Idea(move, gain, _why_go(situation, move.to))


def _why_go(situation: Situation, zone: str) -> str:
    here = situation.unit.zone
    if situation.outlooks[zone] > situation.outlooks[here]:
        return f"will have a better shot from {zone}"
    if situation.fire_on(zone) < situation.fire_on(here):
        return f"is under less fire in {zone}"
    return f"has to change the range, and {zone} is the way to go"


def moves_before_attacking(situation: Situation) -> Iterator[Idea]:
    """The attack's worth is included."""
    fight, unit, outlooks = situation.fight, situation.unit, situation.outlooks
    for move, gain in () if unit.prone else _destinations(situation):
        zone, _ = move.end(fight, unit)
        if outlooks[zone] > outlooks[unit.zone]:
            there = replace(unit, zone=zone, jumped_round=fight.round if move.jump else unit.jumped_round)
            note(there, "moved")
            if move.speed_demon:
                note(there, "sped")
            moved = replace(fight, units=fight.units | {unit.name: there})
            for attack in best_first(attacks(situation, moved))[:1]:
                reason = f"has a better shot from {zone}, where it {attack.reason}"
                yield Idea(move, gain + _chance(situation, move) * attack.worth, reason)
