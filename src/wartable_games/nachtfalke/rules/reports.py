"""Orders that end a battle: reporting, confirming, disputing, settling and withdrawing."""

from wartable.engine.orders import Order
from wartable.engine.parsing import Note
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import counted
from wartable_games.nachtfalke.rules import battles
from wartable_games.nachtfalke.rules.aftermath import FINE, conclude, open_hidden_note, spelt_out, walks_away
from wartable_games.nachtfalke.rules.battle_state import Battle, Filing, Side, UnitReport
from wartable_games.nachtfalke.rules.battles import why_not_at
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.terms import Damage, Kind
from wartable_games.nachtfalke.rules.units import Unit

RULE, CAREER_RULE = "nachtfalke.ruling.17", "nachtfalke.careers"


def why_not_possible(battle: Battle, unit: Unit, report: UnitReport) -> Refusal | None:
    if unit.kind is not Kind.MECH and (report.headless or report.damage is Damage.CRIPPLED):
        return Refusal(f"{unit.name} is no 'Mech: it is damaged or destroyed, never crippled.", "nachtfalke.repairs")
    if report.captor and (report.captor not in battle.seats or report.captor in battle.side_of(unit.owner).seats):
        return Refusal(f"The pilot of {unit.name} can only be captured by another side of this battle.", RULE)
    return None


def speaks_for(battle: Battle, seat: str, other: str) -> bool:
    """A player reports and confirms for their side, except for those who take nothing on trust, as bots do."""
    return other == seat or (other in battle.side_of(seat).seats and other not in battle.standard_cards)


def end_battle(state: Campaign, table: Table, node: str, told: "Account | Filing") -> None:
    battle = state.battles[node]
    open_hidden_note(state, table, battle)
    conclude(state, table, battle, battle.side_of(told.winner) if told.winner else None, told.units, told.kills)


def withdraw_from(state: Campaign, table: Table, node: str, seats: list[str]) -> None:
    """Players of one side leave a battle unfought. They pay their fares when they fall back."""
    battle = state.battles[node]
    for seat in list(seats):
        table.say("{seat} withdraws from {node} without a fight.", seat=seat, node=node)
        if seat in battle.sides[0].seats:
            battles.forget_hidden_units(state, node)
        battles.withdraw(state, battle, seat, pays_fare=True)
    if battles.is_contested(state, battle):
        battles.regroup(state, battle)
    else:
        battle.sides = [Side(battle.seats)]
        conclude(state, table, battle, battle.sides[0], {})


class Account(Order[Campaign]):
    """How a battle went. `winner` is any player of the side that holds the field; units left out are fine."""

    node: str
    winner: str | None = None
    units: dict[str, UnitReport] = {}
    kills: dict[str, str] = {}  # for a unit that is out of action, the unit that did it

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_at(state, seat, self.node, "fight"):
            return refusal
        battle = state.battles[self.node]
        for unit, report in self.units.items():
            if unit not in battle.units:
                name = state.units[unit].name if unit in state.units else repr(unit[:80])
                return Refusal(f"{name} didn't fight at {self.node}.", RULE)
            if refusal := why_not_possible(battle, state.units[unit], report):
                return refusal
            if report.wounds > (most := state.tables.reportable_wounds[-1]):
                return Refusal(f"A pilot takes {most} wounds at most, not {report.wounds}.", "nachtfalke.ruling.25")
        if refusal := self._why_not_kills(state, battle):
            return refusal
        if self.winner is None:
            return None
        if self.winner not in battle.seats:
            return Refusal(f"{self.winner[:80]!r} didn't fight at {self.node}.", RULE)
        winners = state.fighters_of(battle, battle.side_of(self.winner))
        if not any(walks_away(state, unit, self.units.get(unit.id, FINE)) for unit in winners):
            return Refusal(f"{self.winner} has no unit left that can hold the field.", "nachtfalke.ruling.20")
        return None

    def _why_not_kills(self, state: Campaign, battle: Battle) -> Refusal | None:
        for victim, by in self.kills.items():
            if victim not in battle.units or by not in battle.units:
                return Refusal(f"A kill names two units that fought at {self.node}, by their ids.", CAREER_RULE)
            unit = state.units[victim]
            if state.units[by].owner in battle.side_of(unit.owner).seats:
                return Refusal(f"{unit.name} is no kill for its own side.", CAREER_RULE)
            if walks_away(state, unit, self.units.get(victim, FINE)):
                return Refusal(f"{unit.name} is still in action, so it is nobody's kill.", CAREER_RULE)
        return None

    def in_full(self, state: Campaign) -> dict[str, UnitReport]:
        battle = state.battles[self.node]
        return spelt_out(state, battle, battle.side_of(self.winner) if self.winner else None, self.units)

    def gist(self, state: Campaign) -> str:
        lost = sum(not walks_away(state, state.units[unit], report) for unit, report in self.in_full(state).items())
        verdict = f"{self.winner} holds {self.node}" if self.winner else f"a draw at {self.node}"
        return f"{verdict}, with {counted(lost, 'unit')} out of action"


class Report(Account):
    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := super().why_not(state, seat):
            return refusal
        battle = state.battles[self.node]
        filing = battle.filing
        if filing and not filing.disputed_by and filing.by not in battle.side_of(seat).seats:
            return Refusal(f"This battle has a report from {filing.by}: confirm or dispute that.", RULE)
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        battle = state.battles[self.node]
        self.file(state, table, seat, [other for other in battle.seats if not speaks_for(battle, seat, other)])

    def file(self, state: Campaign, table: Table, by: str, to_confirm: list[str]) -> None:
        units = {unit: report for unit, report in self.in_full(state).items() if report != FINE}
        state.reports_filed += 1
        state.battles[self.node].filing = Filing(
            state.reports_filed, by, self.winner, units, to_confirm, kills=self.kills
        )
        if table.keeps_log:
            template = "{by} reports: {gist}." if by in state.seats else "From {by}: {gist}."
            table.say(template, by=by, gist=self.gist(state))

    def describe(self, state: Campaign) -> str:
        return f"Report: {self.gist(state)}"


class Settle(Account):
    by_organiser = True

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        table.say("The organiser settles it: {gist}.", gist=self.gist(state))
        end_battle(state, table, self.node, self)

    def describe(self, state: Campaign) -> str:
        return f"Settle: {self.gist(state)}"


class Answer(Order[Campaign]):
    """To another side's report. With its `number`, the answer can't land on a report that has since changed."""

    node: str
    number: int | None = None

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_at(state, seat, self.node, "fight"):
            return refusal
        filing = state.battles[self.node].filing
        if not filing or seat not in filing.unconfirmed:
            return Refusal(f"No report of {self.node} is waiting for your answer.", RULE)
        if filing.disputed_by:
            return Refusal(f"{filing.disputed_by} disputes the report, so it is with the organiser.", RULE)
        if self.number not in (None, filing.number):
            return Refusal(f"{filing.by} has changed the report. Read it again first.", RULE)
        return None


class Confirm(Answer):
    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        battle = state.battles[self.node]
        filing = battle.filing
        assert filing
        filing.unconfirmed = [other for other in filing.unconfirmed if not speaks_for(battle, seat, other)]
        table.say("{seat} confirms the report of {node}.", seat=seat, node=self.node)
        if not filing.unconfirmed:
            end_battle(state, table, self.node, filing)

    def describe(self, state: Campaign) -> str:
        return f"Confirm the report of {self.node}"


class Dispute(Answer):
    complaint: Note = ""

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        filing = state.battles[self.node].filing
        assert filing
        filing.disputed_by, filing.complaint = seat, self.complaint
        template = "{seat} disputes the report of {node}" + (": “{complaint}”" if self.complaint else ".")
        table.say(template, seat=seat, node=self.node, complaint=self.complaint)

    def describe(self, state: Campaign) -> str:
        return f"Dispute the report of {self.node}"


class Withdraw(Order[Campaign]):
    node: str

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_at(state, seat, self.node, "fight"):
            return refusal
        if state.battles[self.node].filing:
            return Refusal("The battle has been fought and reported.", RULE)
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        withdraw_from(state, table, self.node, [seat])

    def describe(self, state: Campaign) -> str:
        return f"Withdraw from {self.node} without a fight"
