"""The order of a club night, and of the campaign around it."""

from collections import Counter

from wartable.engine.table import BATTLE, HEADING, Table
from wartable.engine.words import listed
from wartable_games.silentdeath.rules import aftermath, battle, ending, operations, reckoning, reports, sides
from wartable_games.silentdeath.rules.catalogue import Category
from wartable_games.silentdeath.rules.fight import turns
from wartable_games.silentdeath.rules.opening import open_campaign
from wartable_games.silentdeath.rules.state import Campaign, Orders, Phase, Session


def stage(state: Campaign) -> str:
    return f"Session {state.number}: {state.phase.label}" if state.number else state.phase.label


def _begin(state: Campaign, table: Table, phase: Phase, pending: list[str]) -> None:
    state.phase, state.pending = phase, [seat for seat in state.seats if seat in pending]
    if table.keeps_log:
        table.record(HEADING, "{stage}", stage=stage(state))


def advance(state: Campaign, table: Table) -> None:
    if not state.opened:
        open_campaign(state, table)
    while not state.pending and not state.result:
        if fight := state.fight:
            turns.advance(state, table, fight)
        else:
            _next_phase(state, table, state.session)


def _next_phase(state: Campaign, table: Table, night: Session) -> None:
    match state.phase:
        case Phase.POSITION:
            carry_on(state, table, state.number)
        case Phase.HOUSES:
            _begin(state, table, Phase.FOUNDING, state.playing)
        case Phase.ATTENDANCE:
            _form_sides(state, table, night)
        case Phase.OPERATIONS:
            operations.reveal_operations(state, table)
            _begin(state, table, Phase.FORCES, night.players)
        case Phase.FORCES:
            operations.reveal_forces(state, table)
            _begin(state, table, Phase.BATTLE, night.players)
            battle.begin_turn(state, table)
        case Phase.BATTLE:
            _begin(state, table, Phase.REPORTS, [] if night.estimated else night.players)
            reports.report_from_displays(state, table)
        case Phase.REPORTS:
            reckoning.reckon(state, table)
            if night.reckoning and night.reckoning.prizes:
                _begin(state, table, Phase.CAPTURES, reckoning.captors(night))
            else:
                _go_home(state, table, night)
        case Phase.CAPTURES:
            _go_home(state, table, night)
        case Phase.FOUNDING | Phase.AFTERWARDS:
            ending.close_the_books(state, table)
            if not state.result:
                open_session(state, table, state.number + 1)


def carry_on(state: Campaign, table: Table, number: int) -> None:
    """From paper. Where a one-in-five record wasn't given, it is that of the ships in the fleet."""
    for seat, player in state.players.items():
        bought, limited = fleet_record(state, seat)
        player.bought, player.limited = bought | player.bought, limited | player.limited
    open_session(state, table, number)


def fleet_record(state: Campaign, seat: str) -> tuple[dict[Category, int], dict[Category, int]]:
    """By category, a fleet's ships that its House can buy, and the limited ones among them."""
    offer = state.on_offer(seat)
    designs = [state.design(ship) for ship in state.ships_of(seat) if ship.ship_class in offer]
    limited = (design.category for design in designs if offer[design.name].is_limited)
    return dict(Counter(design.category for design in designs)), dict(Counter(limited))


def open_session(state: Campaign, table: Table, number: int) -> None:
    for ship in state.ships.values():
        ship.fought = ship.paid_repair = False
    aboard = [member for ship in state.ships.values() for member in ship.crew if member]
    for member in aboard + [spare for player in state.players.values() for spare in player.spares]:
        member.may_roll, member.may_improve = False, None
    state.number, state.session = number, Session(fleets=state.session.fleets)
    state.sealed = {seat: Orders() for seat in state.seats}
    _begin(state, table, Phase.ATTENDANCE, state.playing)


def _form_sides(state: Campaign, table: Table, night: Session) -> None:
    if len(night.present) < 2:
        table.say("A session needs two players, so everybody is asked again.")
        night.present, state.pending = [], state.playing
        return
    night.full_house = sides.is_full_house(state, night.present)
    night.sides = night.sides or sides.draw_sides(state, table) or []
    if not night.sides:
        table.say("No split gives both sides a legal force. The session is void, but it counts.")
        _go_home(state, table, night)
        return
    _begin(state, table, Phase.OPERATIONS, night.players)
    table.record(
        BATTLE, "The sides are {first} against {second}.", first=listed(night.sides[0]), second=listed(night.sides[1])
    )
    if night.full_house:
        table.say("It is a full house, so the lower limits apply.")
    if idle := [seat for seat in night.present if seat not in night.players]:
        table.say("Sitting this one out: {idle}.", idle=listed(idle))


def _go_home(state: Campaign, table: Table, night: Session) -> None:
    state.forget_fleets()
    if night.reckoning:
        aftermath.settle(state, table)
    for seat in night.present:
        state.players[seat].last_operation = night.operations.get(seat)
    _begin(state, table, Phase.AFTERWARDS, night.present)
