"""What the organiser's corrections have in common, in any game."""

from enum import StrEnum

from msgspec import UNSET, Struct
from msgspec.structs import asdict

from wartable.engine.orders import Order
from wartable.engine.parsing import Note
from wartable.engine.state import S
from wartable.engine.table import Table
from wartable.engine.words import listed, spaced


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


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list) or value is None:
        return listed(value or []) or "none"
    return f"{value:g}" if isinstance(value, float) else spaced(value) if isinstance(value, StrEnum) else str(value)
