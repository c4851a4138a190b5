"""BattleTech as the engine sees it."""

from collections.abc import Iterable

from wartable.engine.dice import RandomSource
from wartable.engine.orders import Order
from wartable.engine.reference import Rule, load_reference, referee_rules, shipped_names
from wartable.engine.refusals import Refusal, Refused
from wartable.engine.ruleset import RuleSet
from wartable.engine.sheets import Sheet
from wartable.engine.state import ORGANISER
from wartable.engine.table import Table
from wartable.engine.words import counted, listed
from wartable_games.battletech.rules import corrections, ending, phases, proposals, setup, sheets, turn
from wartable_games.battletech.rules.calculators import CALCULATORS
from wartable_games.battletech.rules.melee import anti_mech, physical
from wartable_games.battletech.rules.moving import deployment, hiding, on_foot
from wartable_games.battletech.rules.moving.movement import Move
from wartable_games.battletech.rules.planned_orders import PlannedOrder
from wartable_games.battletech.rules.shooting import electronics, field_repairs, firing
from wartable_games.battletech.rules.state import Battle
from wartable_games.battletech.rules.tables import HOUSE_TABLES, Tables
from wartable_games.battletech.rules.terms import PACKAGE
from wartable_games.battletech.rules.units import marking

PROMPTS = {
    "movement": "Move {units}, and say how.",
    "weapons": "Fire with {units}, or hold fire.",
    "physical": "Make a physical attack with {units}, or pass.",
}


class BattleTech(RuleSet[Battle]):
    id = "battletech"
    title = "BattleTech"
    blurb = "On hex mapsheets, or beside your miniatures, with every number, roll and critical hit worked out."
    credit = "BattleTech belongs to Topps, and is published by Catalyst Game Labs. You need its rules, Total Warfare."
    package = PACKAGE
    setup_type = setup.BattleSetup
    state_type = Battle
    orders = (
        Move,
        turn.Pass,
        *deployment.ORDERS,
        *hiding.ORDERS,
        on_foot.WalkPilot,
        *electronics.ORDERS,
        *firing.ORDERS,
        *field_repairs.ORDERS,
        *physical.ORDERS,
        *anti_mech.ORDERS,
        *marking.ORDERS,
        *ending.ORDERS,
        *corrections.ORDERS,
    )
    calculators = CALCULATORS
    house_tables = HOUSE_TABLES

    def set_up(self, chosen: setup.BattleSetup) -> Battle:
        return setup.set_up(chosen)

    def play(self, state: Battle, seat: str, order: Order[Battle], table: Table) -> None:
        """Where the gate would only ask the order, and about this very state, its plan is worked out once."""
        if not isinstance(order, PlannedOrder) or state.sealed or state.result or seat == ORGANISER:
            super().play(state, seat, order, table)
            return
        if isinstance(plan := order.plan(state, seat), Refusal):
            raise Refused(plan.reason, plan.rule)
        order.follow(plan, state, table)
        phases.advance(state, table)

    def advance(self, state: Battle, table: Table) -> None:
        phases.advance(state, table)

    def waiting(self, state: Battle) -> list[str]:
        if state.phase == "setup" and not state.result:
            return deployment.seats_to_set_up(state)
        return turn.seats_up(state)

    def proposals(self, state: Battle, seat: str) -> Iterable[Order[Battle]]:
        return proposals.proposals(state, seat)

    def any_choice(self, seen: Battle, seat: str, random_source: RandomSource) -> Order[Battle] | None:
        return proposals.at_random(seen, seat, random_source)

    def teammates(self, state: Battle, seat: str) -> list[str]:
        return state.force_of(seat).seats

    def stage(self, state: Battle) -> str:
        return phases.stage(state)

    def prompt(self, state: Battle, seat: str) -> str:
        if state.phase == "setup" and state.board:
            where = "anywhere" if deployment.defends(state, seat) else f"on the {state.force_of(seat).edge} edge"
            most = deployment.hidings_left(state, seat)
            return f"Set up your units {where}." + (f" You may hide {most}." if most > 0 else "")
        if state.phase == "setup":
            most = hiding.most_hidden(state, state.force_of(seat))
            return f"You may hide {counted(most, 'unit')}. Write down the hex of each."
        if state.point_blank:
            return f"Take {state.point_blank}'s point-blank shot."
        names = [unit.name for unit in turn.own_units_up(state, seat)]
        prompt = "Move {units}." if state.board and state.phase == "movement" else PROMPTS[state.phase]
        return prompt.format(units=listed(names, "or") if len(names) <= 4 else "a unit")

    def summary(self, state: Battle, seat: str | None) -> list[Sheet]:
        return sheets.position(state)

    def secrets(self, state: Battle) -> list[str]:
        return [f"{unit.name} hides in {place.hex}." for unit, place in hiding.hideouts(state)]

    def rule_tables_by(self, tables: Tables) -> dict[str, list[Sheet]]:
        return sheets.rule_tables(tables)

    def written_rules(self) -> dict[str, Rule]:
        rules: dict[str, Rule] = {}
        for name in dict.fromkeys(["turn", *shipped_names(PACKAGE, "reference")]):
            rules |= load_reference(PACKAGE, f"reference/{name}.toml")
        return rules | referee_rules()
