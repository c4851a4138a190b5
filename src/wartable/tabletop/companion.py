"""The two ways to play: on screen the referee measures, and beside real miniatures the players call it."""

from typing import Literal

from wartable.engine.refusals import Refusal

Play = Literal["screen", "companion"]
PLAY_LABELS = {"screen": "Wholly on screen", "companion": "With real miniatures"}
NO_BOTS = "A bot can't see a real table, so it plays only on screen."


def why_no_bot(on_screen: bool) -> Refusal | None:
    return None if on_screen else Refusal(NO_BOTS, "referee.bots")


def why_not_placed(on_screen: bool, rule: str, *coordinates: float | None) -> Refusal | None:
    """Coordinates are for the screen, and only for it."""
    if on_screen and None in coordinates:
        return Refusal("On screen, that needs an x" + " and a y" * (len(coordinates) > 1) + ".", rule)
    if not on_screen and any(each is not None for each in coordinates):
        return Refusal("Beside real miniatures there are no coordinates.", rule)
    return None


def why_no_call(on_screen: bool, rule: str, *calls: object) -> Refusal | None:
    """And calls are for real miniatures."""
    return Refusal("On screen, the referee does the measuring.", rule) if on_screen and any(calls) else None
