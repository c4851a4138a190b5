"""What the organiser's corrections have in common, in any game."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum

from msgspec import UNSET, Struct
from msgspec.structs import asdict

from wartable.engine.dice import no_dice
from wartable.engine.orders import Order
from wartable.engine.parsing import Note
from wartable.engine.refusals import Refusal, Refused
from wartable.engine.state import ORGANISER, S
from wartable.engine.table import Table
from wartable.engine.words import listed, spaced

RULE = "referee.organiser"


class Correction(Order[S], kw_only=True):
    """It changes only the fields that it names, and says so in the log."""

    by_organiser = True
    note: Note = ""

    def announce(self, table: Table, what: str) -> None:
        table.say("Correction: {what}" + (" (“{note}”)." if self.note else "."), what=what, note=self.note)

    def changes(self, target: Struct) -> dict[str, object]:
        """The fields that are given, and differ from the target's of the same name."""
        given = {name: value for name, value in asdict(self).items() if value is not UNSET}
        return {name: value for name, value in given.items() if getattr(target, name, value) != value}

    def amend(self, table: Table, target: Struct, name: str) -> None:
        changes = self.changes(target)
        for field, value in changes.items():
            setattr(target, field, value)
        self.announce(table, f"{name}: " + ", ".join(f"{spaced(f)} now {_shown(v)}" for f, v in changes.items()))


def changes_nothing(name: str) -> Refusal:
    return Refusal(f"That changes nothing about {name}.", RULE)


def enforce_in_position(part: str, refusal: Refusal | None) -> None:
    if refusal:
        raise Refused(f"The position, {part}: {refusal.reason}", refusal.rule)


def enforce_once_each(players: Iterable[str]) -> None:
    for player, times in Counter(players).items():
        enforce_in_position("players", Refusal(f"{player} is listed twice.", "referee.setup") if times > 1 else None)


def why_nobodys(player: str | None) -> Refusal | None:
    return None if player else Refusal("Say whose it is, under player.", "referee.setup")


def lay_out(state: S, part: str, orders: Iterable[Order[S]]) -> None:
    """Give the organiser's orders for one `part` of a setup's position. The game hasn't begun, so nothing is logged."""
    for order in orders:
        enforce_in_position(part, order.why_not(state, ORGANISER))
        order.carry_out(state, ORGANISER, Table(no_dice))


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list) or value is None:
        return listed(value or []) or "none"
    return f"{value:g}" if isinstance(value, float) else spaced(value) if isinstance(value, StrEnum) else str(value)
