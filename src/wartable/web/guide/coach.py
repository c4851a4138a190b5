"""The card that shows a guided game's lesson. The game's file says that it is guided; a cookie hides the card."""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from msgspec import Struct

from wartable.engine.orders import kind_of
from wartable.web import access
from wartable.web.guide.lessons import FirstGame, Lesson, Progress, Tap
from wartable.web.pages import Context, Tab, pages_of
from wartable.web.viewer import Viewer

COOKIE = "wartable_guide"
HIDDEN = "hidden"


class Card(Struct, frozen=True):
    taps: Sequence[Tap]
    why: str
    rule: str = ""

    @property
    def taps_as_json(self) -> str:
        return msgspec.json.encode(self.taps).decode()


WATCH = Card(
    [Tap("Watch the bot take its go.", "")], "It plays by the same rules as you. The Log tab keeps every roll."
)
ROLL = Card([Tap("Roll your dice, and enter them.", ".roll")], "The referee asks for each roll as it is needed.")
ON_YOUR_OWN: Lesson[Any] = Lesson(
    when=bool,
    taps=[Tap("Choose for yourself, or tap the bulb.", ".bar a[href*=suggest]")],
    why="The bulb asks the best bot what it would do in your place, and why.",
    rule="referee.bots",
)
SUGGESTED = Tap("Play the bot's suggestion, or turn it down.", "#suggestion .primary")


def context(request: HttpRequest, viewer: Viewer[Any], tabs: Sequence[Tab], shown: Tab) -> Context:
    first_game = pages_of(viewer.rules.id).first_game
    if not (first_game and viewer.referee.journal.header.guided and viewer.seat == viewer.referee.seats[0]):
        return {}
    is_hidden = request.COOKIES.get(COOKIE) == HIDDEN
    card = None if is_hidden else _card(viewer, first_game, tabs, shown)
    return {"guided_page": request.get_full_path(), "coach": card}


def remember(request: HttpRequest, response: HttpResponse, viewer: Viewer[Any], *, hidden: bool) -> HttpResponse:
    access.set_cookie(request, response, COOKIE, HIDDEN if hidden else "shown", path=viewer.home)
    return response


def _card(viewer: Viewer[Any], first_game: FirstGame[Any], tabs: Sequence[Tab], shown: Tab) -> Card:
    if result := viewer.state.result:
        verdict = "You have won!" if viewer.seat in result.winners else "That is the game."
        return Card([Tap(verdict, "")], first_game.afterwards)
    if not viewer.is_waited_for or viewer.seat in viewer.seat_view.bots:
        return WATCH
    if viewer.seat_view.call:
        return ROLL
    progress = Progress(viewer.state, viewer.seat, _given(viewer))
    lesson = next((each for each in first_game.lessons if each.when(progress)), ON_YOUR_OWN)
    tab = next((each for each in tabs if each.slug == lesson.tab), tabs[0])
    to_tab = Tap(f"Open the {tab.title} tab.", f"#tabs a[href$='/{tab.slug}']")
    taps = [*lesson.taps_at(progress), SUGGESTED]
    return Card(taps if tab.slug == shown.slug else [to_tab, *taps], lesson.why, lesson.rule)


def _given(viewer: Viewer[Any]) -> list[str]:
    journal, end = viewer.referee.journal, viewer.seat_view.seq + 1
    with journal.database.transaction():
        undone = journal.undone(end)
        entries = [journal.entry(seq) for seq in range(end) if seq not in undone]
    return [kind_of(entry.order) for entry in entries if entry.seat == viewer.seat and entry.kind == "order"]
