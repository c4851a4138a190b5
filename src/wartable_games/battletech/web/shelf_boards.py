"""The club's boards: taken from MegaMek's files after a preview, or generated, and printed."""

from collections.abc import Mapping
from pathlib import PurePath
from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET
from msgspec import Struct

from wartable.engine.parsing import Name, parse, plain
from wartable.engine.refusals import Malformed, Refused
from wartable.engine.words import counted, listed, quoted
from wartable.web.access import require_host
from wartable.web.hexes.view import STYLESHEET
from wartable.web.pages import Context
from wartable.web.printouts import printing
from wartable.web.responses import see_other
from wartable.web.serving.pending_uploads import Files
from wartable.web.serving.site import site_of
from wartable.web.shelf.collection import Collection
from wartable_games.battletech.files.boards import read_board
from wartable_games.battletech.rules import RULES
from wartable_games.battletech.rules.ground.boards import Board
from wartable_games.battletech.rules.ground.mapsheets import LANDSCAPES, RULE, SITES, Mapsheets, tables
from wartable_games.battletech.web.map_view import empty_map
from wartable_games.battletech.web.printouts import printed_map

MOST_FILES = 50  # at once, since the preview draws each
HEXES_NAMED = 3


class ShelfBoard(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    board: Board


class Imported(Struct, frozen=True):
    thing: ShelfBoard
    unplayed: list[str]


def generator_choices() -> Context:
    return {
        "sites": {site: tables().kinds[site].title for site in SITES},
        "landscapes": {each: each.capitalize() for each in LANDSCAPES},
    }


class Boards(Collection[ShelfBoard]):
    kind, noun, rule, shape = "battletech-boards", "board", RULE, ShelfBoard
    template, import_template = "battletech/edit_board.html", "battletech/choose_boards.html"

    def shipped(self) -> Mapping[str, ShelfBoard]:
        return {}

    def gist(self, thing: ShelfBoard) -> str:
        return f"{thing.board.width} by {thing.board.height} hexes"

    def in_setup(self, thing: ShelfBoard) -> dict[str, str]:
        return {"options.play": "screen", "mapsheets.boards.0": thing.name}

    def from_form(self, form: dict[str, Any]) -> dict[str, Any]:
        """A new one is generated."""
        data = dict(form)
        wanted = parse(data.pop("mapsheets", {}), Mapsheets, "The sheet", RULE, from_text=True)
        return data if "board" in data else data | {"board": plain(wanted.board(units=1))}

    def editor(self, thing: ShelfBoard | None, form: dict[str, Any]) -> Context:
        context = generator_choices() | {"wanted": form.get("mapsheets", {})}
        try:
            return context | {"map": empty_map(self.read(self.from_form(form) | {"name": self.noun}).board)}
        except Refused:  # saving says why
            return context


BOARDS = Boards()


def _read_files(files: Files) -> tuple[list[Imported], list[Refused]]:
    """The boards, and what is wrong with the other files."""
    if len(files) > MOST_FILES:
        raise Malformed(f"Choose at most {MOST_FILES} boards at a time, not {len(files):,}.", RULE)
    boards: dict[str, Imported] = {}
    faults = []
    for name, data in files:
        try:
            file = read_board(data, name)
            thing = ShelfBoard(parse(PurePath(name).stem, Name, f"The name of {name}", RULE), file.board)
        except Refused as refused:
            faults.append(refused)
            continue
        imported = Imported(thing, [_unplayed(what, places) for what, places in file.unplayed.items()])
        if boards.setdefault(thing.name, imported) != imported:
            faults.append(Malformed(f"{name}: another of these boards is called {quoted(thing.name)} too.", RULE))
    return list(boards.values()), faults


def _unplayed(what: str, places: list[str]) -> str:
    others = len(places) - HEXES_NAMED
    return f"{what}, in {listed(places[:HEXES_NAMED] + [counted(others, 'other')] * (others > 0))}"


def take_in(request: HttpRequest) -> HttpResponse:
    require_host(request)
    site = site_of(request)
    try:
        boards, faults = site.pending_uploads.get(request.GET.get("upload", "")).read(_read_files)
    except Refused as refused:
        boards, faults = [], [refused]
    if request.method == "POST" and boards:
        with site.data_folder.shelf.changing(BOARDS.kind) as own:
            own |= {each.thing.name: plain(each.thing) for each in boards}
        return see_other(f"/shelf/{RULES.id}")
    own = site.data_folder.shelf.read(BOARDS.kind)
    rows = [(each, BOARDS.gist(each.thing), empty_map(each.thing.board), each.thing.name in own) for each in boards]
    context = {"rules": RULES, "boards": rows, "faults": faults, "stylesheets": [STYLESHEET]}
    return render(request, "battletech/boards_preview.html", context, status=200 if boards else 422)


@require_GET
def print_page(request: HttpRequest) -> HttpResponse:
    require_host(request)
    if not (thing := BOARDS.everything(site_of(request).data_folder.shelf).get(request.GET.get("name", ""))):
        raise Http404
    context = {
        "rules": RULES,
        "title": thing.name,
        "back": f"/shelf/{RULES.id}/{BOARDS.kind}?{urlencode({'name': thing.name})}",
        "stylesheets": [printing.STYLESHEET, STYLESHEET],
        "printouts": [printed_map(thing.name, empty_map(thing.board))],
    }
    return render(request, "printing/page.html", context)
