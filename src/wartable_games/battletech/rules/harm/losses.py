"""What an attack has cost its target, summed up."""

from wartable.engine.attacks import ATTACK_EFFECT
from wartable.engine.table import Table
from wartable.engine.words import listed
from wartable_games.battletech.rules.harm.criticals import slot_name
from wartable_games.battletech.rules.state import Unit
from wartable_games.battletech.rules.units.condition import is_destroyed
from wartable_games.battletech.rules.units.designs import Design
from wartable_games.battletech.rules.units.record_sheet import RecordSheet


def points_lost(before: RecordSheet, after: RecordSheet) -> dict[str, int]:
    lost = {
        "armor": sum(before.armor.values()) - sum(after.armor.values()),
        "structure": sum(before.structure.values()) - sum(after.structure.values()),
    }
    return {what: points for what, points in lost.items() if points > 0}


def parts_lost(design: Design, before: RecordSheet, after: RecordSheet) -> list[str]:
    if is_destroyed(design, after):
        return ["destroyed"]
    locations = [f"{each} lost" for each in after.structure if after.has_lost(each) and not before.has_lost(each)]
    slots = (
        f"{slot_name(design, location, slot)} hit"
        for location, hit in after.hit_slots.items()
        for slot in hit
        if slot not in before.hit_slots.get(location, ())
    )
    return [*locations, *dict.fromkeys(slots)]


def noted(table: Table, target: Unit) -> RecordSheet | None:
    """The target's sheet as it stands, for `tell`. None if nobody reads the log."""
    return target.sheet.copy() if table.keeps_log else None


def tell(table: Table, target: Unit, before: RecordSheet | None) -> None:
    if before and (lost := points_lost(before, target.sheet)):
        parts = parts_lost(target.design, before, target.sheet)
        table.record(
            ATTACK_EFFECT,
            "In all, {unit} loses {points}{parts}.",
            unit=target.name,
            points=listed(f"{points} {what}" for what, points in lost.items()),
            parts=f": {', '.join(parts)}" if parts else "",
        )
