"""House rules."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from wartable.engine.fields import about


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    round_limit: Annotated[
        Annotated[int, Meta(ge=1, le=10_000)] | None,
        about("Round limit", "Reaching it is a draw. Leave it empty to fight to the end.", rule="mechops.ruling.17"),
    ] = None
    tags_reach_specials: Annotated[
        bool, about("One tag counts toward sure hits and criticals", rule="mechops.ruling.9")
    ] = False
    psr_cost: Annotated[
        Literal["dealt", "forgone"],
        about(
            "What makes a forced Piloting roll harder",
            rule="mechops.ruling.12",
            labels={"dealt": "Damage that is dealt", "forgone": "Damage that is given up"},
        ),
    ] = "dealt"
