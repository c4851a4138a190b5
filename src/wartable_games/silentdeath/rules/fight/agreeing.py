"""Taking the night's battle off the table. It takes everybody, and each either flies or leaves that to a bot."""

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable_games.silentdeath.rules.checks import why_no_part
from wartable_games.silentdeath.rules.fight.checks import RULE
from wartable_games.silentdeath.rules.fight.state import Fight
from wartable_games.silentdeath.rules.limits import Operation
from wartable_games.silentdeath.rules.state import Campaign, Phase

SAID_SO = Refusal("You have said so already.", RULE)


def would_fly(state: Campaign) -> list[str]:
    """Before the battle is in the referee: who has agreed to fight it there."""
    return [seat for seat in state.session.flying if seat not in state.pending]


def would_estimate(state: Campaign) -> list[str]:
    night = state.session
    return [seat for seat in night.players if seat not in state.pending and seat not in night.flying]


def is_left_to_bots(state: Campaign) -> bool:
    """Has every person in the battle asked for an estimate?"""
    night = state.session
    delegated = night.fight.delegated if night.fight else []
    return bool(delegated) and all(seat in delegated or seat in state.bot_seats for seat in night.players)


def _answer(state: Campaign, table: Table, seat: str, agree: bool, flies: bool) -> None:
    night = state.session
    night.flying = [other for other in night.flying if other != seat] + [seat] * (agree and flies)
    undecided = {*state.pending} - {seat} if agree else {*state.pending, seat}
    state.pending = [each for each in state.seats if each in undecided]
    wish = "fight the battle in the referee" if flies else "have a bot fly their ships"
    table.say("{seat} would {do}.", seat=seat, do=wish if agree else "play on the table")
    if not state.pending:
        _begin(state, table)


def _begin(state: Campaign, table: Table) -> None:
    """Defensive players set up first. The first turn's initiative stands, unless the table has gone past that turn."""
    night = state.session
    movers = sorted(
        dict.fromkeys(night.initiative + night.players),
        key=lambda seat: night.operations[seat] is not Operation.DEFENSIVE,
    )
    night.fight = Fight(movers=movers, delegated=would_estimate(state))
    state.estimates += 1
    table.say("The battle is fought in the referee, by stand-in rules.")
    if night.reports or night.on_displays or night.turn > 1:
        table.say("It begins afresh: what was played on the table is set aside.")
        night.reports, night.on_displays = {}, []
    if night.turn > 1:
        night.turn, night.initiative, night.groups, night.rolls = 0, [], {}, {}


def _hand_over(fight: Fight, table: Table, seat: str, to_a_bot: bool) -> None:
    fight.delegated = [other for other in fight.delegated if other != seat] + [seat] * to_a_bot
    table.say("{seat} {does}.", seat=seat, does="leaves their ships to a bot" if to_a_bot else "flies their own ships")


class AgreeToFight(Order[Campaign]):
    """Once every player in the battle agrees, it is fought in the referee. In it, this takes ships back from a bot."""

    agree: bool = True

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_no_part(state, seat, Phase.BATTLE):
            return refusal
        if not (fight := state.session.fight):
            return SAID_SO if (seat in would_fly(state) if self.agree else seat in state.pending) else None
        if not self.agree:
            return Refusal("The battle has begun in the referee, so it ends there. A bot can fly for you.", RULE)
        return None if seat in fight.delegated else SAID_SO

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        if state.session.fight:
            _hand_over(state.session.fight, table, seat, to_a_bot=False)
        else:
            _answer(state, table, seat, self.agree, flies=True)

    def describe(self, state: Campaign) -> str:
        if state.session.fight:
            return "Fly my ships myself"
        return "Fight it in the referee" if self.agree else "Play it on the table after all"


class EstimateBattle(Order[Campaign]):
    """Agree to the battle in the referee, and have a bot fly one's ships: from its start, or from where it stands."""

    agree: bool = True

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_no_part(state, seat, Phase.BATTLE):
            return refusal
        if fight := state.session.fight:
            return SAID_SO if self.agree == (seat in fight.delegated) else None
        return SAID_SO if (seat in would_estimate(state) if self.agree else seat in state.pending) else None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        if state.session.fight:
            _hand_over(state.session.fight, table, seat, to_a_bot=self.agree)
        else:
            _answer(state, table, seat, self.agree, flies=False)

    def describe(self, state: Campaign) -> str:
        if state.session.fight:
            return "Let a bot fly my ships" if self.agree else "Fly my ships myself"
        return "Estimate the battle" if self.agree else "Play it on the table after all"
