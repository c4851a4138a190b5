"""How each seat's attack rolls fell against their odds."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction

from msgspec import Struct

from wartable.engine.attacks import ATTACK_ROLL, Attack, read_attack
from wartable.store.journal import Journal

NEGLIGIBLE = 1e-20  # leaving out counts as rare as this keeps a long campaign quick


class Luck(Struct, frozen=True):
    seat: str
    attacks: int
    rerolls: int  # each has its own odds, but is no further attack
    hits: int
    expected: Fraction
    as_extreme: float  # the chance of at least so many hits, or of at most so many if they were fewer than expected


def public_attacks(journal: Journal) -> list[tuple[int, Attack]]:
    """Those that haven't been undone, each with its row."""
    undone, lines = journal.undone(journal.seq + 1), journal.on_topic(ATTACK_ROLL)
    return [(seq, read_attack(line.facts)) for seq, line in lines if seq not in undone and line.is_for(None)]


def chances_of_hits(odds: Iterable[Fraction]) -> dict[int, float]:
    """The chance of each number of hits, from rolls that each have odds of their own."""
    fewest, chances = 0, [1.0]
    for hit in map(float, odds):
        miss = 1 - hit
        chances = [same * miss + fewer * hit for same, fewer in zip([*chances, 0], [0, *chances], strict=True)]
        if chances[-1] < NEGLIGIBLE:
            del chances[-1]
        if chances[0] < NEGLIGIBLE:
            del chances[0]
            fewest += 1
    return dict(enumerate(chances, fewest))


def luck_of(attacks: Iterable[Attack]) -> dict[str, Luck]:
    """For each seat that attacked."""
    by_seat = defaultdict(list)
    for attack in attacks:
        by_seat[attack.attacker.seat].append(attack)
    return {seat: _luck(seat, own) for seat, own in by_seat.items()}


def _luck(seat: str, attacks: list[Attack]) -> Luck:
    odds = [attack.odds for attack in attacks]
    hits, expected = sum(attack.success for attack in attacks), sum(odds, Fraction())
    chances = chances_of_hits(odds).items()
    tail = sum(chance for count, chance in chances if (count >= hits if hits >= expected else count <= hits))
    rerolls = sum(attack.is_reroll for attack in attacks)
    return Luck(seat, len(attacks) - rerolls, rerolls, hits, expected, max(tail, NEGLIGIBLE))
