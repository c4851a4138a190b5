"""Every WP comes and goes here, so the ledger accounts for all of them."""

from wartable.engine.dice import TWO_D10
from wartable.engine.table import LEDGER, Table
from wartable.engine.words import counted
from wartable_games.nachtfalke.rules.state import Campaign


def book(state: Campaign, table: Table, seat: str, wp: int, template: str, /, **facts: object) -> None:
    """Add `wp`, which may be negative, to a treasury, and say what for."""
    state.players[seat].treasury += wp
    if table.keeps_log:
        facts |= {"seat": seat, "wp": wp, "turn": state.turn}
        table.record(LEDGER, "{description} ({wp:+} WP).", description=template.format_map(facts), **facts)


def collect_resources(state: Campaign, table: Table) -> None:
    for seat in state.playing:
        if state.has_a_base(seat):
            roll = table.roll(TWO_D10, seat, f"turn {state.turn}'s resources")
            wp = roll * state.tables.wp_per_resource_pip
            book(state, table, seat, wp, "{seat} rolls {roll} on 2d10 for resources", roll=roll)
        else:
            table.say("{seat} has no base, and so no resource roll.", seat=seat)
        held = state.nodes_of(seat)
        if taxes := sum(map(state.tax, held)):
            book(state, table, seat, taxes, "{seat} collects taxes from {nodes}", nodes=counted(len(held), "node"))
