"""Whose figures the rule reference and the calculators show: the usual ones, a game's, a lab game's, or a set's."""

import re
from collections.abc import Callable
from contextlib import closing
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

OF_GAME, OF_LAB_GAME = "in-game", "in-lab"
LAB_GAME = re.compile(r"([0-9]{1,9})-([0-9]{1,9})-([0-9]{1,30})")  # its run, its setup there, and its seed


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
    return _played_with(referee, {OF_GAME: game_id})


def of_lab_game(run: int, variant: int, seed: int, referee: Referee[Any]) -> HouseFigures:
    return _played_with(referee, {OF_LAB_GAME: f"{run}-{variant}-{seed}"})


def _played_with(referee: Referee[Any], query: dict[str, str]) -> HouseFigures:
    house = referee.rules.house_tables
    if not house or not (changes := house.in_force(referee.latest()[1].state)):
        return HouseFigures()
    changes = tuple((path, figure) for path, figure in changes if path in house.usual)  # an old game may have others
    return HouseFigures(name_of(referee.journal), changes, house.in_words(changes), query)


def _of_replay(request: HttpRequest, rules: RuleSet[Any], key: str) -> HouseFigures:
    require_host(request)
    if not (parts := LAB_GAME.fullmatch(key)):
        raise Http404
    number, variant, seed = map(int, parts.groups())
    run = site_of(request).lab_jobs.run(number)
    if not run or run.brief.request.game != rules.id or not (file := run.game_file(variant, seed)).exists():
        raise Http404
    with closing(Referee.open(file)) as referee:
        return of_lab_game(number, variant, seed, referee)


def asked_for(request: HttpRequest, rules: RuleSet[Any]) -> HouseFigures:
    """A game's are for those who may watch it, and the lab's and the shelf's for the host."""
    if game_id := request.GET.get(OF_GAME):
        referee = watched(request, game_id)
        if referee.rules.id != rules.id:
            raise Http404
        return of_game(game_id, referee)
    if key := request.GET.get(OF_LAB_GAME):
        return _of_replay(request, rules, key)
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
