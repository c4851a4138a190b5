"""A map's unchanging ground as a file of its own, which a browser fetches once and no live update repeats."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from hashlib import blake2b
from threading import Lock
from typing import Any, TypeVar

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET

from wartable.hexes.grid import rectangle
from wartable.web.hexes.grid import centre, extent, stamped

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
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(_drawing(*offer)[1], content_type="image/svg+xml", headers=headers)


def scenery(columns: int, rows: int, ground: str, ink: str) -> str:
    """The file: a game's drawing, with no styles or references, and the hexes' numbers. It is a picture too."""
    width, height = extent(columns, rows)
    places = ((place, *centre(place)) for place in rectangle(columns, rows))
    numbers = "".join(f'<text x="{x}" y="{y - 18}">{place}</text>' for place, x, y in places)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">'
        '<g id="ground" stroke-linecap="round" stroke-linejoin="round" font-family="sans-serif" text-anchor="middle">'
        f"{ground}</g>"
        f'<g id="numbers" fill="{ink}" font-family="sans-serif" font-size="7.5" text-anchor="middle">{numbers}</g>'
        "</svg>"
    )


def hexsides(columns: int, rows: int) -> str:
    """The path of the grid: each hex's upper half. The rim of the map is left to the game."""
    return stamped("m-30 0 15-26h30l15 26", map(centre, rectangle(columns, rows)))
