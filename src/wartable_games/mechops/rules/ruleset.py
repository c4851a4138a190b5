"""Mech Operations as the engine sees it."""

from math import floor
from typing import get_args

from wartable.engine.dice import RandomSource
from wartable.engine.orders import Order
from wartable.engine.ruleset import RuleSet
from wartable.engine.sheets import Sheet
from wartable.engine.table import Table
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
WITHOUT_LOSSES = frozenset({Move, StandUp, Maneuver, Block, Systems, Hold})  # they put no unit out of the fight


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

    def advance(self, state: Fight, table: Table) -> None:
        if state.hit:
            return
        for name in state.sides:
            if state.sides[name].conceding:
                rounds.weigh_offers(state, table, name)
        if state.to_act and (not state.actions_left or state.units[state.to_act[0]].status != "fighting"):
            rounds.pass_the_turn(state)
        if not rounds.is_contested(state):
            rounds.declare_winner(state, table)
        elif not state.to_act:
            rounds.end_round(state, table)

    def carry_out(self, state: Fight, seat: str, order: Order[Fight], table: Table) -> None:
        order.carry_out(state, seat, table)
        if type(order) not in WITHOUT_LOSSES:
            self.advance(state, table)
        elif not state.actions_left:  # the only thing that can follow
            rounds.pass_the_turn(state)
            if not state.to_act:
                rounds.end_round(state, table)

    def proposals(self, state: Fight, seat: str) -> list[Order[Fight]]:
        return ready_orders(state)

    def any_choice(self, seen: Fight, seat: str, random_source: RandomSource) -> Order[Fight] | None:
        pool = ready_orders(seen)  # a new list, so it needs no copying
        while pool:
            order = pool.pop(floor(random_source() * len(pool)))
            if not order.why_not(seen, seat):
                return order
        return None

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
