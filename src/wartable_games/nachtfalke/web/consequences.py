"""What would follow from a battle's report, found by letting the rules settle it on a copy."""

from copy import deepcopy

from wartable.engine.dice import no_dice
from wartable.engine.table import Table
from wartable.engine.words import listed
from wartable_games.nachtfalke.rules import aftermath, retreats
from wartable_games.nachtfalke.rules.state import Campaign


def what_follows(state: Campaign, node: str) -> list[str]:
    """Without the units' outcomes, which the report itself gives."""
    state, table = deepcopy(state), Table(no_dice)
    battle = state.battles[node]
    filing = battle.filing
    assert filing
    winner = battle.side_of(filing.winner) if filing.winner else None
    aftermath.conclude(state, table, battle, winner, filing.units, filing.kills)
    if state.battles and state.retreats:
        table.say("Retreats wait for the last battle, so the ways out may yet change. As things stand:")
        state.battles.clear()
    retreats.play_on(state, table)
    for retreat in state.retreats:
        for unit in map(state.units.__getitem__, retreat.units):
            ways = listed(retreats.refuges(state, unit, retreat.attacked), "or")
            table.say("{seat}'s {unit} must fall back to {ways}.", seat=retreat.seat, unit=unit.name, ways=ways)
    return [line.text for line in table.lines if line.audience is None and line.template != aftermath.UNIT_OUTCOME]
