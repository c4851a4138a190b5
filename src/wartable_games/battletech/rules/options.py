"""House rules."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from wartable.engine.fields import about


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    play: Annotated[
        Literal["companion", "imagined"],
        about(
            "Where it is played",
            "With no table, nothing checks the ranges that are called, and bots may play.",
            labels={"companion": "With real miniatures", "imagined": "With no table, for trying it out"},
        ),
    ] = "companion"
    turn_limit: Annotated[
        Annotated[int, Meta(ge=1, le=10_000)] | None,
        about("Turn limit", "Reaching it is a draw. Leave it empty to fight to the end.", rule="battletech.ruling.10"),
    ] = None
