"""The photos of miniatures that a page may show. A game lists its units in `GamePages.miniatures`.

A card shows one with `{% photo key %}`, and a token takes `photo_url(viewer, key)`. A fight inside a campaign gives
the unit's name there, and the fight's `thread`.
"""

from typing import Any
from weakref import WeakKeyDictionary

from wartable.referee.photos import photos_at
from wartable.referee.referee import Referee
from wartable.store.rows import Photo
from wartable.web.pages import Miniature, pages_of
from wartable.web.viewer import Viewer

_urls: WeakKeyDictionary[Viewer[Any], dict[tuple[str, str], str]] = WeakKeyDictionary()  # worked out once for a page


def _shown(referee: Referee[Any], seq: int, state: Any, reader: str | None) -> list[tuple[Miniature, Photo]]:
    photos = photos_at(referee.journal, seq)
    units = pages_of(referee.rules.id).miniatures(state) if photos else ()
    return [(unit, photos[unit.key]) for unit in units if unit.key in photos and unit.is_shown_to(reader)]


def public_photos(referee: Referee[Any]) -> list[str]:
    if not referee.journal.photos.all():
        return []
    view = referee.seat_view(None)
    return [f"{unit.key} {photo.digest}" for unit, photo in _shown(referee, view.seq, view.state, None)]


def photo_url(viewer: Viewer[Any], key: str, thread: str = "") -> str:
    """Empty if the unit has no photo, or this viewer may not see it."""
    if viewer not in _urls:
        _urls[viewer] = {
            known_as: f"{viewer.game_url}photo/{photo.digest}.webp"
            for unit, photo in _shown(viewer.referee, viewer.seat_view.seq, viewer.state, viewer.log_reader)
            for known_as in (("", unit.key), unit.in_fight)
            if known_as and viewer.game_id
        }
    return _urls[viewer].get((thread, key), "")
