"""The organiser's forms."""

from msgspec.structs import asdict

from wartable.web import halfway
from wartable.web.forms import field_rows
from wartable.web.pages import Context
from wartable.web.visit import Offer, Visit
from wartable_games.nachtfalke.rules import pilot_corrections, unit_corrections
from wartable_games.nachtfalke.rules.options import Options
from wartable_games.nachtfalke.rules.state import Campaign, Pilot, Unit
from wartable_games.nachtfalke.rules.terms import Phase
from wartable_games.nachtfalke.web import linked
from wartable_games.nachtfalke.web.labels import LABELS

PHASES = (Phase.RESOURCES, Phase.MOVEMENT, Phase.COMBAT, Phase.ALLOCATION)


def context(visit: Visit[Campaign]) -> Context:
    state = visit.state
    shared = LABELS | {
        "players": state.playing,
        "nodes": sorted(state.nodes),
        "back": visit.url("organise"),
    }
    shared |= linked.generic_cards(visit)
    if shared["card"]:
        return shared | {"corrections": "nachtfalke/correct_card.html"}
    pilots = {pilot.id: (owner, pilot) for owner, pilot in pilot_corrections.every_pilot(state)}
    if unit := state.units.get(visit.query.get("unit", "")):
        return shared | _unit(visit, unit)
    if found := pilots.get(visit.query.get("pilot", "")):
        return shared | _pilot(visit, *found)
    options = {f"options.{name}": value for name, value in asdict(state.options).items()}
    return shared | {
        "corrections": "nachtfalke/corrections.html",
        "treasuries": {seat: f"{seat}: {state.players[seat].treasury} WP" for seat in state.playing},
        "holdings": {name: f"{name}: {node.owner or 'neutral'}" for name, node in sorted(state.nodes.items())},
        "newest": next(reversed(state.units.values()), None),
        "units": {
            unit.id: f"{seat}: {unit.name}, at {unit.node}" for seat in state.seats for unit in state.units_of(seat)
        },
        "pilots": {id_: f"{owner}: {pilot.name}, {pilot.skills}" for id_, (owner, pilot) in pilots.items()},
        "phases": {phase: phase.label for phase in PHASES},
        "house_rules": field_rows(Options, options, "options."),
    }


def _back(visit: Visit[Campaign], owner: str) -> str:
    return halfway.units_url(visit, owner) if visit.state.phase is Phase.POSITION else visit.url("organise")


def _unit(visit: Visit[Campaign], unit: Unit) -> Context:
    back, removal = _back(visit, unit.owner), unit_corrections.RemoveUnit(unit.id)
    return {
        "corrections": "nachtfalke/correct_unit.html",
        "unit": unit,
        "back": back,
        "remove": visit.offer(removal, "Remove from the game", confirm=f"Remove {unit.name}?", then=back),
    }


def _pilot(visit: Visit[Campaign], owner: str, pilot: Pilot) -> Context:
    state = visit.state

    def place(label: str, unit: str | None = None, captor: str | None = None) -> list[Offer]:
        return visit.legal(pilot_corrections.PlacePilot(pilot.id, unit, captor), label)

    death = pilot_corrections.PlacePilot(pilot.id, dead=True)
    return {
        "corrections": "nachtfalke/correct_pilot.html",
        "pilot": pilot,
        "owner": owner,
        "back": _back(visit, owner),
        "slots": [*pilot.abilities, *[None] * visit.state.tables.abilities_limit][: visit.state.tables.abilities_limit],
        "places": [
            *place("Among the spares"),
            *(offer for unit in state.units_of(owner) for offer in place(f"In {unit.name}", unit=unit.id)),
            *(offer for seat in state.playing for offer in place(f"Prisoner of {seat}", captor=seat)),
            visit.offer(death, "Dead", confirm=f"Remove {pilot.name}?", then=_back(visit, owner)),
        ],
    }
