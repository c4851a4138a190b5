"""A board's unchanging ground as a file of its own, which a browser fetches once and no live update repeats."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from hashlib import blake2b
from threading import Lock
from typing import Any, TypeVar

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET

from wartable.web.responses import unchanging

MOST_KEPT = 500

Ground = TypeVar("Ground", bound=Hashable)

_offered: dict[str, tuple[Callable[[Any], str], Hashable]] = {}
_lock = Lock()


def scenery_url(draw: Callable[[Ground], str], ground: Ground) -> str:
    """Where `draw(ground)` is served. The address follows from the drawing, so it can be cached for good."""
    digest = _drawing(draw, ground)[0]
    with _lock:
        _offered.pop(digest, None)
        _offered[digest] = draw, ground
        if len(_offered) > MOST_KEPT:
            del _offered[next(iter(_offered))]
    return f"/scenery/{digest}.svg"


@lru_cache(maxsize=64)
def _drawing(draw: Callable[[Any], str], ground: Hashable) -> tuple[str, bytes]:
    drawing = draw(ground).encode()
    return blake2b(drawing, digest_size=12).hexdigest(), drawing


@require_GET
@gzip_page
def file(request: HttpRequest, digest: str) -> HttpResponse:
    if not (offer := _offered.get(digest)):
        raise Http404
    return unchanging(_drawing(*offer)[1], "image/svg+xml")
