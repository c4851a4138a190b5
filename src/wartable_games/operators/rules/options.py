"""House rules, and the game's numbers, which a setup may change."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from wartable.engine.fields import about
from wartable.tabletop.companion import NO_BOTS, PLAY_LABELS, Play
from wartable_games.operators.rules.forces import PV_LIMIT

Distance = Annotated[float, Meta(ge=0, le=120)]
Depth = Annotated[float, Meta(ge=2, le=60)]
Shift = Annotated[int, Meta(ge=-10, le=10)]


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    play: Annotated[Play, about("Played", NO_BOTS, rule="operators.companion", labels=PLAY_LABELS)] = "screen"
    combat: Annotated[
        Literal["reported", "quick"] | None,
        about(
            "Combat",
            rule="operators.reported",
            labels={
                "": "Our book, or quick against a bot",
                "reported": "From our VOR book",
                "quick": "Quick combat, a stand-in",
            },
        ),
    ] = None  # only in a setup: who holds the seats decides
    ransom_timeout: Annotated[
        Literal["draw", "defender"],
        about(
            "If time runs out in Ransom",
            rule="operators.ruling.13",
            labels={"draw": "It is a draw", "defender": "The defender wins"},
        ),
    ] = "draw"


class Numbers(Struct, frozen=True, forbid_unknown_fields=True):
    pv_limit: Annotated[int, Meta(ge=1, le=100_000), about("PV limit")] = PV_LIMIT
    leader_reach: Annotated[Distance, about("A leader's reach, in inches")] = 6
    extra_turns: Annotated[int, Meta(ge=-4, le=50), about("Turns added to the game's length")] = 0
    # Smash and Grab
    attacker_zone: Annotated[Depth, about("Smash and Grab: depth of the attacker's zone")] = 6
    defender_zone: Annotated[Depth, about("Smash and Grab: depth of the defender's zone")] = 12
    holding_width: Annotated[float, Meta(ge=5, le=24), about("Width of the holding area")] = 6
    holding_depth: Annotated[Depth, about("Depth of the holding area")] = 4
    prisoner_mp: Annotated[int, Meta(ge=1, le=40), about("A prisoner's MP")] = 8
    pinning_range: Annotated[Distance, about("A defender pins prisoners within")] = 12
    # Ransom and Confrontation
    capture_point: Annotated[Depth, about("Inches across the capture point")] = 12
    ransom_zones: Annotated[Depth, about("Ransom: depth of the zones")] = 6
    zones_apart: Annotated[Distance, about("Confrontation: inches between the zones")] = 24
    # Quick combat
    cover: Annotated[Shift, about("To hit, against cover")] = -2
    leader: Annotated[Shift, about("To hit, within a leader's reach")] = 1
    into_melee: Annotated[Shift, about("To hit, firing into melee")] = -2
    leaving_melee: Annotated[int, Meta(ge=0, le=40), about("MP to leave a melee")] = 2
