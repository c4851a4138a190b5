"""A campaign's story as one HTML file that needs no server. It is made from what a spectator sees."""

from base64 import b64encode
from collections.abc import Iterator
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_GET
from msgspec.structs import replace

from wartable.engine.refusals import WartableError
from wartable.engine.table import HEADING, STANDINGS
from wartable.formats.pictures import measure
from wartable.referee.naming import name_of
from wartable.referee.referee import Referee
from wartable.web.pages import Download
from wartable.web.playing.spectator import watched
from wartable.web.playing.uploads import attachment
from wartable.web.printouts.chronicler import Chronicler, Period, PublicLine, chronicler_of
from wartable.web.printouts.printer import public_viewer
from wartable.web.shelf.pictures import picture_url, sound_picture
from wartable.web.standalone import render_document
from wartable.web.viewer import Viewer


def _periods(now: Viewer[Any], chronicler: Chronicler[Any]) -> Iterator[Period[Any]]:
    """Each ends with a line of standings, but for one that is under way or was cut short."""
    lines: list[PublicLine] = []
    start = 0
    for line in now.referee.log(None):
        if line["undone"] or line["thread"]:
            continue
        lines.append(line)
        if line["topic"] == STANDINGS:
            yield Period(now, line["facts"][chronicler.period], lines, start, line["seq"], is_over=True)
            lines, start = [], line["seq"]
    if any(line["seq"] > start and line["kind"] == "order" for line in lines) or not start:
        yield Period(now, chronicler.number(now.state), lines, start, now.seat_view.seq, is_over=False)


def _since_paper(period: Period[Any], chronicler: Chronicler[Any]) -> Period[Any]:
    """Of a campaign that began on paper, the position that was typed in is no news."""
    if period.start or not period.number:
        return period
    headings = (line["seq"] for line in period.lines if line["topic"] == HEADING)
    opened = (seq for seq in headings if chronicler.number(period.at(seq).state) == period.number)
    return replace(period, start=next(opened, 0))


def _with_picture(html: str, now: Viewer[Any]) -> str:
    if not (picture := sound_picture(now.referee)):
        return html
    inline = f"data:{measure(picture).media_type};base64,{b64encode(picture).decode()}"
    return html.replace(f'href="{picture_url(now.game_id, picture)}"', f'href="{inline}"')


def write_chronicle(referee: Referee[Any]) -> str:
    rules = referee.rules
    if not (chronicler := chronicler_of(rules.id)):
        raise WartableError(f"Only a campaign has a chronicle, and this is a game of {rules.title}.")
    now = public_viewer(referee, referee.seq, "chronicle")
    periods = (_since_paper(each, chronicler) for each in _periods(now, chronicler))
    facts = {
        "viewer": now,
        "rules": rules,
        "seat_styles": now.seat_styles,
        "shared_template": chronicler.shared_template,
        "dates": dict.fromkeys(referee.journal.entry(seq).at[:10] for seq in (0, now.seat_view.seq)),
        "outcome": chronicler.outcome(now),
        "chapters": [(each.is_over, chronicler.chapter(each)) for each in periods],
    }
    stylesheets = ("wartable/chronicle.css", *chronicler.stylesheets)
    return _with_picture(render_document("printing/chronicle.html", facts, stylesheets, [rules.id]), now)


@require_GET
def download(request: HttpRequest, game_id: str) -> HttpResponse:
    referee = watched(request, game_id)
    if not chronicler_of(referee.rules.id):
        raise Http404
    name = f"{name_of(referee.journal)} - chronicle.html"
    return attachment(Download(name, write_chronicle(referee).encode(), "text/html; charset=utf-8"))
