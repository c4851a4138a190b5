"""The organiser types in a campaign that began on paper."""

from itertools import combinations

from wartable.web import position_entry
from wartable.web.pages import Context
from wartable.web.viewer import Viewer
from wartable_games.nachtfalke.rules.corrections import CorrectAlliance, why_incomplete
from wartable_games.nachtfalke.rules.geography import NodeType
from wartable_games.nachtfalke.rules.opening import why_no_hpg_start
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.terms import Phase
from wartable_games.nachtfalke.web.forces import unit_row
from wartable_games.nachtfalke.web.labels import LABELS

PHASES = {
    Phase.RESOURCES: "Resources: income is yet to come",
    Phase.MOVEMENT: "Movement: income is in",
    Phase.COMBAT: "Combat: all have moved",
    Phase.ALLOCATION: "Allocation: all have fought",
}


def context(viewer: Viewer[Campaign]) -> Context:
    state = viewer.state
    page = position_entry.steps(
        viewer, {seat: bool(state.nodes_of(seat) and state.units_of(seat)) for seat in state.playing}
    )
    if page["step"] == "last":
        return page | _last(viewer)
    return page | (_units if page["step"] == "units" else _holdings)(viewer, page["shown"])


def _holdings(viewer: Viewer[Campaign], seat: str) -> Context:
    state = viewer.state
    hpgs = [name for name, node in state.nodes.items() if node.place.type is NodeType.HPG]
    return {
        "player": state.players[seat],
        "nodes": sorted(state.nodes.items()),
        "hpgs": [] if why_no_hpg_start(state, seat) else hpgs,
        "hpg": next((name for name in hpgs if state.nodes[name].founder == seat), None),
    }


def _units(viewer: Viewer[Campaign], seat: str) -> Context:
    state, units = viewer.state, viewer.state.units_of(seat)
    return LABELS | {
        "rows": [unit_row(viewer, unit, viewer.url("organise", unit=unit.id)) for unit in units],
        "spares": [(pilot, viewer.url("organise", pilot=pilot.id)) for pilot in state.players[seat].spares],
        "places": sorted(state.nodes, key=lambda name: (state.nodes[name].owner != seat, name)),
        "place": units[-1].node if units else next(iter(state.bases_of(seat)), None),
    }


def _last(viewer: Viewer[Campaign]) -> Context:
    state = viewer.state
    return {
        "totals": [
            (seat, state.players[seat], len(state.nodes_of(seat)), len(state.units_of(seat))) for seat in state.playing
        ],
        "baseless": [seat for seat in state.playing if state.nodes_of(seat) and not state.bases_of(seat)],
        "pacts": [
            (
                first,
                second,
                allied,
                viewer.button(CorrectAlliance(first, second, not allied), "End it" if allied else "Ally them"),
            )
            for first, second in combinations(state.playing, 2)
            for allied in [state.allied(first, second)]
        ],
        "phases": PHASES,
        "missing": why_incomplete(state),
    }
