"""Initiative, whose turn it is, and how a fight ends."""

from wartable.engine.dice import D10
from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.state import Result
from wartable.engine.table import HEADING, INITIATIVE, Modifier, Sum, Table, total
from wartable.engine.words import counted, listed
from wartable_games.mechops.rules.abilities import operations_for_initiative
from wartable_games.mechops.rules.actions import why_not_yet
from wartable_games.mechops.rules.rolls import roll_exploding
from wartable_games.mechops.rules.state import Fight
from wartable_games.mechops.rules.tables import HOUSE_TABLES

RULE = "mechops.umpire.conceding"


def advance(fight: Fight, table: Table) -> None:
    if fight.hit:
        return
    for name in fight.sides:
        if fight.sides[name].conceding:
            _weigh_offers(fight, table, name)
    if fight.to_act and (not fight.actions_left or fight.units[fight.to_act[0]].status != "fighting"):
        _pass_the_turn(fight)
    if not _is_contested(fight):
        _end(fight, table, next((unit.side for unit in fight.fighting), None), "No enemy is left in the fight.")
    elif fight.to_act:
        return
    elif fight.round - fight.last_damage_round >= fight.tables.quiet_rounds:
        quiet = counted(fight.tables.quiet_rounds, "round has", "rounds in a row have")
        _end(fight, table, None, f"{quiet} passed without damage.")
    elif fight.options.round_limit and fight.round >= fight.options.round_limit:
        _end(fight, table, None, "The round limit is reached.")
    else:
        if not fight.round:
            HOUSE_TABLES.announce(fight, table)
        _turn_the_page(fight)
        begin_round(fight, table)


def _pass_the_turn(fight: Fight) -> None:
    fight.to_act = [name for name in fight.to_act[1:] if fight.units[name].status == "fighting"]
    fight.actions_left, fight.has_attacked = fight.tables.actions, False


def _is_contested(fight: Fight) -> bool:
    units = fight.units.values()
    for unit in units:
        if unit.status == "fighting":
            for other in reversed(units):  # the other side is listed last
                if other.status == "fighting" and fight.are_enemies(unit, other):
                    return True
    return False


def _holding_out(fight: Fight, side: str) -> list[str]:
    """The side's players who have a unit in the fight, and haven't offered to concede."""
    seats = dict.fromkeys(unit.seat for unit in fight.fighting if unit.side == side)
    return [seat for seat in seats if seat not in fight.sides[side].conceding]


def _weigh_offers(fight: Fight, table: Table, name: str) -> None:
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


def _turn_the_page(fight: Fight) -> None:
    fight.round += 1
    tables = fight.tables
    blocks_lapse, jumps_lapse = fight.round - tables.block.rounds, fight.round - tables.move.jump_rounds
    for unit in fight.units.values():
        unit.flanked_last_round, unit.flanked_this_round = unit.flanked_this_round, unit.flanked
        if unit.block_round <= blocks_lapse:
            unit.block = 0
        if unit.jumped_round <= jumps_lapse:
            unit.jumped_round = 0


def _first_dice(fight: Fight, table: Table, seat: str) -> dict[str, int]:
    """Of the initiative of all of a player's units."""
    names = [unit.name for unit in fight.fighting if unit.seat == seat]
    return dict(zip(names, table.roll_all(D10, seat, [f"{name}'s initiative" for name in names]), strict=True))


def begin_round(fight: Fight, table: Table) -> None:
    ready: dict[str, dict[str, int]] = {}  # by seat: the first dice that are rolled, and not yet used

    def roll(name: str) -> tuple[int, int]:
        unit = fight.units[name]
        if fight.initiative_at_once and unit.seat not in ready:
            ready[unit.seat] = _first_dice(fight, table, unit.seat)
        first = ready[unit.seat].pop(name, 0) if ready else 0
        rolled = roll_exploding(table, unit.seat, f"{name}'s initiative", first)
        operations = operations_for_initiative(fight, unit) if unit.abilities else unit.operations
        if table.keeps_log:
            terms = (Modifier("roll", rolled), Modifier("Mech Operations", operations), *unit.initiative)
            table.say("{unit}'s initiative: {sum}.", unit=name, sum=Sum(terms))
        return rolled + operations + (total(unit.initiative) if unit.initiative else 0), unit.piloting

    for unit in fight.units.values():
        unit.this_round = ()
    table.record(HEADING, "Round {round}", round=fight.round)
    with table.on_topic(INITIATIVE):
        fight.order = table.roll_off([unit.name for unit in fight.fighting], roll)[::-1]
    fight.to_act, fight.actions_left, fight.has_attacked = list(fight.order), fight.tables.actions, False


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
