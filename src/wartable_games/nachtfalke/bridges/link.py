"""What a campaign keeps of a fight in any game."""

from typing import Generic

from msgspec import Struct

from wartable.engine.state import S


class Link(Struct, Generic[S], kw_only=True):
    fight: S
    thread: str  # marks its lines in the log
    units: dict[str, str]  # the campaign's id for each name in the fight
    before_any_attack: bool = False
    withdrawn: list[str] = []  # the seats that left before any attack
