"""A game's name. The header is under the checksums, so a new name is a row in the journal."""

from typing import Any

from wartable.engine.parsing import Name, parse
from wartable.engine.state import ORGANISER
from wartable.referee.referee import Referee
from wartable.store.journal import Journal
from wartable.store.rows import LogLine

RENAMED = "renamed"  # the topic of the line that says so


def name_of(journal: Journal) -> str:
    renamings = journal.on_topic(RENAMED)
    return str(renamings[-1][1].facts.get("name")) if renamings else journal.header.name


def rename(referee: Referee[Any], typed: str) -> None:
    with referee.rules.citing():
        name = parse(" ".join(typed.split()), Name, "The name", "referee.setup")
    if name != name_of(referee.journal):
        line = LogLine(f"The host renames the game to {name}.", topic=RENAMED, facts={"name": name})
        referee.write(ORGANISER, lambda builder: builder.note(line))
