"""The battle's tabs and corrections."""

from collections.abc import Iterator, Mapping
from typing import Any

from wartable.engine.ruleset import RuleSet
from wartable.store.shelf import Shelf
from wartable.web.pages import Context, GamePages, Miniature, Poster, Tab, Uploads
from wartable.web.viewer import LinkButton, Viewer
from wartable_games.tcs.rules import sheets
from wartable_games.tcs.rules.profiles import shipped
from wartable_games.tcs.rules.state import Battle
from wartable_games.tcs.rules.turn import Concede, turn_limit
from wartable_games.tcs.web import new_game, table
from wartable_games.tcs.web.cards import card
from wartable_games.tcs.web.editors import PROFILES, TABLES
from wartable_games.tcs.web.first_game import FIRST_GAME
from wartable_games.tcs.web.forces import FORCES
from wartable_games.tcs.web.modifier_rules import TERMS
from wartable_games.tcs.web.silhouettes import silhouette


def _units(viewer: Viewer[Battle]) -> Context:
    state = viewer.state
    return {
        "forces": [
            (
                seat,
                state.points_destroyed(seat),
                [card(state, unit) for unit in state.units.values() if unit.seat == seat],
            )
            for seat in sorted(state.seats, key=lambda seat: seat != viewer.seat)
        ],
        "limit": turn_limit(state),
        "sheet": state.criticals != shipped().criticals
        and sheets.criticals("This battle's criticals", state.criticals),
        "concede": viewer.button_if_legal(Concede(), confirm="Give up the battle?"),
    }


TABLE = Tab("table", "Table", "map", "tcs/table.html", table.context)
UNITS = Tab("units", "Units", "ship", "tcs/units.html", _units)


class BattlePages(GamePages[Battle]):
    poster = Poster(picture="tcs/poster.svg", players="2 players", playing_time="1 to 2 hours")
    first_game = FIRST_GAME
    follow_up_rolls = "casualties"
    terms = TERMS
    stylesheets = ("tabletop/table.css", "tcs/battle.css")
    setup_template = "tcs/setup.html"
    collections = (FORCES, PROFILES, TABLES)

    def tabs(self, viewer: Viewer[Battle]) -> list[Tab]:
        return [TABLE, UNITS]

    def next_steps(self, viewer: Viewer[Battle]) -> list[LinkButton]:
        return [LinkButton("To the table", viewer.url(TABLE.slug))] if viewer.is_waited_for else []

    def tally(self, viewer: Viewer[Battle]) -> str:
        return "" if viewer.is_organiser else f"{viewer.state.points_destroyed(viewer.seat)} pts"

    def miniatures(self, state: Battle) -> Iterator[Miniature]:
        return (Miniature(name, name, unit.seat) for name, unit in state.units.items())

    def corrections(self, viewer: Viewer[Battle]) -> Context:
        state = viewer.state
        unit = state.units.get(viewer.query.get("unit", ""))
        return {
            "corrections": "tcs/corrections.html",
            "back": viewer.url("organise"),
            "correcting": unit and card(state, unit),
            "correctable": [
                (each, silhouette(each.profile), viewer.url("organise", unit=name))
                for name, each in state.units.items()
            ],
            "place_url": unit and unit.base and viewer.url(TABLE.slug, unit=unit.name),
            "statuses": {"active": "In the fight", "removed": "Destroyed"},
            "altitudes": {"high": "High", "low": "Low"},
        }

    def setup_context(self, rules: RuleSet[Battle], form: Mapping[str, Any], shelf: Shelf) -> Context:
        return new_game.context(rules, form, shelf)

    def read_setup(
        self, rules: RuleSet[Battle], form: dict[str, Any], uploads: Uploads, shelf: Shelf
    ) -> dict[str, Any]:
        return new_game.read(form, shelf)
