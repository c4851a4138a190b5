"""The organiser's forms."""

from typing import get_args

from wartable.hexes.grid import COMPASS
from wartable.web.pages import Context
from wartable_games.battletech.rules.state import PilotFate, Status
from wartable_games.battletech.rules.terms import Moved
from wartable_games.battletech.web.battle_viewer import BattleViewer


def _labels(words: object) -> dict[str, str]:
    return {word: word.capitalize() for word in get_args(words)}


def context(view: BattleViewer) -> Context:
    """For battletech/corrections.html."""
    battle = view.fight
    unit = battle.units.get(view.query.get("correct", ""))
    return {
        "battle": battle,
        "envelope": view.envelope,
        "here": view.url(),
        "correctable": [(each, view.url(correct=each.name)) for each in battle.units.values()],
        "correcting": unit,
        "its_sheet": unit and view.sheet_url(unit),
        "team": unit and battle.force_of(unit.seat).seats,
        "captors": unit and [seat for seat in battle.seats if battle.are_enemies(unit.seat, seat)],
        "statuses": _labels(Status),
        "fates": _labels(PilotFate),
        "moves": _labels(Moved),
        "facings": dict(enumerate(COMPASS)),
    }
