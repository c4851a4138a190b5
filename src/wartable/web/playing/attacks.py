"""The attacks that a viewer hasn't yet moved on from. attacks.html shows them, above every page of a game.

A board draws their lines from `viewer.attacks`, or a fight viewer's: `volley.attacker.key`, `volley.target.key` and
`volley.hits`. The page of a fight inside a campaign gives that fight's to its template as "latest_attacks",
and its game's `Terms` as "attack_terms".
"""

from functools import cache

from msgspec import Struct

from wartable.engine.attacks import ATTACK_EFFECT, ATTACK_ROLL, Attack, Combatant, read_attack
from wartable.referee.orders import Roll
from wartable.store.journal import Journal
from wartable.store.rows import LogLine

LINES_READ, ROWS_READ, VOLLEYS_SHOWN = 200, 100, 8


class Volley(Struct):
    """One unit's attack rolls at one target, and what came of them."""

    id: str
    began: int  # the first row that tells of it
    seq: int  # and the last
    attacks: list[Attack] = []
    lines: list[str] = []  # of the log, one for each attack
    effects: list[str] = []

    @property
    def attacker(self) -> Combatant:
        return self.attacks[0].attacker

    @property
    def target(self) -> Combatant:
        return self.attacks[0].target

    @property
    def hits(self) -> int:
        return sum(attack.success for attack in self.attacks)

    @property
    def damage(self) -> int:
        return sum(attack.damage for attack in self.attacks)

    @property
    def modifiers(self) -> set[str]:
        return {label for attack in self.attacks for label in attack.modifiers}

    @property
    def verdict(self) -> str:
        if len(self.attacks) > 1:
            return f"{self.hits} of {len(self.attacks)} hit"
        return "Hit" if self.hits else "Miss"


def volleys(journal: Journal, seq: int, player: str | None, thread: str) -> list[Volley]:
    """As of row `seq`, the latest first. A player's next order ends one; for those who watch, both sides' next do."""
    with journal.database.transaction():
        lines = journal.last_on_topics((ATTACK_ROLL, ATTACK_EFFECT), seq + 1, LINES_READ)
        lines = [(row, line) for row, line in lines if line.thread == thread and row > seq - ROWS_READ]
        if not lines:
            return []
        undone, entry_at = journal.undone(seq + 1), cache(journal.entry)

        @cache
        def last_order(seat: str) -> int:
            """Dice only finish an order, and an order that was given in a player's absence isn't theirs."""
            entries = (entry_at(row) for row in range(seq, lines[0][0], -1) if row not in undone)
            own = (each for each in entries if each.seat == seat and each.kind == "order" and each.proxy in ("", "bot"))
            return next((each.seq for each in own if each.order["type"] != Roll.type_name()), 0)

        def is_fresh(volley: Volley) -> bool:
            seats = [player] if player else [volley.attacker.seat, volley.target.seat or volley.attacker.seat]
            return any(volley.seq >= last_order(seat) for seat in seats)

        found = _gathered([(row, line) for row, line in lines if row not in undone], journal)
        return [volley for volley in found[::-1][:VOLLEYS_SHOWN] if is_fresh(volley)]


def _gathered(lines: list[tuple[int, LogLine]], journal: Journal) -> list[Volley]:
    found: list[Volley] = []
    for row, line in lines:
        if line.topic == ATTACK_ROLL:
            attack = read_attack(line.facts)
            if not (found and _goes_on(found[-1], attack, row, journal)):
                found.append(Volley(f"{row}-{sum(each.seq == row for each in found)}", row, row))
            found[-1].attacks.append(attack)
            found[-1].lines.append(line.text)
        elif found:
            found[-1].effects.append(line.text)
        else:
            continue
        found[-1].seq = row
    return found


def _goes_on(volley: Volley, attack: Attack, row: int, journal: Journal) -> bool:
    """Is it between the same two, with nothing but real dice entered in between?"""
    since = map(journal.entry, range(volley.seq + 1, row + 1))
    return (volley.attacker, volley.target) == (attack.attacker, attack.target) and all(
        entry.kind != "order" or entry.order["type"] == Roll.type_name() for entry in since
    )
