"""Mech Operations as the engine sees it."""

from typing import get_args

from wartable.engine.ruleset import RuleSet
from wartable.engine.sheets import Sheet
from wartable.engine.words import counted
from wartable_games.mechops.rules import rounds, setup, sheets
from wartable_games.mechops.rules.abilities import DodgeEarly
from wartable_games.mechops.rules.actions import Hold
from wartable_games.mechops.rules.attacks import Attack
from wartable_games.mechops.rules.blocks import Block
from wartable_games.mechops.rules.calculators import CALCULATORS
from wartable_games.mechops.rules.corrections import CorrectAspect, CorrectRound, CorrectUnit, StrikeTag
from wartable_games.mechops.rules.damage import Deal
from wartable_games.mechops.rules.maneuvers import Maneuver
from wartable_games.mechops.rules.moves import Flee, Move, StandUp
from wartable_games.mechops.rules.proposals import ready_orders
from wartable_games.mechops.rules.state import Fight
from wartable_games.mechops.rules.systems import Systems
from wartable_games.mechops.rules.tables import HOUSE_TABLES, PACKAGE, Tables

PlayersOrder = Move | StandUp | Flee | Maneuver | Block | Attack | Deal | Systems | Hold | DodgeEarly | rounds.Concede
OrganisersOrder = StrikeTag | CorrectUnit | CorrectAspect | CorrectRound


class MechOperations(RuleSet[Fight]):
    id = "mechops"
    title = "Mech Operations"
    blurb = "Cinematic BattleTech with zones, aspects and Fate dice. A lance against a lance takes minutes."
    credit = "Mech Operations: Cinematic BattleTech is by drkrough, and builds on Fate dice and BattleForce values."
    package = PACKAGE
    setup_type = setup.FightSetup
    setup_files = ("scene",)
    has_secrets = False
    state_type = Fight
    orders = (*get_args(PlayersOrder), *get_args(OrganisersOrder))
    calculators = CALCULATORS
    house_tables = HOUSE_TABLES

    def set_up(self, chosen: setup.FightSetup) -> Fight:
        return setup.set_up(chosen)

    advance = staticmethod(rounds.advance)  # type: ignore[assignment]
    proposals = staticmethod(ready_orders)  # type: ignore[assignment]

    def waiting(self, state: Fight) -> list[str]:
        return [state.units[state.to_act[0]].seat] if state.to_act else []

    def teammates(self, state: Fight, seat: str) -> list[str]:
        return state.sides[state.side_of(seat)].seats

    def stage(self, state: Fight) -> str:
        return f"Round {state.round}"

    def prompt(self, state: Fight, seat: str) -> str:
        if state.hit:
            return f"{state.actor.name} has hit {state.hit.target}. Deal the damage."
        return f"{state.actor.name} has {counted(state.actions_left, 'action')} left."

    def summary(self, state: Fight, seat: str | None) -> list[Sheet]:
        return sheets.position(state)

    def rule_tables_by(self, tables: Tables) -> dict[str, list[Sheet]]:
        return sheets.rule_tables(tables)
