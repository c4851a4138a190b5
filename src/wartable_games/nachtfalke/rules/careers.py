"""What pilots have been through."""

from collections.abc import Iterator

from msgspec.structs import astuple

from wartable.engine.table import Table
from wartable.engine.words import counted
from wartable_games.nachtfalke.rules.battle_state import UnitReport
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.units import Career, Pilot, Unit

FALLEN = "fallen"  # the topic of the line that ends a career, which the state then forgets


def in_words(career: Career) -> str:
    figures = (
        counted(career.battles, "battle"),
        counted(career.kills, "kill"),
        career.wounds and counted(career.wounds, "wound"),
        career.captures and f"captured {'once' if career.captures == 1 else f'{career.captures} times'}",
    )
    return ", ".join(figure for figure in figures if figure)


def every_pilot(state: Campaign) -> Iterator[tuple[str, Pilot]]:
    """Each pilot with their player, prisoners too."""
    yield from ((seat, pilot) for seat in state.seats for pilot in state.pilots_of(seat))
    yield from ((prisoner.owner, prisoner.pilot) for prisoner in state.prisoners.values())


def add_battle(
    state: Campaign, table: Table, units: list[Unit], reports: dict[str, UnitReport], kills: dict[str, str]
) -> None:
    """`kills` gives, for each unit that was put out of action, the unit that did it."""
    for unit in units:
        if not (pilot := unit.pilot):
            continue
        victims = [state.units[victim] for victim, by in kills.items() if by == unit.id]
        pilot.career.battles += 1
        pilot.career.wounds += reports[unit.id].wounds if unit.id in reports else 0
        for victim in victims:
            pilot.career.kills += 1
            facts = {"pilot": pilot.name, "enemy": victim.owner, "victim": victim.name, "kills": pilot.career.kills}
            table.say("{owner}'s {pilot} takes out {enemy}'s {victim}: kill no. {kills}.", owner=unit.owner, **facts)


def end(table: Table, owner: str, pilot: Pilot) -> None:
    career = pilot.career
    figures = list(astuple(career))
    template = "{owner}'s {pilot} is dead, after {career}."
    table.record(FALLEN, template, owner=owner, pilot=pilot.name, career=in_words(career), figures=figures)
