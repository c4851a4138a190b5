"""House rules."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from wartable.engine.fields import about


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    houses: Annotated[
        Literal["chosen", "diced"],
        about("Houses", rule="silentdeath.houses", labels={"chosen": "Players choose", "diced": "Diced for"}),
    ] = "chosen"
    session_limit: Annotated[
        Annotated[int, Meta(ge=1, le=10_000)] | None,
        about("Session limit", "Leave it empty to play to the last House.", rule="silentdeath.ruling.19"),
    ] = None
    early_sessions: Annotated[
        int, Meta(ge=0, le=10_000), about("Early sessions", "Each pays a bonus.", rule="silentdeath.ruling.14")
    ] = 3
    full_house: Annotated[
        Literal["auto", "always", "never"],
        about(
            "The lower limits of a full house",
            rule="silentdeath.ruling.6",
            labels={"auto": "When all of six or more are there", "always": "Always", "never": "Never"},
        ),
    ] = "auto"
    victory_points: Annotated[
        Literal["best", "cumulative"],
        about(
            "Twice the casualties earns",
            rule="silentdeath.ruling.14",
            labels={"best": "The higher award", "cumulative": "Both awards"},
        ),
    ] = "best"
    pilot_sequence: Annotated[
        Literal["two", "one"],
        about(
            "A new pilot takes",
            rule="silentdeath.ruling.16",
            labels={"two": "Two numbers of the crew sequence", "one": "One number, for both skills"},
        ),
    ] = "two"
