"""What a game's pages supply. A game that has none is played from its tables and its choices."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from importlib import import_module
from inspect import getfile
from pathlib import Path
from typing import Any, Generic

from django.urls import URLPattern
from msgspec import Struct

from wartable.engine.orders import Typed
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import S
from wartable.formats.setups import read_setup
from wartable.registry import load_part, plugin
from wartable.store.shelf import Shelf
from wartable.web.citations import Terms
from wartable.web.guide.lessons import FirstGame
from wartable.web.serving.site import Site
from wartable.web.shelf.collection import Collection
from wartable.web.shelf.house_rules import house_rule_sets
from wartable.web.viewer import LinkButton, OrderButton, Viewer

Context = dict[str, Any]
Uploads = Mapping[str, tuple[str, bytes]]  # by field: the file's name and content


class Tab(Struct, frozen=True):
    slug: str
    title: str
    icon: str
    template: str
    context: Callable[[Viewer[Any]], Context]
    public: bool = False  # it is for all to watch, and no secret is entered on it
    takes_secret: Callable[[Viewer[Any]], bool] | None = None  # by an order that isn't among the seat's choices
    keeps: Callable[[Viewer[Any]], Mapping[str, str]] | None = None  # of its query, while other tabs are visited


class Download(Struct, frozen=True):
    name: str
    content: bytes
    media_type: str = "application/octet-stream"


class Poster(Struct, frozen=True, kw_only=True):
    """What the start page shows of a game, besides its title and blurb."""

    picture: str = ""  # a path under static/, 18 wide to 7 high
    players: str = ""  # "2 to 8 players"
    playing_time: str = ""  # "1 to 2 hours"; the page marks it as an estimate


class Miniature(Struct, frozen=True):
    """A unit that may be given a photo."""

    key: str  # no other unit of the game ever has it, except after an undo
    name: str
    seat: str
    shown_to: Sequence[str] | None = None  # while it is hidden
    in_fight: tuple[str, str] | None = None  # the thread of a fight inside a campaign, and its name there

    def is_shown_to(self, reader: str | None) -> bool:
        return self.shown_to is None or reader in self.shown_to


def _plain_table(viewer: Viewer[Any]) -> Context:
    return {
        "sheets": viewer.seat_view.summary(),
        "offers": [viewer.button(choice) for choice in viewer.seat_view.choices],
    }


class GamePages(Generic[S]):
    poster = Poster()
    first_game: FirstGame[Any] | None = None
    terms = Terms("", {})  # the rules that the modifiers on the attack card open
    stylesheets: Sequence[str] = ()
    collections: Sequence[Collection[Any]] = ()
    follow_up_rolls: str | None = ""  # an example of them, such as "hit locations"; None if the game has none
    setup_template = "wartable/setup_plain.html"
    setup_on_pages: Mapping[str, Any] = {}  # what a demo that is started from a page adds to its setup
    routes: Sequence[URLPattern] = ()  # pages that belong to no one game in progress

    def tabs(self, viewer: Viewer[S]) -> list[Tab]:
        return [Tab("table", "Table", "map", "wartable/table_plain.html", _plain_table)]

    def calling(self, viewer: Viewer[S]) -> set[str]:
        """The tabs where something waits for this seat."""
        return set()

    def next_steps(self, viewer: Viewer[S]) -> Sequence[OrderButton | LinkButton]:
        """The buttons beside the prompt."""
        return []

    def tally(self, viewer: Viewer[S]) -> str:
        """The one figure that a seat always wants in sight."""
        return ""

    def toast(self, viewer: Viewer[S]) -> str:
        """What the last order came to, in a line."""
        return viewer.headline

    def miniatures(self, state: S) -> Iterable[Miniature]:
        """Every unit in a state, which lacks other seats' secrets. See photos.py."""
        return ()

    def corrections(self, viewer: Viewer[S]) -> Context:
        """For the organiser's page. "corrections" names the template to include."""
        return {}

    def download(self, viewer: Viewer[S], slug: str) -> Download | None:
        """The file at `viewer.url("download/SLUG")`."""
        return None

    def vetted(self, site: Site, order: Typed) -> Typed:
        """An order from a page or the API, checked against what only the server has. It may raise `Refused`."""
        return order

    def setup_context(self, rules: RuleSet[S], form: Mapping[str, Any], shelf: Shelf) -> Context:
        return {"setups": rules.setup_names()}

    def read_setup(self, rules: RuleSet[S], form: dict[str, Any], uploads: Uploads, shelf: Shelf) -> dict[str, Any]:
        """The new-game form as a setup. It never names a path: files come as uploads."""
        chosen = form.pop("setup", None)
        if "setup" in uploads:
            name, content = uploads["setup"]
            return read_setup(rules, content, name) | form
        return rules.shipped_setup(chosen if chosen in rules.setup_names() else "demo") | form


@cache
def pages_of(game: str) -> GamePages[Any]:
    return load_part(plugin(game).pages, GamePages())


def collections_of(game: str) -> list[Collection[Any]]:
    """All that the shelf keeps for a game."""
    sets = house_rule_sets(game)
    return [*pages_of(game).collections, *([sets] if sets else [])]


def web_folders(name: str, games: Iterable[str]) -> list[Path]:
    """The folders of this name, "templates" or "static": the referee's own, and those beside the games' pages."""
    modules = [import_module(address.partition(":")[0]) for game in games if (address := plugin(game).pages)]
    folders = (Path(file).with_name(name) for file in (__file__, *map(getfile, modules)))
    return [folder for folder in folders if folder.is_dir()]
