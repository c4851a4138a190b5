"""What a finished game knows of its rematch, and what its pages offer.

A note in the journal names the rematch, with a digest of each link that it began with. Only those links are handed on,
so one that the host replaces in the rematch can't be had again through the first game.
"""

from hashlib import sha256
from typing import Any

import msgspec
from django.http import HttpRequest
from msgspec import Struct

from wartable.referee.referee import Referee
from wartable.referee.rematch import FROM_OPENING, next_seats
from wartable.store.links import Link
from wartable.web import access
from wartable.web.serving.site import site_of

REMATCH = "rematch"  # the topic of the note


class Started(Struct, frozen=True):
    of: str  # the first game's id, so that a copy of that game doesn't lead here
    game_id: str
    links: list[str]  # digests


class RematchNotice(Struct, frozen=True):
    text: str
    button: str = ""
    is_open: bool = False  # it has been started, and can be joined


def digest(link: Link) -> str:
    return sha256(link.token.encode()).hexdigest()


def started(game_id: str, referee: Referee[Any]) -> Started | None:
    notes = [line.facts for _, line in referee.journal.on_topic(REMATCH) if line.facts.get("of") == game_id]
    return msgspec.convert(notes[-1], Started) if notes else None


def may_start(request: HttpRequest, game_id: str, referee: Referee[Any]) -> bool:
    """Only the host may replace one that was deleted."""
    if site_of(request).data_folder.is_archived(game_id):
        return False
    is_seated = any(link.seats for link in access.links_held(request, game_id, referee))
    return access.is_host(request) or (is_seated and not started(game_id, referee))


def offer(request: HttpRequest, game_id: str, referee: Referee[Any], sharing: tuple[str, ...]) -> RematchNotice | None:
    """To a page whose link holds these seats."""
    if not referee.latest()[1].state.result:
        return None
    moved, rematch = next_seats(referee), started(game_id, referee)
    yours = (
        f"You play {moved[sharing[0]]}." if len(sharing) == 1 and sharing[0] in moved else "Everybody changes sides."
    )
    if rematch and site_of(request).data_folder.file(rematch.game_id):
        return RematchNotice(
            f"The rematch has begun. {yours}", "Join the rematch" if sharing else "Watch the rematch", True
        )
    if site_of(request).data_folder.is_archived(game_id):
        return RematchNotice("For a rematch, the host has to take this game out of the archive.")
    can_start = may_start(request, game_id, referee)
    if rematch:
        text = "The rematch was deleted. The host can bring it back from its backups, or start another."
        return RematchNotice(text, "Start another" if can_start else "")
    if not can_start:
        return RematchNotice("Any player can start a rematch, with sides swapped.")
    setup = "The same setup, with fresh dice." if referee.journal.header.setup else FROM_OPENING
    return RematchNotice(f"{setup} {yours}", "Rematch")
