"""House rules, and the game's numbers, which a setup may change."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict

from wartable.engine.fields import about
from wartable.engine.house_tables import HouseTables
from wartable.tabletop.companion import NO_BOTS, PLAY_LABELS, Play
from wartable_games.operators.rules.forces import PACKAGE, PV_LIMIT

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
    pv_limit: Annotated[int, Meta(ge=1, le=100_000)] = PV_LIMIT
    leader_reach: Distance = 6
    extra_turns: Annotated[int, Meta(ge=-4, le=50)] = 0
    # Smash and Grab
    attacker_zone: Depth = 6
    defender_zone: Depth = 12
    holding_width: Annotated[float, Meta(ge=5, le=24)] = 6
    holding_depth: Depth = 4
    prisoner_mp: Annotated[int, Meta(ge=1, le=40)] = 8
    pinning_range: Distance = 12
    # Ransom and Confrontation
    capture_point: Depth = 12
    ransom_zones: Depth = 6
    zones_apart: Distance = 24
    # Quick combat
    cover: Shift = -2
    leader: Shift = 1
    into_melee: Shift = -2
    leaving_melee: Annotated[int, Meta(ge=0, le=40)] = 2


HOUSE_TABLES: HouseTables[Numbers] = HouseTables(
    asdict(Numbers()),
    Numbers,
    PACKAGE,
    field="numbers",
    in_force=lambda state: HOUSE_TABLES.changes_in(asdict(state.numbers)),
)
