"""The organiser's forms."""

from msgspec.structs import asdict

from wartable.web import position_entry
from wartable.web.forms import field_rows
from wartable.web.pages import Context
from wartable.web.viewer import OrderButton, Viewer
from wartable_games.nachtfalke.rules import careers, pilot_corrections, unit_corrections
from wartable_games.nachtfalke.rules.options import Options
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.terms import Phase
from wartable_games.nachtfalke.rules.units import Pilot, Unit
from wartable_games.nachtfalke.web import mechops
from wartable_games.nachtfalke.web.labels import LABELS

PHASES = (Phase.RESOURCES, Phase.MOVEMENT, Phase.COMBAT, Phase.ALLOCATION)


def context(viewer: Viewer[Campaign]) -> Context:
    state = viewer.state
    shared = LABELS | {
        "players": state.playing,
        "nodes": sorted(state.nodes),
        "back": viewer.url("organise"),
    }
    shared |= mechops.generic_cards(viewer)
    if shared["card"]:
        return shared | {"corrections": "nachtfalke/correct_card.html"}
    pilots = {pilot.id: (owner, pilot) for owner, pilot in careers.every_pilot(state)}
    if unit := state.units.get(viewer.query.get("unit", "")):
        return shared | _unit(viewer, unit)
    if found := pilots.get(viewer.query.get("pilot", "")):
        return shared | _pilot(viewer, *found)
    options = {f"options.{name}": value for name, value in asdict(state.options).items()}
    return shared | {
        "corrections": "nachtfalke/corrections.html",
        "unapproved_cards": mechops.awaiting_approval(viewer),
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


def _back(viewer: Viewer[Campaign], owner: str) -> str:
    return position_entry.units_url(viewer, owner) if viewer.state.phase is Phase.POSITION else viewer.url("organise")


def _unit(viewer: Viewer[Campaign], unit: Unit) -> Context:
    back, removal = _back(viewer, unit.owner), unit_corrections.RemoveUnit(unit.id)
    return {
        "corrections": "nachtfalke/correct_unit.html",
        "unit": unit,
        "back": back,
        "remove": viewer.button(removal, "Remove from the game", confirm=f"Remove {unit.name}?", then=back),
    }


def _pilot(viewer: Viewer[Campaign], owner: str, pilot: Pilot) -> Context:
    state = viewer.state

    def place(label: str, unit: str | None = None, captor: str | None = None) -> list[OrderButton]:
        return viewer.button_if_legal(pilot_corrections.PlacePilot(pilot.id, unit, captor), label)

    death = pilot_corrections.PlacePilot(pilot.id, dead=True)
    return {
        "corrections": "nachtfalke/correct_pilot.html",
        "pilot": pilot,
        "owner": owner,
        "back": _back(viewer, owner),
        "slots": [*pilot.abilities, *[None] * viewer.state.tables.abilities_limit][
            : viewer.state.tables.abilities_limit
        ],
        "places": [
            *place("Among the spares"),
            *(offer for unit in state.units_of(owner) for offer in place(f"In {unit.name}", unit=unit.id)),
            *(offer for seat in state.playing for offer in place(f"Prisoner of {seat}", captor=seat)),
            viewer.button(death, "Dead", confirm=f"Remove {pilot.name}?", then=_back(viewer, owner)),
        ],
    }
