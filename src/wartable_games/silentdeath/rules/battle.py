"""At the table: initiative, movement groups and the clock."""

from math import ceil
from typing import Literal

from msgspec.structs import replace

from wartable.engine.dice import Dice, numbered
from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import listed
from wartable_games.silentdeath.rules.checks import why_not_in_battle, why_not_own
from wartable_games.silentdeath.rules.display import Display, display_of
from wartable_games.silentdeath.rules.limits import Operation
from wartable_games.silentdeath.rules.state import Campaign, CrewFate, Phase, Session, Ship, ShipReport

RULE = "silentdeath.length"
DRIVE_TO_GET_HOME = 2  # from a Sweep
WEAK_DRIVES = range(DRIVE_TO_GET_HOME)
FINE = ShipReport()
ONE_SIDE_GONE = "One side has no ship left on the map, so the battle is over."
TIME_IS_UP = "The last turn is over."


def length(state: Campaign) -> int:
    figures = state.tables.battle
    return figures.long_turns if Operation.OFFENSIVE in state.session.operations.values() else figures.short_turns


def first_turn_to_leave(state: Campaign, operation: Operation) -> int | None:
    """None on a Sweep."""
    return state.tables.battle.may_leave_from.get(operation)


def report_of(night: Session, ship: Ship) -> ShipReport:
    return night.reports.get(ship.id, FINE)


def on_map(state: Campaign, *seats: str) -> list[Ship]:
    forces, reports = state.session.forces, state.session.reports
    return [state.ships[ship] for seat in seats for ship in forces[seat] if reports.get(ship, FINE).fate == "on_map"]


def has_own_pilot(night: Session, ship: Ship) -> bool:
    pilot, report = ship.crew[0], night.reports.get(ship.id)
    return pilot is not None and (report is None or report.crew.get(pilot.id, "fine") == "fine")


def initiative_die(state: Campaign, seat: str) -> Dice | None:
    flying = [ship.crew[0] for ship in on_map(state, seat) if has_own_pilot(state.session, ship)]
    best = max([pilot.piloting for pilot in flying if pilot], default=0)
    return numbered(1, state.tables.battle.initiative_die[best - 1]) if best else None


def spread(ships: int, rounds: int) -> list[int]:
    each, over = divmod(ships, rounds)
    return [each + (round_ >= rounds - over) for round_ in range(rounds)]


def begin_turn(state: Campaign, table: Table) -> None:
    night = state.session
    night.turn += 1
    night.initiative, night.groups, night.rolls = [], {}, {}
    dice = {seat: die for seat in night.players if (die := initiative_die(state, seat))}

    def roll(seat: str) -> int:
        rolled = table.roll(dice[seat], seat, f"turn {night.turn}'s initiative")
        night.rolls.setdefault(seat, []).append(rolled)
        table.say("{seat} rolls {rolled} on {die}.", seat=seat, rolled=rolled, die=dice[seat].name)
        return rolled

    table.say("Turn {turn} of {length} begins.", turn=night.turn, length=length(state))
    night.initiative = table.roll_off(list(dice), roll)
    ships = {seat: len(on_map(state, seat)) for seat in night.initiative}
    rounds = ceil(max(ships.values(), default=0) / state.tables.battle.ships_a_round)
    night.groups = {seat: spread(count, rounds) for seat, count in ships.items()}
    if table.keeps_log:
        table.say("Order of movement: {order}.", order=listed(night.initiative, "then") or "nobody has a pilot")


def why_cant_leave(state: Campaign, seat: str, turn: int | None = None) -> Refusal | None:
    operation, turn = state.session.operations[seat], turn or state.session.turn
    if not (first := first_turn_to_leave(state, operation)):
        return Refusal("Sweep ships never leave the map.", RULE)
    if turn < first:
        return Refusal(f"{operation.label} ships may leave from turn {first}, and it is turn {turn}.", RULE)
    return None


def why_cant_have_left(display: Display) -> Refusal | None:
    lacks = "drive" if not display.reported_drive else "" if display.pilot or display.report.relief_pilot else "pilot"
    return Refusal(f"{display.ship.name} has no {lacks} to leave the map with.", RULE) if lacks else None


def leaving(state: Campaign, seat: str) -> str:
    """What the clock means for a player now."""
    operation = state.session.operations[seat]
    if why_cant_leave(state, seat):
        if not (first := first_turn_to_leave(state, operation)):
            return "Never leaves."
        return f"May leave from turn {first}." if first <= length(state) else "The battle ends before it may leave."
    if operation is Operation.DEFENSIVE:
        return "May leave by their own edge, and never has to."
    if state.session.turn < length(state):
        return f"May leave by their own edge, and must by the end of turn {length(state)}."
    return "Must leave this turn, or lose their ships unless their side controls the field."


def why_cant_mark(state: Campaign, seat: str, ship: str) -> Refusal | None:
    if refusal := why_not_in_battle(state, seat, Phase.BATTLE) or why_not_own(state, seat, ship):
        return refusal
    return None if ship in state.session.forces[seat] else Refusal(f"{state.ships[ship].name} isn't on the map.", RULE)


def _play_on_at_the_table(state: Campaign) -> None:
    """That ends any agreement to leave it, which whoever then fell behind could use to start afresh."""
    state.pending = [each for each in state.seats if each in state.session.players]


def note_marks(state: Campaign, table: Table) -> None:
    """A mark may end the battle."""
    _play_on_at_the_table(state)
    if not all(on_map(state, *side) for side in state.session.sides):
        table.say(ONE_SIDE_GONE)
        state.pending = []


class Mark(Order[Campaign]):
    """Keep the referee abreast during the battle: a ship has left, is destroyed or has lost its pilot."""

    ship: str
    news: Literal["left", "destroyed", "pilot_killed", "pilot_ejected", "fine"]

    def marked(self, state: Campaign) -> ShipReport:
        ship = state.ships[self.ship]
        report = report_of(state.session, ship)
        if self.news == "left":
            return replace(report, fate=self.news, turn=state.session.turn)
        if self.news == "destroyed":
            return replace(report, fate=self.news)
        if self.news == "fine":
            return replace(report, fate="on_map", turn=None, crew={})
        fate: CrewFate = "killed" if self.news == "pilot_killed" else "ejected"
        return replace(report, crew=report.crew | {ship.aboard[0].id: fate})

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_cant_mark(state, seat, self.ship):
            return refusal
        ship = state.ships[self.ship]
        if self.news != "fine" and ship not in on_map(state, seat):
            return Refusal(f"{ship.name} isn't on the map.", RULE)
        if self.news == "fine" and report_of(state.session, ship).damage >= max(state.boxes_left(ship), 1):
            return Refusal(f"{ship.name} has no box left. Erase some of its damage.", RULE)
        if self.marked(state) == report_of(state.session, ship):
            return Refusal(f"That is how {ship.name} is marked already.", RULE)
        if self.news != "left":
            return None
        return why_cant_leave(state, seat) or why_cant_have_left(display_of(state, ship))

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        state.session.reports[self.ship] = self.marked(state)
        table.say("{seat}'s {news}.", seat=seat, news=self.describe(state))
        note_marks(state, table)

    def describe(self, state: Campaign) -> str:
        news = {
            "left": "has left the map",
            "destroyed": "is destroyed",
            "pilot_killed": "has lost its pilot",
            "pilot_ejected": "has ejected its pilot",
            "fine": "is in the fight after all",
        }
        return f"{state.ships[self.ship].name} {news[self.news]}"


class EndTurn(Order[Campaign]):
    """Any player may call it. Naming the `turn` keeps two of them from ending two."""

    turn: int

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_in_battle(state, seat, Phase.BATTLE):
            return refusal
        return None if self.turn == state.session.turn else Refusal(f"It is turn {state.session.turn} by now.", RULE)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        if state.session.turn < length(state):
            _play_on_at_the_table(state)
            begin_turn(state, table)
        else:
            table.say(TIME_IS_UP)
            state.pending = []

    def describe(self, state: Campaign) -> str:
        return f"End turn {self.turn}"


class StopTheClock(Order[Campaign]):
    """For a battle that has been played out without the clock."""

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        return why_not_in_battle(state, seat, Phase.BATTLE)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        state.session.turn, state.pending = length(state), []
        table.say("{seat} says that the battle has been played to its end.", seat=seat)

    def describe(self, state: Campaign) -> str:
        return "The battle is over: go to the reports"
