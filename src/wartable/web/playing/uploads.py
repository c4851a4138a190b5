"""Files in and out.

A form sends its `file` fields here, with `_then`, the page that previews them. That page gets `upload=KEY` in its
address, and takes the files from the pending uploads.
"""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header, url_has_allowed_host_and_scheme
from django.views.decorators.http import require_GET, require_POST

from wartable.web.access import require_host
from wartable.web.pages import Download, pages_of
from wartable.web.playing.seat import viewer_of
from wartable.web.responses import see_other
from wartable.web.serving.site import site_of


def _to_preview(request: HttpRequest, otherwise: str) -> HttpResponse:
    key = site_of(request).pending_uploads.put(
        [(file.name or "", file.read()) for file in request.FILES.getlist("file")]
    )
    then = request.POST.get("_then", "")
    if not (then.startswith("/") and then.isprintable() and url_has_allowed_host_and_scheme(then, None)):
        then = otherwise
    return see_other(f"{then}{'&' if '?' in then else '?'}upload={key}")


@require_POST
def from_host(request: HttpRequest) -> HttpResponse:
    require_host(request)
    return _to_preview(request, "/")


@require_POST
def from_seat(request: HttpRequest, game_id: str, place: str) -> HttpResponse:
    return _to_preview(request, viewer_of(request, game_id, place).home)


def attachment(file: Download) -> HttpResponse:
    name = "".join(each if each.isalnum() or each in " .-()" else "_" for each in file.name)
    disposition = content_disposition_header(True, name) or "attachment"
    return HttpResponse(file.content, content_type=file.media_type, headers={"Content-Disposition": disposition})


@require_GET
def to_seat(request: HttpRequest, game_id: str, place: str, slug: str) -> HttpResponse:
    viewer = viewer_of(request, game_id, place)
    if not (file := pages_of(viewer.rules.id).download(viewer, slug)):
        raise Http404
    return attachment(file)
