"""Standings, and the ways in which a campaign ends."""

from msgspec import Struct

from wartable.engine.campaigns import end_campaign
from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import STANDINGS, Table
from wartable.engine.words import counted, listed
from wartable_games.nachtfalke.rules.alliances import part
from wartable_games.nachtfalke.rules.prisoners import set_free
from wartable_games.nachtfalke.rules.reconciling import take_stock
from wartable_games.nachtfalke.rules.state import Campaign, Plans


class Standing(Struct, frozen=True, order=True):
    """Compared field by field, which is the order of the tie-breaks."""

    nodes: int
    taxes: int
    worth: int


def standing(state: Campaign, seat: str) -> Standing:
    worth = state.players[seat].treasury + sum(map(state.sale_value, state.units_of(seat)))
    return Standing(len(state.nodes_of(seat)), state.taxes(seat), worth)


def record_standings(state: Campaign, table: Table) -> None:
    if not table.keeps_log:
        return
    nodes = {seat: len(state.nodes_of(seat)) for seat in state.seats}
    treasury = {seat: player.treasury for seat, player in state.players.items()}
    tally = listed(f"{seat} {nodes[seat]}" for seat in state.playing)
    table.record(STANDINGS, "Nodes held: {tally}.", tally=tally, turn=state.turn, nodes=nodes, treasury=treasury)


def _end_on_points(state: Campaign, table: Table, why: str) -> None:
    standings = {seat: standing(state, seat) for seat in state.playing}
    best = max(standings.values())
    level = [each for each in standings.values() if each.nodes == best.nodes]
    how = f"{counted(best.nodes, 'node')} is the most held"
    if len(level) > 1:
        how += f", then {best.taxes} WP in taxes"
    if sum(each.taxes == best.taxes for each in level) > 1:
        how += f", then {best.worth} WP in treasury and units"
    end_campaign(state, table, [seat for seat in standings if standings[seat] == best], f"{why}: {how}.")


def wishing_to_continue(state: Campaign) -> list[str]:
    return [seat for seat in state.playing if not state.players[seat].wishes_to_stop]


def too_few(state: Campaign, continuing: int) -> bool:
    """Fewer than half of those who started."""
    return 2 * continuing < len(state.seats)


def end_if_abandoned(state: Campaign, table: Table) -> None:
    if not [player for player in state.players.values() if player.resigned or player.wishes_to_stop]:
        return
    if len(state.playing) == 1:
        end_campaign(state, table, state.playing, "Every other player has resigned.")
    elif too_few(state, len(wishing_to_continue(state))):
        _end_on_points(state, table, "Fewer than half the players wish to continue")


def end_if_decided(state: Campaign, table: Table) -> None:
    """The tests at the end of a turn."""
    fielding = [seat for seat in state.playing if state.force(seat)]
    if len(fielding) == 1 and not any(state.has_a_base(seat) for seat in state.playing if seat not in fielding):
        end_campaign(state, table, fielding, "No other player has a unit to field or a base to build one.")
    elif state.options.turn_limit and state.turn >= state.options.turn_limit:
        _end_on_points(state, table, "The turn limit is reached")


class WishToStop(Order[Campaign]):
    stop: bool = True

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if state.players[seat].wishes_to_stop == self.stop:
            return Refusal("That is your wish already.", "nachtfalke.ending")
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        state.players[seat].wishes_to_stop = self.stop
        table.say("{seat} wishes to {wish}.", seat=seat, wish="end the campaign" if self.stop else "play on")

    def describe(self, state: Campaign) -> str:
        return "Vote to end the campaign" if self.stop else "Vote to play on"


class Resign(Order[Campaign]):
    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        table.say("{seat} resigns, and leaves the planet.", seat=seat)
        player = state.players[seat]
        player.resigned, player.spares, state.sealed[seat] = True, [], Plans()
        state.pending = [other for other in state.pending if other != seat]
        state.planning = [other for other in state.planning if other != seat]
        for other in state.playing:
            part(state, seat, other)
        for node in state.nodes_of(seat):
            node.owner = None
        for pilot, prisoner in list(state.prisoners.items()):
            if prisoner.owner == seat:
                del state.prisoners[pilot]
            elif prisoner.captor == seat:
                set_free(state, pilot)
        units = state.units_of(seat)
        for unit in units:
            del state.units[unit.id]
        take_stock(state, table, [node for node, battle in state.battles.items() if seat in battle.seats])
