"""The campaign's tabs, the buttons beside the prompt, and the new-game form."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any

from django.urls import path

from wartable.engine.orders import Typed
from wartable.engine.ruleset import RuleSet
from wartable.formats.setups import read_part
from wartable.store.shelf import Shelf
from wartable.web import position_entry
from wartable.web.forms import field_rows
from wartable.web.pages import Context, Download, GamePages, Miniature, Poster, Tab, Uploads
from wartable.web.serving.site import Site
from wartable.web.viewer import LinkButton, OrderButton, Viewer
from wartable_games.battletech.web import battle
from wartable_games.nachtfalke.bridges.games import fights as linked_fights
from wartable_games.nachtfalke.rules.geography import shipped_maps
from wartable_games.nachtfalke.rules.movement import Pass
from wartable_games.nachtfalke.rules.options import Options
from wartable_games.nachtfalke.rules.routes import FinishMoving
from wartable_games.nachtfalke.rules.setup import MAX_PLAYERS
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.terms import Phase
from wartable_games.nachtfalke.rules.turn import Done
from wartable_games.nachtfalke.web import (
    battles,
    books,
    catalogue,
    corrections,
    diplomacy,
    fights,
    forces,
    map_tab,
    megamek,
    position,
    receipts,
    shop,
)
from wartable_games.nachtfalke.web.editors import MAPS
from wartable_games.nachtfalke.web.first_game import FIRST_GAME
from wartable_games.nachtfalke.web.labels import LABELS
from wartable_games.nachtfalke.web.shop import basket, miniatures
from wartable_games.nachtfalke.web.vetting import with_designs_checked

MAP = Tab("map", "Map", "map", "nachtfalke/map.html", map_tab.context, takes_secret=map_tab.offers_routes)
FORCES = Tab("forces", "Forces", "forces", "nachtfalke/forces.html", forces.context)
SHOP = Tab("shop", "Shop", "shop", "nachtfalke/shop.html", shop.context, keeps=basket.kept)
BATTLES = Tab("battles", "Battles", "battle", "nachtfalke/battles.html", battles.context)
DIPLOMACY = Tab("diplomacy", "Diplomacy", "pact", "nachtfalke/diplomacy.html", diplomacy.context)
BOOKS = Tab("standings", "Standings", "chart", "nachtfalke/books.html", books.context)
POSITION = Tab(position_entry.SLUG, "Position", "log", "nachtfalke/position.html", position.context)

DEFAULT_PLAYERS = {"players.0.name": "Red", "players.1.name": "Blue", "players.1.faction": "clan"}


class CampaignPages(GamePages[Campaign]):
    poster = Poster(picture="nachtfalke/poster.svg", players="2 to 12 players", playing_time="6 to 12 club nights")
    first_game = FIRST_GAME
    follow_up_rolls = "hit locations"
    stylesheets = (
        "nachtfalke/landscape.css",
        "nachtfalke/campaign.css",
        "nachtfalke/shop.css",
        "mechops/fight.css",
        "mechops/scene.css",
        *battle.STYLESHEETS,
    )
    setup_on_pages = MappingProxyType({"initiative_at_once": True})
    setup_template = "nachtfalke/setup.html"
    collections = (MAPS,)
    routes = (
        path("catalogue", catalogue.page, name="unit-catalogue"),
        path("miniatures", miniatures.page, name="miniatures"),
    )

    def tabs(self, viewer: Viewer[Any]) -> list[Tab]:
        fight = [fights.FIGHT] if linked_fights(viewer.state) else []  # in place of the shop, which is closed then
        if viewer.is_organiser and viewer.state.phase is Phase.POSITION:
            return [POSITION, MAP, FORCES]
        if viewer.is_organiser:
            return [MAP, FORCES, *fight, BATTLES, BOOKS]
        return [MAP, FORCES, *(fight or [SHOP]), BATTLES, DIPLOMACY, BOOKS]

    def calling(self, viewer: Viewer[Campaign]) -> set[str]:
        if viewer.state.result or viewer.seat_view.call:
            return set()
        calls = {
            fights.FIGHT.slug if fights.fight_url(viewer) else BATTLES.slug: (
                viewer.state.phase is Phase.COMBAT and viewer.is_waited_for
            ),
            DIPLOMACY.slug: diplomacy.has_offers(viewer.state, viewer.seat),
            FORCES.slug: any(forces.upkeep(viewer, viewer.state.units_of(viewer.seat))),
        }
        return {slug for slug, called in calls.items() if called}

    def next_steps(self, viewer: Viewer[Campaign]) -> list[OrderButton | LinkButton]:
        state, to_map = viewer.state, viewer.url(MAP.slug)
        if not viewer.is_waited_for:
            return []
        match state.phase:
            case Phase.POSITION:
                return [LinkButton("Position", viewer.url(POSITION.slug))]
            case Phase.BASES:
                return []
            case Phase.COMBAT:
                return [LinkButton("To battle", fights.fight_url(viewer) or viewer.url(BATTLES.slug))]
            case Phase.RESOURCES:
                return [
                    viewer.button(Done(), "Ready", then=to_map),
                    LinkButton("Alliances", viewer.url(DIPLOMACY.slug)),
                ]
            case Phase.MOVEMENT if state.planning:
                return [viewer.button(FinishMoving(), "Routes done", then=to_map)]
            case Phase.MOVEMENT:
                warning = "Pass, and drop your queued routes?" if state.sealed[viewer.seat].routes else ""
                return [viewer.button(Pass(), "Pass", confirm=warning, then=to_map)]
            case Phase.MUSTER | Phase.ALLOCATION:
                unarmed = state.phase is Phase.MUSTER and not state.force(viewer.seat)
                warning = "Start without a unit?" if unarmed else "End your purchases and repairs for this turn?"
                done = viewer.button(Done(), "Done", confirm=warning, then=to_map)
                return [LinkButton("Shop", viewer.url(SHOP.slug)), done]

    def tally(self, viewer: Viewer[Campaign]) -> str:
        return "" if viewer.is_organiser else f"{viewer.state.players[viewer.seat].treasury} WP"

    def toast(self, viewer: Viewer[Campaign]) -> str:
        return receipts.in_all(viewer) or viewer.headline

    def miniatures(self, state: Any) -> Iterator[Miniature]:
        return fights.miniatures(state)

    def corrections(self, viewer: Viewer[Campaign]) -> Context:
        return corrections.context(viewer)

    def download(self, viewer: Viewer[Campaign], slug: str) -> Download | None:
        return megamek.download(viewer) if slug == megamek.SLUG else super().download(viewer, slug)

    def vetted(self, site: Site, order: Typed) -> Typed:
        return with_designs_checked(site, order)

    def setup_context(self, rules: RuleSet[Campaign], form: Mapping[str, Any], shelf: Shelf) -> Context:
        given = {**DEFAULT_PLAYERS, **form}
        charts = {**MAPS.on_offer(shelf), **shipped_maps()}
        maps = {name: f"{each.name}: {len(each.nodes)} nodes, {each.bases} bases" for name, each in charts.items()}
        return {
            **LABELS,
            "players": [
                (n, given.get(f"players.{n}.name", ""), given.get(f"players.{n}.faction")) for n in range(MAX_PLAYERS)
            ],
            "maps": {"auto": "To suit the number of players", **maps},
            "house_rules": field_rows(Options, form, "options."),
        }

    def read_setup(
        self, rules: RuleSet[Campaign], form: dict[str, Any], uploads: Uploads, shelf: Shelf
    ) -> dict[str, Any]:
        if isinstance(rows := form.get("players"), list):
            form["players"] = [row for row in rows if isinstance(row, dict) and "name" in row]
        if "map" in uploads:
            name, content = uploads["map"]
            form["map"] = read_part(rules, "map", content, name)
        elif own := MAPS.on_offer(shelf).get(str(form.get("map"))):
            form |= {"map": MAPS.portable(own), "picture": own.picture}
        return {**position_entry.with_position(form), **self.setup_on_pages}
