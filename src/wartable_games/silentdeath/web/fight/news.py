"""The latest volleys, with their dice, read from the log."""

from typing import Any

from msgspec import Struct

from wartable.web.viewer import Viewer
from wartable_games.silentdeath.rules.fight.damage import EFFECT, SHOT
from wartable_games.silentdeath.rules.state import Campaign

LINES_READ, VOLLEYS_SHOWN = 60, 3


class Volley(Struct):
    seq: int
    shots: list[dict[str, Any]]  # the facts of their lines
    effects: list[str]

    @property
    def first(self) -> dict[str, Any]:
        return self.shots[0]

    @property
    def damage(self) -> int:
        return sum(shot["damage"] or 0 for shot in self.shots)


def volleys(viewer: Viewer[Campaign]) -> list[Volley]:
    """Of this turn and the last, the newest first."""
    state, found = viewer.state, list[Volley]()
    lines = [line for line in viewer.referee.log(None, at_least=LINES_READ) if not line["undone"]]
    for line in lines:
        facts = line.get("facts") or {}
        if line["topic"] == SHOT:
            if not found or any(found[-1].first[key] != facts[key] for key in ("session", "turn", "shooter_id")):
                found.append(Volley(line["seq"], [], []))
            found[-1].shots.append(facts)
        elif line["topic"] == EFFECT and found:
            found[-1].effects.append(line["text"])
    recent = [
        each
        for each in found
        if each.first["session"] == state.number and 0 <= state.session.turn - each.first["turn"] <= 1
    ]
    return recent[::-1][:VOLLEYS_SHOWN]
