"""Operators as the engine sees it."""

from collections.abc import Iterable

from wartable.engine.dice import RandomSource
from wartable.engine.orders import Order
from wartable.engine.ruleset import RuleSet
from wartable.engine.sheets import Sheet
from wartable.engine.table import Table
from wartable_games.operators.rules import (
    acting,
    activation,
    attacks,
    corrections,
    deployment,
    ending,
    movement,
    prisoners,
    ransom,
    reports,
    setup,
    sheets,
    smash_and_grab,
    turn,
)
from wartable_games.operators.rules.calculators import CALCULATORS
from wartable_games.operators.rules.forces import PACKAGE
from wartable_games.operators.rules.options import HOUSE_TABLES, Numbers
from wartable_games.operators.rules.proposals import any_activation, proposals
from wartable_games.operators.rules.state import Mission, Phase

PROMPTS = {
    Phase.HOLDING_AREA: "Place the holding area.",
    Phase.HOSTAGE: "Choose the hostage and the Hostage Taker.",
    Phase.DEPLOYMENT: "Deploy your models.",
    Phase.ACTIVATIONS: "Activate a model.",
    Phase.PRISONERS: "Move the prisoners.",
}


class Operators(RuleSet[Mission]):
    id = "operators"
    title = "VOR Operators"
    blurb = "A handful of specialists on a rescue or a kidnapping: wholly on screen, or beside your miniatures."
    credit = "Operators is by FP135, and builds on VOR: The Maelstrom."
    package = PACKAGE
    setup_type = setup.MissionSetup
    setup_files = ("table", "sides.force")
    has_secrets = False
    state_type = Mission
    calculators = CALCULATORS
    house_tables = HOUSE_TABLES
    orders = (
        *(smash_and_grab.PlaceHoldingArea, ransom.SeizeHostage, deployment.Deploy, deployment.DeployTheRest),
        *(activation.NameFirst, movement.Move, attacks.Attack, reports.ReportAttack, activation.SpendMp),
        *(activation.EndActivation, activation.HoldTheRest, prisoners.MovePrisoner, prisoners.RunForIt, ending.Concede),
        *(acting.Act, acting.AdvanceTheRest),
        *(corrections.CorrectModel, corrections.PlaceModel, corrections.CorrectPrisoners, corrections.CorrectTurn),
        corrections.CorrectTaker,
    )

    def set_up(self, chosen: setup.MissionSetup) -> Mission:
        return setup.set_up(chosen)

    def advance(self, state: Mission, table: Table) -> None:
        turn.advance(state, table)

    def waiting(self, state: Mission) -> list[str]:
        return [state.to_play] if state.to_play else []

    def proposals(self, state: Mission, seat: str) -> Iterable[Order[Mission]]:
        return proposals(state, seat)

    def any_choice(self, seen: Mission, seat: str, random_source: RandomSource) -> Order[Mission] | None:
        if seen.phase is Phase.ACTIVATIONS and seen.on_screen and seen.is_quick:
            return any_activation(seen, seat, random_source)
        return super().any_choice(seen, seat, random_source)

    def stage(self, state: Mission) -> str:
        if not state.turn:
            return f"{state.scenario.label}: setting up"
        return f"Turn {state.turn} of {state.turns}: {state.phase.label}"

    def prompt(self, state: Mission, seat: str) -> str:
        if acting := state.activation:
            if_moving = round(state.mp_if_moving(state.models[acting.model]), 1)
            or_less = f", or {if_moving:g} if it moves" if acting.lost_by_moving else ""
            return f"{acting.model} has {round(acting.mp, 1):g} MP left{or_less}."
        return "Activate a model, or name an enemy to go first." if state.may_name else PROMPTS[state.phase]

    def summary(self, state: Mission, seat: str | None) -> list[Sheet]:
        return sheets.position(state)

    def rule_tables_by(self, numbers: Numbers) -> dict[str, list[Sheet]]:
        return sheets.rule_tables(numbers.extra_turns)
