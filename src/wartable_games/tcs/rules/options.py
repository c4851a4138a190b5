"""House rules."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from wartable.engine.fields import about
from wartable.tabletop.companion import NO_BOTS, PLAY_LABELS, Play


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    play: Annotated[Play, about("Played", NO_BOTS, rule="tcs.companion", labels=PLAY_LABELS)] = "screen"
    turn_limit: Annotated[
        Annotated[int, Meta(ge=0, le=1000)] | None,
        about(
            "Turn limit",
            "Left empty, it is usually 12 on the ground and none in space. 0 is none.",
            rule="tcs.ruling.21",
        ),
    ] = None
    air_ignores_terrain: Annotated[bool, about("Aircraft ignore terrain when they attack", rule="tcs.ruling.3")] = False
    morale_trigger: Annotated[
        Literal["total", "dice"],
        about(
            "What is compared with Morale",
            rule="tcs.ruling.10",
            labels={"total": "Dice and Accuracy", "dice": "The dice alone"},
        ),
    ] = "total"
    morale_effects: Annotated[
        Literal["game", "turn"],
        about(
            "The Morale chart's changes last",
            rule="tcs.ruling.10",
            labels={"game": "For the game", "turn": "To the end of the next turn"},
        ),
    ] = "game"
