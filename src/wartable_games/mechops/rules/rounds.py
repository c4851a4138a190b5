"""Initiative, whose turn it is, and how a fight ends."""

from wartable.engine.dice import D10
from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.state import Result
from wartable.engine.table import HEADING, INITIATIVE, Modifier, Sum, Table, total
from wartable.engine.words import counted, listed
from wartable_games.mechops.rules.abilities import operations_for_initiative
from wartable_games.mechops.rules.actions import why_not_yet
from wartable_games.mechops.rules.rolls import EXPLODES, roll_exploding
from wartable_games.mechops.rules.state import Fight
from wartable_games.mechops.rules.tables import HOUSE_TABLES, Tables

RULE = "mechops.umpire.conceding"


def pass_the_turn(fight: Fight) -> None:
    units, to_act = fight.units, fight.to_act[1:]
    for name in to_act:
        if units[name].status != "fighting":
            to_act = [other for other in to_act if other != name]
    fight.to_act, fight.actions_left, fight.has_attacked = to_act, fight.tables.actions, False


def is_contested(fight: Fight) -> bool:
    """Are any two enemies still in the fight?"""
    if fight.allies:
        units = fight.fighting
        return any(fight.are_enemies(unit, other) for unit in units for other in reversed(units))
    side = None
    for unit in fight.units.values():
        if unit.status == "fighting":
            if side is None:
                side = unit.side
            elif unit.side != side:
                return True
    return False


def declare_winner(fight: Fight, table: Table) -> None:
    _end(fight, table, next((unit.side for unit in fight.fighting), None), "No enemy is left in the fight.")


def end_round(fight: Fight, table: Table) -> None:
    """And begin the next, unless the fight is drawn."""
    tables = fight.tables
    if not fight.round:
        HOUSE_TABLES.announce(fight, table)
    if fight.round - fight.last_damage_round >= tables.quiet_rounds:
        quiet = counted(tables.quiet_rounds, "round has", "rounds in a row have")
        _end(fight, table, None, f"{quiet} passed without damage.")
    elif fight.options.round_limit and fight.round >= fight.options.round_limit:
        _end(fight, table, None, "The round limit is reached.")
    else:
        _turn_the_page(fight, tables)
        begin_round(fight, table)


def _holding_out(fight: Fight, side: str) -> list[str]:
    """The side's players who have a unit in the fight, and haven't offered to concede."""
    seats = dict.fromkeys(unit.seat for unit in fight.fighting if unit.side == side)
    return [seat for seat in seats if seat not in fight.sides[side].conceding]


def weigh_offers(fight: Fight, table: Table, name: str) -> None:
    """An offer to concede lapses with its player's last unit, and so does an objection."""
    side, units = fight.sides[name], [unit for unit in fight.fighting if unit.side == name]
    side.conceding = [seat for seat in side.conceding if any(unit.seat == seat for unit in units)]
    if side.conceding and not _holding_out(fight, name):
        side.conceding = []
        for unit in units:
            unit.status = "conceded"
        table.say("{side} concedes.", side=name)


def _end(fight: Fight, table: Table, side: str | None, reason: str) -> None:
    fight.to_act = []
    fight.result = Result(list(fight.sides[side].seats) if side else [], reason)
    table.say(
        "The fight goes to {side}. {reason}" if side else "The fight is a draw. {reason}", side=side, reason=reason
    )


def _turn_the_page(fight: Fight, tables: Tables) -> None:
    fight.round += 1
    blocks_lapse, jumps_lapse = fight.round - tables.block.rounds, fight.round - tables.move.jump_rounds
    for unit in fight.units.values():
        if unit.flanked or unit.flanked_this_round or unit.flanked_last_round:
            unit.flanked_last_round, unit.flanked_this_round = unit.flanked_this_round, unit.flanked
        if unit.block and unit.block_round <= blocks_lapse:
            unit.block = 0
        if unit.jumped_round and unit.jumped_round <= jumps_lapse:
            unit.jumped_round = 0


def _first_dice(fight: Fight, table: Table, seat: str) -> dict[str, int]:
    """Of the initiative of all of a player's units."""
    names = [unit.name for unit in fight.fighting if unit.seat == seat]
    return dict(zip(names, table.roll_all(D10, seat, [f"{name}'s initiative" for name in names]), strict=True))


def begin_round(fight: Fight, table: Table) -> None:
    ready: dict[str, dict[str, int]] = {}  # by seat: the first dice that are rolled, and not yet used
    keeps_log = table.keeps_log

    def roll(name: str) -> int:
        unit, why = fight.units[name], f"{name}'s initiative"
        if fight.initiative_at_once and unit.seat not in ready:
            ready[unit.seat] = _first_dice(fight, table, unit.seat)
        rolled = (ready and ready[unit.seat].pop(name, 0)) or table.roll(D10, unit.seat, why)
        if rolled == EXPLODES:
            rolled = roll_exploding(table, unit.seat, why, rolled)
        operations = operations_for_initiative(fight, unit) if unit.abilities else unit.operations
        if keeps_log:
            terms = (Modifier("roll", rolled), Modifier("Mech Operations", operations), *unit.initiative)
            table.say("{unit}'s initiative: {sum}.", unit=name, sum=Sum(terms))
        initiative = rolled + operations + (total(unit.initiative) if unit.initiative else 0)
        return 100 * initiative + unit.piloting  # so that Piloting only breaks ties

    names = []
    for unit in fight.units.values():
        if unit.this_round:
            unit.this_round = ()
        if unit.status == "fighting":
            names.append(unit.name)
    if keeps_log:
        table.record(HEADING, "Round {round}", round=fight.round)
        with table.on_topic(INITIATIVE):
            lowest_first = table.roll_off(names, roll)
    else:
        lowest_first = table.roll_off(names, roll)
    fight.order, fight.to_act = lowest_first[::-1], lowest_first[::-1]
    fight.actions_left, fight.has_attacked = fight.tables.actions, False


class Concede(Order[Fight]):
    """A side concedes once all its players who still have a unit in the fight do."""

    concede: bool = True

    def why_not(self, state: Fight, seat: str) -> Refusal | None:
        if not any(unit.seat == seat for unit in state.fighting):
            return Refusal("You have no unit left in the fight.", RULE)
        if refusal := why_not_yet(state):
            return refusal
        if self.concede == (seat in state.sides[state.side_of(seat)].conceding):
            return Refusal("You have offered already." if self.concede else "You haven't offered to concede.", RULE)
        return None

    def carry_out(self, state: Fight, seat: str, table: Table) -> None:
        side = state.side_of(seat)
        if not self.concede:
            state.sides[side].conceding.remove(seat)
            table.say("{seat} will fight on after all.", seat=seat)
            return
        state.sides[side].conceding.append(seat)
        if others := _holding_out(state, side):
            table.say("{seat} would concede, if {others} will.", seat=seat, others=listed(others))

    def describe(self, state: Fight) -> str:
        return "Concede" if self.concede else "Fight on"
