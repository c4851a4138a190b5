"""The records of ships and crew, and the prisoners, read from the log."""

from collections import defaultdict
from collections.abc import Iterable

import msgspec
from msgspec import Struct

from wartable.engine.sheets import Sheet
from wartable.engine.words import counted, listed
from wartable.web.viewer import Viewer
from wartable_games.silentdeath.rules.sorties import SORTIES, Flyer, Sortie
from wartable_games.silentdeath.rules.state import Campaign

HONOURED = 10  # ships or crew in the chronicle
OUTCOMES = {
    "home": "came home",
    "rescued": "rescued from a life pod",
    "captured": "taken prisoner",
    "killed": "killed",
    "lost": "lost with the ship",
}


class Career(Struct, frozen=True):
    """For silentdeath/career.html."""

    summary: str
    battles: list[tuple[int, str]]  # each with its session, the latest first


def sorties(viewer: Viewer[Campaign]) -> list[Sortie]:
    lines = viewer.referee.records(SORTIES)
    return [sortie for line in lines for sortie in msgspec.convert(line.facts["sorties"], list[Sortie])]


def _flights(flown: Iterable[Sortie]) -> list[tuple[Sortie, Flyer]]:
    return [(sortie, flyer) for sortie in flown for flyer in sortie.crew]


def _ships_fate(sortie: Sortie) -> str:
    if sortie.fate == "home":
        return f"came home with {sortie.damage} damage" if sortie.damage else "came home unharmed"
    return f"captured by {sortie.captor}" if sortie.captor else "lost"


def _kills(sortie: Sortie) -> str:
    return f"destroyed {listed(sortie.kills)}; " if sortie.kills else ""


def _career(battles: list[tuple[Sortie, str]]) -> Career | None:
    told = [(each.session, f"{each.operation.label} against {listed(each.enemies)}{rest}.") for each, rest in battles]
    kills = sum(len(each.kills) for each, _ in battles)
    summary = counted(len(battles), "battle") + f", {counted(kills, 'kill')}" * bool(kills)
    return Career(summary, told[::-1]) if battles else None


def of_ship(flown: list[Sortie], ship: str) -> Career | None:
    return _career([(each, f": {_kills(each)}{_ships_fate(each)}") for each in flown if each.ship == ship])


def of_crew(flown: list[Sortie], crew: str) -> Career | None:
    flights = ((sortie, flyer) for sortie, flyer in _flights(flown) if flyer.id == crew)
    return _career(
        [(each, f", as {flyer.skills} in {each.name}: {OUTCOMES[flyer.outcome]}") for each, flyer in flights]
    )


def prisoners(flown: list[Sortie]) -> list[tuple[Sortie, Flyer]]:
    return [(sortie, flyer) for sortie, flyer in _flights(flown) if flyer.outcome == "captured"]


def _roll_of_honour(title: str, careers: Iterable[tuple[str, list[Sortie]]]) -> Sheet:
    rows = [(flown[-1].seat, about, len(flown), sum(len(each.kills) for each in flown)) for about, flown in careers]
    return Sheet(
        title, ("Player", title, "Battles", "Kills"), sorted(rows, key=lambda row: row[2:], reverse=True)[:HONOURED]
    )


def honours(state: Campaign, flown: list[Sortie]) -> list[Sheet]:
    """The ships and the crew with the longest records, under the names that they bear now."""
    ships: dict[str, list[Sortie]] = defaultdict(list)
    crew: dict[str, list[Sortie]] = defaultdict(list)
    about = {}
    for sortie in flown:
        ships[sortie.ship].append(sortie)
        ship = state.ships.get(sortie.ship, sortie)
        about[sortie.ship] = f"{ship.name}, {ship.ship_class}" + f", {_ships_fate(sortie)}" * (sortie.fate != "home")
    serving = {member.id: member for seat in state.seats for member in state.crew_of(seat)}
    for sortie, flyer in _flights(flown):
        crew[flyer.id].append(sortie)
        member = serving.get(flyer.id, flyer)
        about[flyer.id] = f"{member.name}, {member.skills}" + f", {OUTCOMES[flyer.outcome]}" * (flyer.id not in serving)
    held = [
        (each.seat, f"{flyer.name}, held by {listed(each.enemies)}", each.session) for each, flyer in prisoners(flown)
    ]
    return [
        _roll_of_honour("Ships", ((about[key], career) for key, career in ships.items())),
        _roll_of_honour("Crew", ((about[key], career) for key, career in crew.items())),
        Sheet("Prisoners", ("Player", "Prisoner", "Since session"), held),
    ]
