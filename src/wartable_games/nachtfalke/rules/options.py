"""House rules."""

from typing import Annotated, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import astuple

from wartable.engine.fields import about

Battles = Annotated[
    Literal["battletech", "mechops"],
    about(
        "Bots and “Resolve it now” fight",
        rule="nachtfalke.resolve_now",
        labels={"battletech": "BattleTech, on screen", "mechops": "Mech Operations"},
    ),
]


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    turn_limit: Annotated[
        Annotated[int, Meta(ge=1, le=10_000)] | None,
        about("Turn limit", "Leave it empty to play to the last one standing.", rule="nachtfalke.ruling.29"),
    ] = None
    movement: Annotated[
        Literal["alternate", "queued"],
        about(
            "Movement",
            "Routes can be queued either way.",
            rule="nachtfalke.ruling.15",
            labels={"alternate": "One move each, in turn", "queued": "All queue their routes first"},
        ),
    ] = "alternate"
    starred_units: Annotated[
        Literal["wob", "all"],
        about(
            "Inner Sphere ProtoMechs and superheavies",
            rule="nachtfalke.ruling.6",
            labels={"wob": "Word of Blake only", "all": "Every Inner Sphere faction"},
        ),
    ] = "wob"
    sell_at: Annotated[
        Literal["base", "anywhere"],
        about(
            "Where undamaged and damaged units sell",
            rule="nachtfalke.ruling.23",
            labels={"base": "Only at the seller's bases", "anywhere": "Anywhere"},
        ),
    ] = "base"
    clan_cards: Annotated[
        Literal["same", "stronger"],
        about(
            "Clan units' generic cards, in Mech Operations",
            rule="nachtfalke.ruling.31",
            labels={"same": "The same as everybody's", "stronger": "1 more armor and short-range damage"},
        ),
    ] = "same"
    battles: Battles = "battletech"


class SavedOptions(Options, frozen=True):
    """As a campaign keeps them. One that was saved without `battles` was started with Mech Operations."""

    battles: Battles = "mechops"

    @classmethod
    def of(cls, options: Options) -> Self:
        return cls(*astuple(options))
