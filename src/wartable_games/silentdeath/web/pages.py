"""The campaign's tabs, the buttons beside the prompt, and the new-game form."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from wartable.engine.ruleset import RuleSet
from wartable.formats.setups import read_part
from wartable.store.shelf import Shelf
from wartable.web import position_entry
from wartable.web.forms import field_rows
from wartable.web.hexes.view import STYLESHEET
from wartable.web.pages import Context, GamePages, Miniature, Poster, Tab, Uploads
from wartable.web.viewer import LinkButton, OrderButton, Viewer
from wartable_games.silentdeath.rules.battle import EndTurn
from wartable_games.silentdeath.rules.ending import Done, Reopen, why_indefensible
from wartable_games.silentdeath.rules.options import Options
from wartable_games.silentdeath.rules.setup import MAX_PLAYERS
from wartable_games.silentdeath.rules.sides import Attend
from wartable_games.silentdeath.rules.state import Campaign, Phase
from wartable_games.silentdeath.web import corrections, displays, fleet, night, position, standings, yard
from wartable_games.silentdeath.web.editors import CATALOGUES
from wartable_games.silentdeath.web.fight import page as fight
from wartable_games.silentdeath.web.fight.aiming import TERMS
from wartable_games.silentdeath.web.first_game import FIRST_GAME

NIGHT = Tab("tonight", "Tonight", "battle", "silentdeath/night.html", night.context)
FIGHT = Tab(NIGHT.slug, "Battle", "battle", "silentdeath/fight/page.html", fight.context, public=True)
FLEET = Tab("fleet", "Fleet", "ship", "silentdeath/fleet.html", fleet.context)
YARD = Tab("yard", "Shipyard", "shop", "silentdeath/yard.html", yard.context)
STANDINGS = Tab("standings", "Standings", "chart", "silentdeath/standings.html", standings.context)
POSITION = Tab(position_entry.SLUG, "Position", "log", "silentdeath/position.html", position.context)

DEFAULT_PLAYERS = {f"players.{n}.name": name for n, name in enumerate(("Red", "Blue", "Gold", "Green"))}


def _done_question(viewer: Viewer[Campaign]) -> str:
    state = viewer.state
    way_back = (
        "You can reopen them while others still shop." if state.pending[1:] else "You are the last, so it is final."
    )
    return f"End your purchases, with {fleet.pts(state.players[viewer.seat].purse)} unspent? {way_back}"


class CampaignPages(GamePages[Campaign]):
    poster = Poster(picture="silentdeath/poster.svg", players="2 to 8 players", playing_time="5 to 10 club nights")
    first_game = FIRST_GAME
    follow_up_rolls = "critical hits"
    terms = TERMS
    stylesheets = (
        "silentdeath/fleets.css",
        "silentdeath/display.css",
        STYLESHEET,
        "silentdeath/fight.css",
    )
    setup_template = "silentdeath/setup.html"
    collections = (CATALOGUES,)

    def tabs(self, viewer: Viewer[Campaign]) -> list[Tab]:
        if viewer.is_organiser and viewer.state.phase is Phase.POSITION:
            return [POSITION, FLEET]
        shops = not viewer.is_organiser and viewer.state.players[viewer.seat].house
        on_map = viewer.state.fight and not displays.asked_for(viewer)
        return [FIGHT if on_map else NIGHT, FLEET, *([YARD] if shops else []), STANDINGS]

    def calling(self, viewer: Viewer[Campaign]) -> set[str]:
        return {NIGHT.slug} if viewer.is_waited_for else set()

    def next_steps(self, viewer: Viewer[Campaign]) -> list[OrderButton | LinkButton]:
        state, tonight = viewer.state, viewer.url(NIGHT.slug)
        if not viewer.is_waited_for:
            return [*viewer.button_if_legal(Reopen())]
        match state.phase:
            case Phase.POSITION:
                return [LinkButton("Position", viewer.url(POSITION.slug))]
            case Phase.ATTENDANCE:
                return [
                    viewer.button(Attend(), "Here", then=tonight),
                    viewer.button(Attend(False), "Away", then=tonight),
                ]
            case Phase.BATTLE if state.fight:
                return [*fight.task_of(viewer).steps]
            case Phase.BATTLE:
                return [viewer.button(EndTurn(state.session.turn), then=tonight)]
            case Phase.FOUNDING:
                return [*viewer.button_if_legal(Done(), "Done", confirm=_done_question(viewer), then=tonight)] or [
                    LinkButton("Shipyard", viewer.url(YARD.slug))
                ]
            case Phase.AFTERWARDS:
                doom = why_indefensible(state, viewer.seat)
                warning = (
                    f"{doom.reason} Stop now, and your House is out of the campaign."
                    if doom
                    else _done_question(viewer)
                )
                return [viewer.button(Done(accept_elimination=bool(doom)), "Done", confirm=warning, then=tonight)]
        return [LinkButton("Go on", tonight)]

    def tally(self, viewer: Viewer[Campaign]) -> str:
        return "" if viewer.is_organiser else fleet.pts(viewer.state.players[viewer.seat].purse)

    def miniatures(self, state: Campaign) -> Iterator[Miniature]:
        return (Miniature(key, ship.name, ship.owner) for key, ship in state.ships.items())

    def corrections(self, viewer: Viewer[Campaign]) -> Context:
        return corrections.context(viewer)

    def setup_context(self, rules: RuleSet[Campaign], form: Mapping[str, Any], shelf: Shelf) -> Context:
        return {
            "players": [(n, {**DEFAULT_PLAYERS, **form}.get(f"players.{n}.name", "")) for n in range(MAX_PLAYERS)],
            "catalogues": list(CATALOGUES.everything(shelf)),
            "house_rules": field_rows(Options, form, "options."),
        }

    def read_setup(
        self, rules: RuleSet[Campaign], form: dict[str, Any], uploads: Uploads, shelf: Shelf
    ) -> dict[str, Any]:
        if "catalogue" in uploads:
            name, content = uploads["catalogue"]
            form["catalogue"] = read_part(rules, "catalogue", content, name)
        elif chosen := CATALOGUES.everything(shelf).get(str(form.get("catalogue"))):
            form["catalogue"] = msgspec.to_builtins(chosen)
        return position_entry.with_position(form)
