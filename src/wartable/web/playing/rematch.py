"""Starting a finished game's one rematch, and taking a browser's links across to it."""

from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from wartable.engine.refusals import Refused
from wartable.engine.state import ORGANISER
from wartable.referee.referee import Referee
from wartable.referee.rematch import next_seats, rematch_of
from wartable.store.links import Link
from wartable.store.rows import LogLine
from wartable.web import access
from wartable.web.errors import Unauthorized
from wartable.web.playing.drawing import show_tab
from wartable.web.playing.rematch_offer import REMATCH, Started, digest, may_start, started
from wartable.web.playing.seat import viewer_of
from wartable.web.playing.spectator import watched
from wartable.web.playing.summary import SUMMARY
from wartable.web.responses import see_other
from wartable.web.serving.site import game_or_404, site_of


@require_POST
def from_seat(request: HttpRequest, game_id: str, place: str) -> HttpResponse:
    viewer = viewer_of(request, game_id, place)
    try:
        return _enter(request, game_id, viewer.referee, viewer.sharing) or see_other(viewer.url(SUMMARY.slug))
    except Refused as refused:
        return show_tab(request, viewer, SUMMARY, refused) if viewer.state.result else see_other(viewer.home)


@require_POST
def from_screen(request: HttpRequest, game_id: str) -> HttpResponse:
    referee = watched(request, game_id)
    entered = _enter(request, game_id, referee, ()) if referee.latest()[1].state.result else None
    return entered or see_other(access.watch_url(game_id))


def _enter(request: HttpRequest, game_id: str, referee: Referee[Any], sharing: tuple[str, ...]) -> HttpResponse | None:
    """The way into the rematch, which is started if need be. None if there is none, and this browser can't start it."""
    with referee.journal.database.transaction(write=True):  # whoever taps second finds the note
        rematch = started(game_id, referee)
        if not (rematch and site_of(request).data_folder.file(rematch.game_id)):
            if not may_start(request, game_id, referee):
                return None
            rematch = _start(request, game_id, referee)
    site_of(request).live_updates.publish(game_id, referee.seq)

    new, moved = game_or_404(request, rematch.game_id), next_seats(referee)
    first_links = {frozenset(link.seats): link for link in new.links.all() if digest(link) in rematch.links}
    held = sorted(access.links_held(request, game_id, referee), key=lambda link: link.seats != sharing)
    due = [first_links.get(frozenset(_moved(link.seats, moved))) for link in held]
    links = [*filter(None, due), *access.links_held(request, rematch.game_id, new)]
    response = see_other(_first_page(request, rematch.game_id, new, _moved(sharing, moved), links))
    access.remember_link(request, response, rematch.game_id, links)
    return response


def _moved(seats: tuple[str, ...], moved: dict[str, str]) -> tuple[str, ...]:
    return tuple(moved.get(seat, seat) for seat in seats)


def _first_page(
    request: HttpRequest, game_id: str, new: Referee[Any], seats: tuple[str, ...], links: list[Link]
) -> str:
    own = next((link for link in links if {*seats} <= {*link.seats}), None)
    if not own and not (access.is_host(request) and seats in ((), (ORGANISER,))):
        raise Unauthorized("Your link doesn't lead to the rematch: the host has changed its links. Ask for your code.")
    seat = access.seat_to_open(new, own) if own and len(seats) > 1 else next(iter(seats), None)
    return access.seat_url(game_id, new, seat) if seat else access.watch_url(game_id)


def _start(request: HttpRequest, game_id: str, referee: Referee[Any]) -> Started:
    new, moved = rematch_of(referee), next_seats(referee)
    shared = {frozenset(_moved(link.seats, moved)) for link in referee.links.all() if len(link.seats) != 1}
    for seats in shared:  # and spectators'; saving it gives each seat its own
        new.links.issue([seat for seat in new.seats if seat in seats])
    rematch = Started(game_id, site_of(request).data_folder.add(new), [digest(link) for link in new.links.all()])
    lines = (
        LogLine("A rematch has begun, with sides swapped."),
        LogLine("The rematch's links are issued.", audience=(), topic=REMATCH, facts=msgspec.to_builtins(rematch)),
    )
    referee.write(ORGANISER, lambda builder: builder.note(*lines))
    return rematch
