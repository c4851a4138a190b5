"""Which bins feed a weapon, and what firing takes from them."""

from wartable.engine.table import Table
from wartable_games.battletech.rules.harm.locations import location_name
from wartable_games.battletech.rules.state import Unit
from wartable_games.battletech.rules.units.condition import shots_left
from wartable_games.battletech.rules.units.equipment import Ammunition

Munition = tuple[str, frozenset[str], int | None]


def munition(ammunition: Ammunition) -> Munition:
    """The same for all bins whose rounds are alike, whatever the bin's size."""
    return ammunition.feed, ammunition.traits, ammunition.damage


def bins_for(unit: Unit, feed: str) -> list[int]:
    """Those that have a shot left."""
    design, sheet, bins = unit.design, unit.fighting_sheet, []
    for mount in design.feeds.get(feed, ()):
        if sheet.spent.get(mount, 0) < design.mounts[mount].shots and mount not in sheet.broken:
            bins.append(mount)
    return bins


def one_of_each(unit: Unit, feed: str) -> list[int]:
    """The first bin of each munition that is left."""
    first: dict[Munition, int] = {}
    for mount in bins_for(unit, feed):
        first.setdefault(munition(unit.design.bins[mount]), mount)
    return list(first.values())


def _drawn_from(unit: Unit, chosen: int) -> list[int]:
    """The chosen bin, and then the others with the same rounds."""
    bins = unit.design.bins
    fed = bins_for(unit, bins[chosen].feed)
    if fed == [chosen]:
        return fed
    kind = munition(bins[chosen])
    return sorted([mount for mount in fed if munition(bins[mount]) == kind], key=lambda mount: mount != chosen)


def rounds_left(unit: Unit, chosen: int) -> int:
    return sum(shots_left(unit.design, unit.fighting_sheet, mount) for mount in _drawn_from(unit, chosen))


def spend(table: Table, unit: Unit, chosen: int, rounds: int) -> None:
    design = unit.design
    if shots_left(design, unit.fighting_sheet, chosen) > rounds:
        mark_spent(unit, chosen, rounds)
        return
    for mount in _drawn_from(unit, chosen):
        left = shots_left(design, unit.fighting_sheet, mount)
        mark_spent(unit, mount, min(left, rounds))
        if left <= rounds:
            place = location_name(design, design.mounts[mount].location)
            table.say("{unit}'s {bin} ({place}) is empty.", unit=unit.name, bin=design.bins[mount].name, place=place)
        if (rounds := rounds - left) <= 0:
            return


def mark_spent(unit: Unit, mount: int, rounds: int) -> None:
    """On the sheet that it fights with in this phase, too."""
    for sheet in filter(None, (unit.sheet, unit.phase.sheet_before)):
        sheet.spent[mount] = min(sheet.spent.get(mount, 0) + rounds, max(unit.design.mounts[mount].shots, 1))
