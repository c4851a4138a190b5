"""A game's own pages, for watching only: step by step as a replay, or live on the big screen."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.encoding import escape_uri_path

from wartable.engine.state import ORGANISER, S
from wartable.engine.table import HEADING, STANDINGS
from wartable.referee.referee import Referee
from wartable.referee.view_at_row import ViewAtRow
from wartable.web.pages import Context, Tab, pages_of
from wartable.web.playing.common_tabs import whole_number
from wartable.web.playing.rematch_offer import offer
from wartable.web.playing.summary import SUMMARY
from wartable.web.viewer import LinkButton, Viewer

STYLESHEET = "wartable/watching.css"
REMARKS_ON_SCREEN = 2


class ReadOnlyViewer(Viewer[S]):
    """A spectator is shown the organiser's pages, which take no side, filled only with what is public."""

    read_only = True

    def __init__(
        self, request: HttpRequest, slug: str, game_id: str, then: ViewAtRow[S], seat: str | None, **kept: object
    ) -> None:
        super().__init__(game_id, then, seat or ORGANISER, (), request.GET.dict())
        self.home, self.kept = escape_uri_path(request.path.removesuffix(slug)), kept

    def url(self, slug: str = "", **query: object) -> str:
        return super().url(slug, **{**self.kept, **query})


def _pictures(viewer: Viewer[Any]) -> list[Tab]:
    """The tabs worth watching. A public one, such as a fight inside a campaign, comes before the game's main one."""
    main, *others = pages_of(viewer.rules.id).tabs(viewer)
    return [*(tab for tab in others if tab.public), main, *(tab for tab in others if tab.slug == STANDINGS)]


def _watch(
    request: HttpRequest, viewer: Viewer[Any], tabs: list[Tab], slug: str, frame: str, context: Context
) -> HttpResponse:
    tab = next((tab for tab in tabs if tab.slug == slug), tabs[0])
    context |= {
        "frame": frame,
        "viewer": viewer,
        "rules": viewer.rules,
        "seat_styles": viewer.seat_styles,
        "stylesheets": [*pages_of(viewer.rules.id).stylesheets, STYLESHEET],
        "tab": tab,
        "latest_attacks": viewer.attacks,
        "attack_terms": pages_of(viewer.rules.id).terms,
        "pictures": [(each, viewer.url("" if each is tabs[0] else each.slug)) for each in tabs if len(tabs) > 1],
    }
    return render(request, tab.template, context | tab.context(viewer))


def show_screen(request: HttpRequest, referee: Referee[Any], slug: str, game_id: str) -> HttpResponse:
    look = partial(ReadOnlyViewer, request, slug, game_id, ViewAtRow(referee, None, referee.seq))
    viewer, pages = look(None), pages_of(referee.rules.id)
    context = {
        "players": [(seat, pages.tally(look(seat))) for seat in referee.seats],
        "due_by": min(viewer.seat_view.deadlines.values(), default=None),
        "remarks": viewer.talk[-REMARKS_ON_SCREEN:],
        "rematch": offer(request, game_id, referee, ()),
    }
    tabs = [*([SUMMARY] if viewer.state.result else []), *_pictures(viewer)]
    return _watch(request, viewer, tabs, slug, "wartable/screen.html", context)


def show_replay(
    request: HttpRequest,
    referee: Referee[Any],
    slug: str,
    readers: Sequence[str | None],
    back: LinkButton,
    game_id: str = "",
    caption: str = "",
) -> HttpResponse:
    """`?step=` chooses the row, and `?as=` one of the `readers`, by default the first. None is a spectator."""
    names = {reader or "": reader for reader in readers}
    reader, last = names.get(request.GET.get("as", readers[0] or ""), readers[0]), referee.seq
    step = min(whole_number(request.GET.get("step")) or 0, last)
    kept = {"step": step, "as": None if reader == readers[0] else reader or ""}
    viewer = ReadOnlyViewer(request, slug, game_id, ViewAtRow(referee, reader, step), reader, **kept)
    urls = {name: to is not None and viewer.url(slug, step=to) for name, to in _ways_on(referee, reader, step).items()}
    context = {
        "back": back,
        "caption": caption,
        "reader": reader,
        "readers": [(each, viewer.url(slug, **{"as": name})) for name, each in names.items() if each != reader],
        "last_step": last,
        "told": viewer.referee.log(reader, after=step - 1),
        "go": urls,
        "playing": "play" in request.GET and bool(urls["next"]),
        "pause_url": viewer.url(slug),
    }
    return _watch(request, viewer, _pictures(viewer), slug, "wartable/replay.html", context)


def _ways_on(referee: Referee[Any], reader: str | None, step: int) -> dict[str, int | None]:
    """The steps that the buttons lead to. They skip those of which the reader was told nothing."""
    journal, last = referee.journal, referee.seq
    earlier = journal.lines(reader, step, at_least=1)
    headings = [0, *(seq for seq, _ in journal.on_topic(HEADING)), last]
    return {
        "back_a_stage": max((seq for seq in headings if seq < step), default=None),
        "back": None if step == 0 else earlier[0][0] if earlier else 0,
        "next": None if step == last else journal.next_told(reader, step) or last,
        "on_a_stage": min((seq for seq in headings if seq > step), default=None),
    }
