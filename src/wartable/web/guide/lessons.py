"""What a game supplies for its guided first game.

Nothing records how far the player has come. Each page shows the first lesson whose condition holds, so any legal play,
undo or roll of the dice leaves the guide right.
"""

from collections.abc import Callable, Sequence
from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.orders import Typed
from wartable.engine.state import S


class Progress(Struct, Generic[S], frozen=True):
    """What a lesson's condition looks at, while the game waits for the player."""

    state: S  # without other seats' secrets
    seat: str
    given: Sequence[str]  # the types of the player's orders so far, without those that were undone

    def has_given(self, *orders: type[Typed]) -> bool:
        """Any one of them."""
        return any(order.type_name() in self.given for order in orders)


class Tap(Struct, frozen=True):
    words: str
    control: str  # a CSS selector; the first match that is in sight is highlighted


class Lesson(Struct, Generic[S], frozen=True, kw_only=True):
    when: Callable[[Progress[S]], object]
    # In order: the card shows the last one whose control is on the page. They may depend on the position.
    taps: Sequence[Tap] | Callable[[Progress[S]], Sequence[Tap]]
    why: str
    rule: str  # its key in the rule reference
    tab: str = ""  # the slug of the tab that has its controls; by default, the first

    def taps_at(self, progress: Progress[S]) -> Sequence[Tap]:
        return self.taps(progress) if callable(self.taps) else self.taps


class FirstGame(Struct, Generic[S], frozen=True, kw_only=True):
    setup: Callable[[], dict[str, Any]]  # the player has the first seat, and the gentle bot the others
    lessons: Sequence[Lesson[S]]
    afterwards: str  # what to try next


def button_for(order: type[Typed], **fields: str) -> str:
    """A selector for whatever gives such an order: a `{% button %}`, or the main button of an `{% order %}` form."""

    def holding(colon: str) -> str:
        pairs = {"type": order.type_name(), **fields}.items()
        return "[name=_order]" + "".join(f"""[value*='"{name}"{colon}"{value}"']""" for name, value in pairs)

    return f"button{holding(':')}, form:has(input{holding(': ')}) button.primary"


def within(lessons: Sequence[Lesson[Any]], part: Callable[[Progress[S]], Any], tab: str) -> list[Lesson[S]]:
    """A battle game's lessons, for a campaign. `part` finds the battle's state, if one waits for the player."""

    def carried(lesson: Lesson[Any]) -> Lesson[S]:
        def when(progress: Progress[S]) -> object:
            return (battle := part(progress)) and lesson.when(replace(progress, state=battle))

        def taps(progress: Progress[S]) -> Sequence[Tap]:
            return lesson.taps_at(replace(progress, state=part(progress)))

        return replace(lesson, when=when, taps=taps, tab=tab)

    return [carried(lesson) for lesson in lessons]
