"""A group's own picture: in a game's file, on the shelf, or just uploaded."""

from base64 import b64decode
from typing import Any
from zlib import crc32

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_GET

from wartable.engine.refusals import Malformed
from wartable.formats.pictures import measure
from wartable.referee.referee import Referee
from wartable.web import access
from wartable.web.errors import Unauthorized
from wartable.web.serving.site import Site, game_or_404, site_of
from wartable.web.shelf.drafts import drafts_of


def sound_picture(referee: Referee[Any]) -> bytes:
    """A game's picture, if it has one. An imported game may hold anything there."""
    try:
        measure(picture := referee.journal.header.picture)
    except Malformed:
        return b""
    return picture


def picture_url(game_id: str, picture: bytes) -> str:
    """It changes with the picture, so that a browser may keep what it has fetched."""
    return f"{access.game_url(game_id)}picture?{crc32(picture):x}"


@require_GET
def of_game(request: HttpRequest, game_id: str) -> HttpResponse:
    referee = game_or_404(request, game_id)
    if not access.is_host(request) and not access.links_held(request, game_id, referee):
        raise Unauthorized("This picture is for the game's players.")
    if not (picture := sound_picture(referee)):
        raise Http404
    headers = {"Cache-Control": "private, max-age=604800"}
    return HttpResponse(picture, content_type=measure(picture).media_type, headers=headers)


def chosen_picture(site: Site, kind: str, choice: str) -> bytes:
    """An editor's choice is a query: `upload=KEY`, or `name=NAME` or `draft=NAME` for a picture on the shelf."""
    query = QueryDict(choice[:1000])
    if "upload" in query:
        picture = site.pending_uploads.get(str(query["upload"])).files[0][1]
    elif draft := drafts_of(site.data_folder.shelf, kind).get(str(query.get("draft", ""))):
        picture = draft.picture
    else:
        picture = b64decode(site.data_folder.shelf.read(kind).get(str(query.get("name")), {}).get("picture", ""))
    measure(picture)
    return picture


@require_GET
def in_editor(request: HttpRequest, game: str, kind: str) -> HttpResponse:
    access.require_host(request)
    try:
        picture = chosen_picture(site_of(request), kind, request.GET.urlencode())
    except Malformed as refused:
        return HttpResponse(refused.reason, content_type="text/plain; charset=utf-8", status=422)
    return HttpResponse(picture, content_type=measure(picture).media_type)
