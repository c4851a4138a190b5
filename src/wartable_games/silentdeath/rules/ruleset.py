"""The Silent Death campaign as the engine sees it."""

from collections.abc import Iterable

from wartable.engine.dice import RandomSource
from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.ruleset import RuleSet
from wartable.engine.sheets import Sheet
from wartable.engine.state import ORGANISER, seen_by
from wartable.engine.table import Table
from wartable_games.silentdeath.rules import (
    battle,
    confirmation,
    corrections,
    crews,
    dockyard,
    ending,
    fleet_corrections,
    improvement,
    magazines,
    marking,
    night,
    opening,
    operations,
    position,
    reckoning,
    reports,
    setup,
    sheets,
    shipyard,
    sides,
)
from wartable_games.silentdeath.rules.calculators import CALCULATORS
from wartable_games.silentdeath.rules.catalogue import PACKAGE
from wartable_games.silentdeath.rules.checks import why_no_player
from wartable_games.silentdeath.rules.fight import agreeing, firing, flying, setting_up, turns
from wartable_games.silentdeath.rules.fight import proposals as fight_proposals
from wartable_games.silentdeath.rules.proposals import any_force, any_purchase, proposals
from wartable_games.silentdeath.rules.state import Campaign, Phase
from wartable_games.silentdeath.rules.tables import HOUSE_TABLES, Tables

ALSO_FOR_THE_ORGANISER = (reports.ReportShips, confirmation.ConfirmReports)
DRAWS = {Phase.FORCES: any_force, Phase.AFTERWARDS: any_purchase}
PROMPTS = {
    Phase.POSITION: "Type in the position, then play on.",
    Phase.HOUSES: "Choose your House.",
    Phase.FOUNDING: "Buy your starting fleet.",
    Phase.ATTENDANCE: "Are you here for this session?",
    Phase.OPERATIONS: "Choose your operation.",
    Phase.FORCES: "Choose your ships, in secret.",
    Phase.REPORTS: "Report what became of your ships.",
    Phase.CAPTURES: "Say who captures the ships that are adrift.",
    Phase.AFTERWARDS: "Reload, repair, hire and buy.",
}


class SilentDeath(RuleSet[Campaign]):
    id = "silentdeath"
    title = "Silent Death campaign"
    blurb = (
        "Houses raise fleets, draw sides each club night, and pay for every torpedo. Fight on your table, or on screen."
    )
    credit = "Silent Death Campaign Rules v1.4 were published on MIT's starflt pages, and build on Silent Death."
    package = PACKAGE
    setup_type = setup.CampaignSetup
    setup_files = ("catalogue",)
    state_type = Campaign
    calculators = CALCULATORS
    house_tables = HOUSE_TABLES
    orders = (
        *(opening.ChooseHouse, shipyard.BuyShips, shipyard.ReturnShip, ending.Done, ending.Reopen, ending.Resign),
        *(sides.Attend, sides.CallSession, operations.ChooseOperation, operations.CommitShips),
        *(battle.Mark, battle.EndTurn, battle.StopTheClock, reports.ReportShips, reckoning.SharePrizes),
        *(agreeing.AgreeToFight, agreeing.EstimateBattle, setting_up.PlaceShip, setting_up.LineUp),
        *(flying.Fly, flying.Disengage, flying.AbandonShip, firing.Fire),
        *(confirmation.ConfirmReports, confirmation.DisputeReports, dockyard.StrikeOff),
        *marking.ORDERS,
        *(magazines.Reload, magazines.MoveAmmunition, dockyard.Cannibalize, dockyard.Repair, dockyard.Refit),
        *(
            crews.Hire,
            crews.Transfer,
            improvement.RollToImprove,
            improvement.RollForSurvivors,
            improvement.Improve,
            improvement.ImproveAll,
            crews.RenameCrew,
            crews.RenameShip,
        ),
        *(corrections.CorrectPurse, corrections.CorrectHouse, corrections.CorrectRecord, corrections.CorrectSession),
        *(
            fleet_corrections.AddShip,
            fleet_corrections.CorrectShip,
            fleet_corrections.AddCrew,
            fleet_corrections.CorrectCrew,
        ),
        position.CorrectHoldings,
    )

    def set_up(self, chosen: setup.CampaignSetup) -> Campaign:
        return setup.set_up(chosen)

    def advance(self, state: Campaign, table: Table) -> None:
        night.advance(state, table)

    def waiting(self, state: Campaign) -> list[str]:
        return state.pending[:]

    def proposals(self, state: Campaign, seat: str) -> Iterable[Order[Campaign]]:
        fight = state.fight
        return fight_proposals.proposals(state, fight, seat) if fight else proposals(state, seat)

    def any_choice(self, seen: Campaign, seat: str, random_source: RandomSource) -> Order[Campaign] | None:
        if fight := seen.fight:
            return fight_proposals.any_choice(seen, fight, seat, random_source)
        draw = DRAWS.get(seen.phase)
        return draw(seen, seat, random_source) if draw else super().any_choice(seen, seat, random_source)

    def why_not(self, state: Campaign, seat: str, order: Order[Campaign]) -> Refusal | None:
        if state.fight and seat in state.pending and not order.by_organiser:  # nothing is sealed during a battle
            return order.why_not(state, seat)
        if seat == ORGANISER and not state.result and isinstance(order, ALSO_FOR_THE_ORGANISER):
            return order.why_not(seen_by(state, seat), seat)
        refusal = None if seat in state.pending or seat == ORGANISER or state.result else why_no_player(state, seat)
        return refusal or super().why_not(state, seat, order)

    def all_at_once(self, state: Campaign) -> bool:
        return not state.fight or agreeing.is_left_to_bots(state)

    def part_of(self, state: Campaign, seat: str, order: Order[Campaign]) -> str | None:
        """After the battle, each player sees to their own fleet."""
        own_fleet = state.phase is Phase.AFTERWARDS and seat != ORGANISER and not isinstance(order, ending.Resign)
        return seat if own_fleet else None

    def playing(self, state: Campaign) -> list[str]:
        return state.playing

    def teammates(self, state: Campaign, seat: str) -> list[str]:
        return next((side for side in state.session.sides if seat in side), [])

    def stage(self, state: Campaign) -> str:
        return night.stage(state)

    def prompt(self, state: Campaign, seat: str) -> str:
        if state.fight:
            return turns.prompt(state, state.fight, seat)
        if state.phase is Phase.BATTLE:
            return f"Play turn {state.session.turn} of {battle.length(state)} on the table."
        if state.phase is Phase.OPERATIONS and state.session.sides[state.session.side_of(seat)][1:]:
            return "Choose your operation, with your allies."
        if state.phase is Phase.REPORTS and seat == ORGANISER:
            return "Settle the reports."
        if state.phase is Phase.REPORTS and state.session.fight:
            return "Read the reports, and confirm them."
        if state.phase is Phase.REPORTS and seat in state.session.reporters:
            return "Confirm the reports, or dispute them."
        return PROMPTS[state.phase]

    def summary(self, state: Campaign, seat: str | None) -> list[Sheet]:
        return sheets.position(state)

    def secrets(self, state: Campaign) -> list[str]:
        return sheets.secrets(state)

    def rule_tables_by(self, tables: Tables) -> dict[str, list[Sheet]]:
        return sheets.rule_tables(tables)
