"""Whose figures the rule reference and the calculators show: the usual ones, a game's, or a set's on the shelf."""

import re
from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from msgspec import Struct

from wartable.engine.house_tables import Changes
from wartable.engine.ruleset import RuleSet
from wartable.referee.naming import name_of
from wartable.referee.referee import Referee
from wartable.web.access import require_host
from wartable.web.playing.spectator import watched
from wartable.web.serving.site import site_of
from wartable.web.shelf.house_rules import CHOICE, house_rule_sets

OF_GAME = "in-game"


class HouseFigures(Struct, frozen=True):
    owner: str = ""  # the name of the game or the set
    changes: Changes = ()
    lines: list[str] = []
    query: dict[str, str] = {}  # that asks for them

    def kept_in_links(self, page: HttpResponse, game: str) -> HttpResponse:
        """Lead a page's links to the game's reference and calculators to these figures, unless they have a query."""
        if self.query:
            link = re.compile(rf'href="/(?:rules|calc)/{re.escape(game)}(?:/\w+)?(?=["#])'.encode())
            page.content = link.sub(lambda found: found[0] + f"?{urlencode(self.query)}".encode(), page.content)
        return page


def of_game(game_id: str, referee: Referee[Any]) -> HouseFigures:
    house = referee.rules.house_tables
    if not house or not (changes := house.in_force(referee.latest()[1].state)):
        return HouseFigures()
    changes = tuple((path, figure) for path, figure in changes if path in house.usual)  # an old game may have others
    return HouseFigures(name_of(referee.journal), changes, house.in_words(changes), {OF_GAME: game_id})


def asked_for(request: HttpRequest, rules: RuleSet[Any]) -> HouseFigures:
    """A game's are for those who may watch it, and the shelf's for the host."""
    if game_id := request.GET.get(OF_GAME):
        referee = watched(request, game_id)
        if referee.rules.id != rules.id:
            raise Http404
        return of_game(game_id, referee)
    if not (name := request.GET.get(CHOICE)):
        return HouseFigures()
    require_host(request)
    sets, shelf = house_rule_sets(rules.id), site_of(request).data_folder.shelf
    if not sets or name not in shelf.read(sets.kind):
        raise Http404
    changes = sets.changes(shelf, name)
    return HouseFigures(name, changes, sets.house.in_words(changes), {CHOICE: name})


class HouseLinks:
    """Middleware: whatever draws a link to the rules on a game's page, it leads to that game's figures."""

    def __init__(self, respond: Callable[[HttpRequest], HttpResponse]) -> None:
        self.respond = respond

    def __call__(self, request: HttpRequest) -> HttpResponse:
        page = self.respond(request)
        game_id = request.resolver_match and request.resolver_match.kwargs.get("game_id")
        is_page = page.status_code in (200, 422) and page.get("Content-Type", "").startswith("text/html")
        if game_id and is_page and b'href="/rules/' in page.content:
            referee = site_of(request).data_folder.game(game_id)
            return of_game(game_id, referee).kept_in_links(page, referee.rules.id) if referee else page
        return page
