"""Operators on paper."""

from wartable.engine.house_tables import Changes
from wartable.engine.ruleset import RuleSet
from wartable.engine.sheets import Sheet
from wartable.engine.words import counted, listed
from wartable.web.printouts.printer import (
    Printer,
    Printout,
    Section,
    UnitCard,
    blank,
    boxes,
    house_rules,
    joined,
    track,
)
from wartable.web.tabletop.printouts import table_plan
from wartable.web.viewer import Viewer
from wartable_games.operators.rules import sheets
from wartable_games.operators.rules.options import HOUSE_TABLES
from wartable_games.operators.rules.scenarios import SETUP_RULES
from wartable_games.operators.rules.state import Mission, Model, Scenario
from wartable_games.operators.web import diagram
from wartable_games.operators.web.cards import card
from wartable_games.operators.web.crib import crib


def _models_of(state: Mission, seat: str) -> list[Model]:
    return [model for model in state.models.values() if model.seat == seat]


def _wounds(model: Model) -> str:
    return track(model.profile.wounds, model.wounds)


def _values(state: Mission, model: Model) -> dict[str, object]:
    profile = model.profile
    quick = {"Ranged": profile.ranged, "Close": profile.close, "Armor": profile.armor} if state.is_quick else {}
    return {"PV": profile.pv, "MP": profile.mp, **quick}


def _notes(state: Mission, model: Model) -> list[str]:
    profile = model.profile
    leads = f"Leads its squad within {state.numbers.leader_reach:g}″" + f": {profile.benefit}" * bool(profile.benefit)
    return [*(card(state, model)["weapons"] if state.is_quick else []), *([leads] if profile.leader else [])]


def _force(state: Mission, seat: str, *, notes: bool) -> Sheet:
    models = _models_of(state, seat)
    rows = [
        (model.name, *_values(state, model).values(), _wounds(model), *[joined(*_notes(state, model))] * notes)
        for model in models
    ]
    return Sheet("", ("Model", *_values(state, models[0]), "Wounds", *["Notes"] * notes), rows)


def _about(state: Mission, seat: str) -> str:
    role = {state.attacker: "attacker", state.defender: "defender"}.get(seat)
    return joined(state.teams[seat].name, f"{sum(model.profile.pv for model in _models_of(state, seat))} PV", role)


class MissionPrinter(Printer[Mission]):
    def briefings(self, viewer: Viewer[Mission]) -> list[Printout]:
        state, drawing = viewer.state, diagram.of_game(viewer)
        changes = HOUSE_TABLES.in_force(state)
        lines = [
            drawing["aim"],
            viewer.rules.reference_with(changes)[SETUP_RULES[state.scenario]].text,
            sheets.progress(state),
        ]
        clock = Section(counted(state.turns, "turn"), [boxes(state.turns, max(state.turn - 1, 0))])
        zones_known = state.attacker or state.scenario is Scenario.CONFRONTATION
        sections = [
            table_plan(state.field, drawing["areas"] if zones_known else [], lines, state.on_screen),
            *([clock] if state.turns else []),
            *(Section(_about(state, s), sheets=[_force(state, s, notes=False)], seats=[s]) for s in state.seats),
            *house_rules(figures=HOUSE_TABLES.in_words(changes)),
        ]
        return [Printout(state.scenario.label, listed(state.seats, "against"), sections)]

    def roster(self, viewer: Viewer[Mission], seat: str) -> Printout:
        return Printout(seat, _about(viewer.state, seat), [Section(sheets=[_force(viewer.state, seat, notes=True)])])

    def cards(self, viewer: Viewer[Mission], seat: str) -> list[UnitCard]:
        state = viewer.state
        from_the_book = [] if state.is_quick else [blank("Weapons"), blank()]
        return [
            UnitCard(
                seat,
                model.name,
                joined(*card(state, model)["kinds"]),
                _values(state, model),
                {"Wounds": _wounds(model)} | ({"Activated": boxes(state.turns)} if state.turns else {}),
                _notes(state, model) + from_the_book,
            )
            for model in _models_of(state, seat)
            if model.status != "destroyed"
        ]

    def reference_with(self, rules: RuleSet[Mission], state: Mission | None, changes: Changes) -> list[Section]:
        return (house_rules(state.options) if state else []) + crib(state, HOUSE_TABLES.amended(changes))


PRINTER = MissionPrinter()
