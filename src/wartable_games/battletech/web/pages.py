"""The tabs of a battle that is a game by itself."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.urls import path

from wartable.engine.ruleset import RuleSet
from wartable.engine.words import counted
from wartable.store.shelf import Shelf
from wartable.web.pages import Context, GamePages, Miniature, Poster, Tab, Uploads
from wartable.web.viewer import LinkButton, Viewer
from wartable_games.battletech.rules.state import Battle
from wartable_games.battletech.web import battle, corrections, new_game, shelf_boards
from wartable_games.battletech.web.battle_viewer import BattleViewer
from wartable_games.battletech.web.first_game import FIRST_GAME
from wartable_games.battletech.web.modifier_rules import TERMS
from wartable_games.battletech.web.on_screen.field import is_hiding


def _view(viewer: Viewer[Battle], slug: str = "battle") -> BattleViewer:
    return BattleViewer(viewer, viewer.state, slug, sheets_slug="" if viewer.read_only else SHEETS.slug)


TEMPLATE = "battletech/battle_tab.html"
BATTLE = Tab(
    "battle",
    "Battle",
    "battle",
    TEMPLATE,
    lambda viewer: battle.context(_view(viewer)),
    public=True,
    takes_secret=lambda viewer: is_hiding(viewer.state, viewer.seat),
)
SHEETS = Tab("sheets", "Sheets", "forces", TEMPLATE, lambda viewer: battle.sheets(_view(viewer)))


class BattlePages(GamePages[Battle]):
    poster = Poster(picture="battletech/poster.svg", players="2 or more players", playing_time="2 to 4 hours")
    first_game = FIRST_GAME
    follow_up_rolls = "hit locations"
    terms = TERMS
    stylesheets = battle.STYLESHEETS
    setup_template = "battletech/setup.html"
    collections = (shelf_boards.BOARDS,)
    routes = (
        path("boards/import", shelf_boards.take_in, name="import-boards"),
        path("boards/print", shelf_boards.print_page, name="print-board"),
    )

    def tabs(self, viewer: Viewer[Battle]) -> list[Tab]:
        return [BATTLE, SHEETS]

    def next_steps(self, viewer: Viewer[Battle]) -> list[LinkButton]:
        return [LinkButton("To the battle", viewer.url(BATTLE.slug))] if viewer.is_waited_for else []

    def tally(self, viewer: Viewer[Battle]) -> str:
        left = sum(unit.seat == viewer.seat for unit in viewer.state.fighting)
        return "" if viewer.is_organiser else counted(left, "unit")

    def miniatures(self, state: Battle) -> Iterator[Miniature]:
        for name, unit in state.units.items():
            yield Miniature(name, name, unit.seat, state.force_of(unit.seat).seats if unit.hidden else None)

    def corrections(self, viewer: Viewer[Battle]) -> Context:
        return corrections.context(_view(viewer, "organise")) | {"corrections": "battletech/corrections.html"}

    def setup_context(self, rules: RuleSet[Battle], form: Mapping[str, Any], shelf: Shelf) -> Context:
        return new_game.context(rules, form, shelf)

    def read_setup(
        self, rules: RuleSet[Battle], form: dict[str, Any], uploads: Uploads, shelf: Shelf
    ) -> dict[str, Any]:
        return new_game.read(form, shelf)
