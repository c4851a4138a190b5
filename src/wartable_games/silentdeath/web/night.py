"""Tonight: whatever the campaign is at, from the choice of Houses to the reckoning."""

from itertools import islice

from wartable.engine.words import counted
from wartable.web.pages import Context
from wartable.web.viewer import Viewer
from wartable_games.silentdeath.rules import operations, sides
from wartable_games.silentdeath.rules.battle import DRIVE_TO_GET_HOME, first_turn_to_leave
from wartable_games.silentdeath.rules.catalogue import Access
from wartable_games.silentdeath.rules.ending import Resign, why_indefensible
from wartable_games.silentdeath.rules.limits import Operation
from wartable_games.silentdeath.rules.opening import ChooseHouse
from wartable_games.silentdeath.rules.proposals import suggested_fleets
from wartable_games.silentdeath.rules.state import Campaign, Phase
from wartable_games.silentdeath.web import aftermath, fighting
from wartable_games.silentdeath.web.fleet import ship_row

SUGGESTED_FLEETS = 3


def context(viewer: Viewer[Campaign]) -> Context:
    state, night = viewer.state, viewer.state.session
    part = {
        Phase.POSITION: lambda viewer: {},
        Phase.HOUSES: _houses,
        Phase.FOUNDING: _founding,
        Phase.ATTENDANCE: _attendance,
        Phase.OPERATIONS: _operations,
        Phase.FORCES: _forces,
        Phase.BATTLE: fighting.clock,
        Phase.REPORTS: fighting.report,
        Phase.CAPTURES: aftermath.captures,
        Phase.AFTERWARDS: aftermath.afterwards,
    }[state.phase]
    return {
        "part": f"silentdeath/night_{state.phase}.html",
        "night": night,
        "fights": viewer.seat in night.players and not viewer.seat_view.call,
        "teams": [[_player(viewer, seat) for seat in side] for side in night.sides],
        "idle": [seat for seat in night.present if night.sides and seat not in night.players],
        "resign": viewer.button_if_legal(Resign(), confirm="Leave the campaign for good?"),
        **part(viewer),
    }


def _player(viewer: Viewer[Campaign], seat: str) -> Context:
    state, night = viewer.state, viewer.state.session
    known = state.sealed[viewer.seat].operations if viewer.seat in state.sealed else {}
    operation = night.operations.get(seat) or known.get(seat)
    return {
        "name": seat,
        "operation": operation,
        "secret": seat not in night.operations,
        "ready": seat not in state.pending,
    }


def _houses(viewer: Viewer[Campaign]) -> Context:
    state = viewer.state
    return {
        "houses": [
            {
                "name": house,
                "led_by": [seat for seat, player in state.players.items() if player.house == house],
                "ships": [(access, [name for name in offer if offer[name] is access]) for access in Access],
                "choose": viewer.button_if_legal(ChooseHouse(house), then=viewer.home),
            }
            for house, offer in state.houses.items()
        ]
    }


def _founding(viewer: Viewer[Campaign]) -> Context:
    state, seat = viewer.state, viewer.seat
    if not viewer.is_waited_for:
        return {}
    orders = () if state.ships_of(seat) else suggested_fleets(state, seat)
    distinct = {tuple(sorted(ship.ship_class for ship in order.ships)): order for order in orders}
    return {
        "value": state.fleet_value(seat),
        "rows": [ship_row(viewer, ship) for ship in state.ships_of(seat)],
        "doom": why_indefensible(state, seat),
        "fleets": [
            (order.describe(state).removeprefix("Buy "), viewer.button(order, f"Buy · {order.price(state, seat)}"))
            for order in islice(distinct.values(), SUGGESTED_FLEETS)
        ],
    }


def _attendance(viewer: Viewer[Campaign]) -> Context:
    state = viewer.state
    here = viewer.seat in state.session.present
    return {
        "roll_call": [
            (seat, "here" if seat in state.session.present else "" if seat in state.pending else "away")
            for seat in state.playing
        ],
        "change": [] if viewer.is_waited_for else viewer.button_if_legal(sides.Attend(not here)),
    }


def _about(state: Campaign, operation: Operation) -> str:
    first, last = first_turn_to_leave(state, operation), state.tables.battle.long_turns
    if operation is Operation.OFFENSIVE:
        return f"The battle lasts {counted(last, 'turn')}. You may leave from turn {first}, and must by turn {last}."
    if operation is Operation.DEFENSIVE:
        return f"You set up in your third, may leave from turn {first}, and alone can capture."
    return f"You never leave the map. Ships with a pilot and a drive of {DRIVE_TO_GET_HOME} or more get home."


def _operations(viewer: Viewer[Campaign]) -> Context:
    state, seat = viewer.state, viewer.seat
    if seat not in state.session.players:
        return {}
    return {
        "operations": [
            {
                "operation": operation,
                "about": _about(state, operation),
                "limits": sides.in_words(sides.limits_for(state, seat, operation)),
                "points": state.tables.points.operation[operation],
                "chosen": state.sealed[seat].operations.get(seat) is operation,
                "offer": viewer.button(operations.ChooseOperation(operation), then=viewer.home),
            }
            for operation in Operation
        ]
    }


def _forces(viewer: Viewer[Campaign]) -> Context:
    state, seat = viewer.state, viewer.seat
    if seat not in state.session.players:
        return {}
    within = operations.own_limits(state, seat)
    return {
        "least": within.totals.start if within.least else 0,
        "most": within.totals.stop - 1,
        "span": within.totals.stop - 1 - (within.totals.start if within.least else 0),
        "scale": within.totals.stop * 5 // 4,
        "limits": sides.in_words(within),
        "rows": [ship_row(viewer, ship) for ship in state.ready(seat)],
        "committed": state.sealed[seat].ships,
        "suggested_force": " ".join(operations.suggest(state, seat)),
    }
