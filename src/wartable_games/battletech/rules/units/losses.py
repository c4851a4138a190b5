"""What a record sheet says has been lost and spent, for a campaign's report."""

from msgspec import Struct

from wartable_games.battletech.rules.units import condition
from wartable_games.battletech.rules.units.designs import Design
from wartable_games.battletech.rules.units.record_sheet import RecordSheet


class Losses(Struct, frozen=True):
    damaged: bool  # in any way; spent ammunition isn't damage
    destroyed: bool  # for the rest of the battle
    locations: tuple[str, ...]  # that are lost, an arm that went with its torso among them
    engine_hits: int  # with the slots of a lost location
    gyro_hits: int
    gyro_destroyed: bool
    ballistic_tons: float  # fired, or lost with their bin
    missile_tons: float


def losses(design: Design, sheet: RecordSheet) -> Losses:
    tons = {"ballistic": 0.0, "missile": 0.0}
    for mount, ammunition in design.bins.items():
        missing = design.mounts[mount].shots - condition.shots_left(design, sheet, mount)
        tons[ammunition.family] += ammunition.tons * missing / ammunition.shots
    whole = sheet.armor == design.armor and sheet.structure == design.structure
    return Losses(
        damaged=not whole or bool(sheet.broken or sheet.systems),
        destroyed=condition.is_destroyed(design, sheet),
        locations=tuple(filter(sheet.has_lost, design.structure)),
        engine_hits=condition.hits(sheet, "engine"),
        gyro_hits=condition.hits(sheet, "gyro"),
        gyro_destroyed=condition.gyro_is_destroyed(design, sheet),
        ballistic_tons=round(tons["ballistic"], 6),
        missile_tons=round(tons["missile"], 6),
    )
