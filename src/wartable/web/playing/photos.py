"""The page on which a seat gives its units photos, and the photos' files."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_http_methods

from wartable.engine.refusals import Refused
from wartable.formats.photos import MEDIA_TYPE, shrunk
from wartable.referee.photos import RULE, first_row, photos_at, set_photo
from wartable.referee.view_at_row import ViewAtRow
from wartable.store.rows import Photo
from wartable.web.pages import Context, Miniature, Tab, pages_of
from wartable.web.photos import photo_url
from wartable.web.playing.common_tabs import whole_number
from wartable.web.playing.drawing import show_tab
from wartable.web.playing.ordering import take_order
from wartable.web.playing.seat import viewer_of
from wartable.web.playing.spectator import watched
from wartable.web.responses import see_other, unchanging
from wartable.web.viewer import Viewer


def _own_units(viewer: Viewer[Any]) -> list[Miniature]:
    units = pages_of(viewer.rules.id).miniatures(viewer.state)
    own = (unit for unit in units if viewer.is_organiser or unit.seat == viewer.seat)
    return [unit for unit in own if unit.is_shown_to(viewer.log_reader)]


def _left_behind(viewer: Viewer[Any]) -> list[Photo]:
    """The photos of units that were undone, or that no seat has any longer."""
    referee, miniatures = viewer.referee, pages_of(viewer.rules.id).miniatures
    keys = {unit.key for seat in referee.seats for unit in miniatures(referee.seat_view(seat).state)}
    in_use = {photo for key, photo in photos_at(referee.journal, referee.seq).items() if key in keys}
    return [photo for photo in referee.journal.photos.all() if photo not in in_use]


def _context(viewer: Viewer[Any]) -> Context:
    return {
        "units": [(unit, photo_url(viewer, unit.key)) for unit in _own_units(viewer)],
        "left_behind": len(_left_behind(viewer)) if viewer.is_organiser else 0,
    }


PHOTOS = Tab("photos", "Photos", "camera", "wartable/photos.html", _context, public=True)


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, game_id: str, place: str) -> HttpResponse:
    viewer = viewer_of(request, game_id, place)
    if request.method != "POST":
        return show_tab(request, viewer, PHOTOS)
    if "_order" in request.POST and "unit" not in request.POST:
        return take_order(request, viewer, lambda now, refused: show_tab(request, now, PHOTOS, refused))
    if "clear" in request.POST and viewer.is_organiser:
        with viewer.referee.journal.database.transaction(write=True):
            for photo in _left_behind(viewer):
                set_photo(viewer.referee, photo.unit, photo.since, b"")
        return see_other(viewer.url(PHOTOS.slug))
    try:
        return see_other(f"{viewer.url(PHOTOS.slug)}#miniature-{_change(request, viewer)}")
    except Refused as refused:
        return show_tab(request, viewer, PHOTOS, refused)


def _change(request: HttpRequest, viewer: Viewer[Any]) -> int:
    """Returns the unit's place on the page."""
    referee, key, keys = viewer.referee, request.POST.get("unit", ""), [unit.key for unit in _own_units(viewer)]
    if key not in keys:
        raise Refused("That unit isn't yours, is hidden, or has left the game.", RULE)

    def is_there(row: int) -> bool:
        then = ViewAtRow(referee, viewer.seat, row).seat_view(viewer.seat).state
        return any(unit.key == key for unit in pages_of(viewer.rules.id).miniatures(then))

    since, seen = first_row(referee.journal, viewer.seat_view.seq, is_there), whole_number(request.POST.get("_seq"))
    if seen is not None and seen < since:
        raise Refused("That unit has left the game since this page was shown.", RULE)
    if "remove" in request.POST:
        set_photo(referee, key, since, b"")
    elif files := request.FILES.getlist("photo"):
        set_photo(referee, key, since, shrunk(files[0].read(), files[0].name or "The photo"))
    else:
        raise Refused("Choose a photo first.", RULE)
    return keys.index(key) + 1


@require_GET
def file(request: HttpRequest, game_id: str, digest: str) -> HttpResponse:
    """Only a page that may show a photo tells its digest."""
    if not (image := watched(request, game_id).journal.photos.image(digest)):
        raise Http404
    return unchanging(image, MEDIA_TYPE)
