"""Operation: Nachtfalke as the engine sees it."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, cast

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.ruleset import RuleSet
from wartable.engine.sheets import Sheet
from wartable.engine.state import ORGANISER, Setup
from wartable.engine.table import Table
from wartable.engine.words import listed
from wartable_games.nachtfalke.rules import (
    abilities,
    alliances,
    briefing,
    corrections,
    ending,
    forces,
    miniatures,
    movement,
    opening,
    pilot_corrections,
    pilots,
    position,
    prisoners,
    reports,
    retreats,
    routes,
    setup,
    sheets,
    shop,
    sides,
    turn,
    unit_corrections,
    upkeep,
    workshop,
)
from wartable_games.nachtfalke.rules.battles import waiting_in
from wartable_games.nachtfalke.rules.calculators import CALCULATORS
from wartable_games.nachtfalke.rules.checks import why_no_player
from wartable_games.nachtfalke.rules.geography import PACKAGE
from wartable_games.nachtfalke.rules.proposals import proposals
from wartable_games.nachtfalke.rules.setup import C
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.tables import HOUSE_TABLES, Tables
from wartable_games.nachtfalke.rules.terms import Phase

ORDERS: tuple[type[Order[Campaign]], ...] = (
    *(opening.ChooseBase, turn.Done),
    *(movement.Move, movement.Pass, routes.QueueRoute, routes.QueueRoutes, routes.CancelRoute, routes.FinishMoving),
    *(sides.TakeSide, sides.StandAside, sides.OfferTruce, sides.RefuseTruce, sides.ChooseEdge),
    *(briefing.HideUnits, briefing.RecordMapsheets),
    *(reports.Report, reports.Confirm, reports.Dispute, reports.Settle, reports.Withdraw, retreats.FallBack),
    *(shop.Buy, forces.BuyForce, shop.Sell, shop.Rename, shop.RenamePilot, workshop.Repair, workshop.Reload),
    *(upkeep.FixAll, miniatures.ListMiniatures),
    *(pilots.Crew, pilots.Dismount, pilots.Train, pilots.Heal),
    *(abilities.BuyAbility, abilities.DropAbility, abilities.ChooseWeapon),
    *(prisoners.DemandRansom, prisoners.PayRansom, prisoners.DeclineRansom, prisoners.Execute),
    *(alliances.OfferAlliance, alliances.AcceptAlliance, alliances.DeclineAlliance, alliances.EndAlliance),
    *(alliances.Permit, alliances.Share, ending.WishToStop, ending.Resign),
    *(corrections.CorrectTreasury, corrections.CorrectOwner, corrections.CorrectAlliance),
    *(unit_corrections.AddUnit, forces.AddForce, unit_corrections.CorrectUnit, unit_corrections.RemoveUnit),
    *(pilot_corrections.AddPilot, pilot_corrections.CorrectPilot, pilot_corrections.PlacePilot),
    *(corrections.CorrectPhase, corrections.CorrectOptions, position.CorrectHoldings),
)
DIPLOMACY = (alliances.OfferAlliance, alliances.AcceptAlliance, alliances.DeclineAlliance, alliances.Permit)

PROMPTS = {
    Phase.POSITION: "Type in the position, then play on.",
    Phase.BASES: "Choose your starting base.",
    Phase.MUSTER: "Buy your starting forces.",
    Phase.RESOURCES: "Keep or end your alliances before movement starts.",
    Phase.MOVEMENT: "Your move: move a unit, or pass.",
    Phase.ALLOCATION: "Buy, repair and train, then end your turn.",
}
BATTLE_PROMPTS = {
    "sides": "Choose your side at {}.",
    "truce": "Too many sides at {}: will you ally for one battle?",
    "edges": "Choose your home edge at {}.",
    "fight": "Fight the battle of {}, then report it.",
}


class Nachtfalke(RuleSet[C]):
    id = "nachtfalke"
    title = "Operation: Nachtfalke"
    blurb = "A planetary campaign for BattleTech: take nodes, raise taxes, and fight the battles on your table."
    credit = "Operation: Nachtfalke was published on a fan blog in 2017, and builds on BattleTech."
    package = PACKAGE
    setup_type: ClassVar[type[Setup]] = setup.CampaignSetup
    setup_files = ("map",)
    state_type = cast(type[C], Campaign)
    orders: Sequence[type[Order[C]]] = ORDERS
    calculators = CALCULATORS
    house_tables = HOUSE_TABLES

    def set_up(self, chosen: setup.CampaignSetup) -> C:
        return setup.set_up(chosen, self.state_type)

    def advance(self, state: C, table: Table) -> None:
        turn.advance(state, table)

    def waiting(self, state: C) -> list[str]:
        return turn.waiting(state)

    def proposals(self, state: C, seat: str) -> Iterable[Order[C]]:
        return proposals(state, seat)

    def why_not(self, state: C, seat: str, order: Order[C]) -> Refusal | None:
        return (why_no_player(state, seat) if seat != ORGANISER else None) or super().why_not(state, seat, order)

    def all_at_once(self, state: C) -> bool:
        return state.phase in turn.SIDE_BY_SIDE or bool(state.planning)

    def part_of(self, state: C, seat: str, order: Order[C]) -> str | None:
        """Each battle is a part, named by its node, and so is diplomacy."""
        if isinstance(order, DIPLOMACY):
            return "diplomacy"
        node = getattr(order, "node", None)
        return node if node in state.battles else None

    def playing(self, state: C) -> list[str]:
        return state.playing

    def teammates(self, state: C, seat: str) -> list[str]:
        return state.players[seat].allies

    def stage(self, state: C) -> str:
        return turn.stage(state)

    def prompt(self, state: C, seat: str) -> str:
        if state.phase is Phase.COMBAT:
            return _combat_prompt(state, seat)
        if state.planning:
            return "Queue your routes for this turn."
        if state.phase is Phase.MOVEMENT and (blocked := state.sealed[seat].blocked):
            return f"Your route is blocked. {blocked}"
        return PROMPTS[state.phase]

    def summary(self, state: C, seat: str | None) -> list[Sheet]:
        return sheets.position(state)

    def secrets(self, state: C) -> list[str]:
        return sheets.secrets(state)

    def rule_tables_by(self, tables: Tables) -> dict[str, list[Sheet]]:
        return sheets.rule_tables(tables)


def _combat_prompt(state: Campaign, seat: str) -> str:
    for retreat in state.retreats_due:
        if retreat.seat == seat:
            return f"Choose where to fall back to from {retreat.node}."
    battle = next(battle for battle in state.battles.values() if seat in waiting_in(battle))
    if seat == ORGANISER:
        return f"Settle the dispute over {battle.node}."
    if battle.filing:
        return f"Check {battle.filing.by}'s report of {battle.node}."
    if battle.agreed:
        return f"Answer the offer from {listed(battle.agreed)} of a fight for {battle.node}."
    return BATTLE_PROMPTS[battle.stage].format(battle.node)
