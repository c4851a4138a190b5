"""House rules."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from wartable.engine.fields import about


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    play: Annotated[
        Literal["companion", "screen"],
        about(
            "Where it is played",
            "On screen the referee keeps the map and measures everything, and bots may play.",
            labels={"companion": "With real miniatures", "screen": "On screen, on hex mapsheets"},
        ),
    ] = "companion"
    turn_limit: Annotated[
        Annotated[int, Meta(ge=1, le=10_000)] | None,
        about("Turn limit", "Reaching it is a draw. Leave it empty to fight to the end.", rule="battletech.ruling.10"),
    ] = None
