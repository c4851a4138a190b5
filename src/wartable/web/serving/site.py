"""What a request can reach of the server that it came to."""

from dataclasses import dataclass, field
from typing import Any, cast

from django.core.handlers.asgi import ASGIRequest
from django.http import Http404, HttpRequest

from wartable.referee.referee import Referee
from wartable.web.lab.bench import Bench
from wartable.web.serving.archivist import Archivist
from wartable.web.serving.club import Club
from wartable.web.serving.crier import Crier
from wartable.web.serving.doorman import Doorman
from wartable.web.serving.herald import Herald
from wartable.web.serving.network import Network
from wartable.web.serving.thinkers import Thinkers
from wartable.web.serving.tray import Tray


@dataclass(frozen=True)
class Site:
    club: Club
    herald: Herald
    network: Network
    crier: Crier
    bench: Bench
    archivist: Archivist
    doorman: Doorman = field(default_factory=Doorman)
    tray: Tray = field(default_factory=Tray)
    thinkers: Thinkers = field(default_factory=Thinkers)


def site_of(request: HttpRequest) -> Site:
    site: Site = cast(ASGIRequest, request).scope["site"]
    return site


def game_or_404(request: HttpRequest, game_id: str) -> Referee[Any]:
    referee = site_of(request).club.game(game_id)
    if not referee:
        raise Http404
    return referee
