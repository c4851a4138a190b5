"""The campaign's tabs, the buttons beside the prompt, and the new-game form."""

from collections.abc import Mapping
from typing import Any

from django.urls import path

from wartable.engine.ruleset import RuleSet
from wartable.formats.setups import read_part
from wartable.store.shelf import Shelf
from wartable.web import halfway
from wartable.web.forms import field_rows
from wartable.web.pages import Context, Download, GamePages, Tab, Uploads
from wartable.web.visit import Offer, Visit, Way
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
    forces,
    linked,
    map_tab,
    megamek,
    position,
    shop,
)
from wartable_games.nachtfalke.web.editors import MAPS
from wartable_games.nachtfalke.web.labels import LABELS

MAP = Tab("map", "Map", "map", "nachtfalke/map.html", map_tab.context)
FORCES = Tab("forces", "Forces", "forces", "nachtfalke/forces.html", forces.context)
SHOP = Tab("shop", "Shop", "shop", "nachtfalke/shop.html", shop.context)
BATTLES = Tab("battles", "Battles", "battle", "nachtfalke/battles.html", battles.context)
DIPLOMACY = Tab("diplomacy", "Diplomacy", "pact", "nachtfalke/diplomacy.html", diplomacy.context)
BOOKS = Tab("standings", "Standings", "chart", "nachtfalke/books.html", books.context)
POSITION = Tab(halfway.SLUG, "Position", "log", "nachtfalke/position.html", position.context)

DEFAULT_PLAYERS = {"players.0.name": "Red", "players.1.name": "Blue", "players.1.faction": "clan"}


class CampaignPages(GamePages[Campaign]):
    stylesheets = ("nachtfalke/landscape.css", "nachtfalke/campaign.css", "mechops/fight.css")
    setup_template = "nachtfalke/setup.html"
    collections = (MAPS,)
    routes = (path("catalogue", catalogue.page, name="unit-catalogue"),)

    def tabs(self, visit: Visit[Any]) -> list[Tab]:
        fight = [linked.FIGHT] if visit.state.links else []  # it takes the place of the shop, which is closed then
        if visit.is_organiser and visit.state.phase is Phase.POSITION:
            return [POSITION, MAP, FORCES]
        if visit.is_organiser:
            return [MAP, FORCES, *fight, BATTLES, BOOKS]
        return [MAP, FORCES, *(fight or [SHOP]), BATTLES, DIPLOMACY, BOOKS]

    def calling(self, visit: Visit[Campaign]) -> set[str]:
        if visit.state.result or visit.outlook.call:
            return set()
        calls = {
            linked.FIGHT.slug if linked.fight_url(visit) else BATTLES.slug: (
                visit.state.phase is Phase.COMBAT and visit.is_waited_for
            ),
            DIPLOMACY.slug: diplomacy.has_offers(visit.state, visit.seat),
            FORCES.slug: any(forces.upkeep(visit, unit) for unit in visit.state.units_of(visit.seat)),
        }
        return {slug for slug, called in calls.items() if called}

    def next_steps(self, visit: Visit[Campaign]) -> list[Offer | Way]:
        state, to_map = visit.state, visit.url(MAP.slug)
        if state.result:
            return [Way("Standings", visit.url(BOOKS.slug))]
        if not visit.is_waited_for:
            return []
        match state.phase:
            case Phase.POSITION:
                return [Way("Position", visit.url(POSITION.slug))]
            case Phase.BASES:
                return []
            case Phase.COMBAT:
                return [Way("To battle", linked.fight_url(visit) or visit.url(BATTLES.slug))]
            case Phase.RESOURCES:
                return [visit.offer(Done(), "Ready", then=to_map), Way("Alliances", visit.url(DIPLOMACY.slug))]
            case Phase.MOVEMENT if state.planning:
                return [visit.offer(FinishMoving(), "Routes done", then=to_map)]
            case Phase.MOVEMENT:
                warning = "Pass, and drop your queued routes?" if state.sealed[visit.seat].routes else ""
                return [visit.offer(Pass(), "Pass", confirm=warning, then=to_map)]
            case Phase.MUSTER | Phase.ALLOCATION:
                unarmed = state.phase is Phase.MUSTER and not state.force(visit.seat)
                done = visit.offer(Done(), "Done", confirm="Start without a unit?" if unarmed else "", then=to_map)
                return [Way("Shop", visit.url(SHOP.slug)), done]

    def tally(self, visit: Visit[Campaign]) -> str:
        return "" if visit.is_organiser else f"{visit.state.players[visit.seat].treasury} WP"

    def corrections(self, visit: Visit[Campaign]) -> Context:
        return corrections.context(visit)

    def download(self, visit: Visit[Campaign], slug: str) -> Download | None:
        return megamek.download(visit) if slug == megamek.SLUG else super().download(visit, slug)

    def setup_context(self, rules: RuleSet[Campaign], form: Mapping[str, Any], shelf: Shelf) -> Context:
        given = form or DEFAULT_PLAYERS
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
        return halfway.with_position(form)
