"""The pages of a link that holds no seat."""

from typing import Any

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.views.decorators.http import require_GET

from wartable.referee.referee import Referee
from wartable.web import access
from wartable.web.errors import Unauthorized
from wartable.web.playing.replay import show_replay, show_screen
from wartable.web.playing.seat import event_stream
from wartable.web.serving.site import game_or_404
from wartable.web.viewer import LinkButton


def watched(request: HttpRequest, game_id: str) -> Referee[Any]:
    """Any of a game's links may watch it, and so may the host."""
    referee = game_or_404(request, game_id)
    if not (access.is_host(request) or access.links_held(request, game_id, referee)):
        raise Unauthorized("This screen has no link to the game, or its link has been revoked. Ask the host for one.")
    return referee


@require_GET
def screen(request: HttpRequest, game_id: str, slug: str = "") -> HttpResponse:
    return show_screen(request, watched(request, game_id), slug, game_id)


@require_GET
def replay(request: HttpRequest, game_id: str, slug: str = "") -> HttpResponse:
    back = LinkButton("Live", access.watch_url(game_id))
    return show_replay(request, watched(request, game_id), slug, [None], back, game_id)


@require_GET
def events(request: HttpRequest, game_id: str) -> StreamingHttpResponse:
    return event_stream(request, game_id, watched(request, game_id).seq, None)
