"""What a game's entry point names."""

from typing import Any

from msgspec import Struct

from wartable.engine.ruleset import RuleSet


class Plugin(Struct, frozen=True):
    """A game's rules, and whatever else it has. Each part is given as "module:NAME", and imported only when used."""

    rules: RuleSet[Any]
    playbook: str = ""  # a Playbook: its bots, and what the lab measures
    files: str = ""  # a GameFiles: its spreadsheets
    pages: str = ""  # a GamePages, in a package that may hold templates/ and static/
    printer: str = ""  # a Printer
    chronicler: str = ""  # a Chronicler
