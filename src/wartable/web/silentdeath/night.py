"""Tonight: whatever the campaign is at, from the choice of Houses to the reckoning."""

from wartable.engine.table import total
from wartable.rulesets.silentdeath import battle, operations, reckoning, reports, sides
from wartable.rulesets.silentdeath.catalogue import Access
from wartable.rulesets.silentdeath.dockyard import Refit
from wartable.rulesets.silentdeath.ending import Resign, why_indefensible
from wartable.rulesets.silentdeath.limits import Operation
from wartable.rulesets.silentdeath.points import FOR_OPERATION
from wartable.rulesets.silentdeath.proposals import suggested_fleets
from wartable.rulesets.silentdeath.setup import ChooseHouse
from wartable.rulesets.silentdeath.state import Campaign, Phase, Ship
from wartable.web.pages import Context
from wartable.web.silentdeath.fleet import improvements, ship_row
from wartable.web.visit import Visit

SUGGESTED_FLEETS = 3
MARKS = {
    "left": "Left the map",
    "destroyed": "Destroyed",
    "pilot_killed": "Pilot killed",
    "pilot_ejected": "Pilot ejected",
    "fine": "Not so",
}
ABOUT = {
    Operation.OFFENSIVE: "The battle lasts 10 turns. You may leave from turn 8, and must by turn 10.",
    Operation.SWEEP: "You never leave the map. Ships with a pilot and a drive above 1 get home.",
    Operation.DEFENSIVE: "You set up in your third, may leave from turn 4, and alone can capture.",
}


def context(visit: Visit[Campaign]) -> Context:
    state, night = visit.state, visit.state.session
    part = {
        Phase.HOUSES: _houses,
        Phase.FOUNDING: _founding,
        Phase.ATTENDANCE: _attendance,
        Phase.OPERATIONS: _operations,
        Phase.FORCES: _forces,
        Phase.BATTLE: _battle,
        Phase.REPORTS: _reports,
        Phase.CAPTURES: _captures,
        Phase.AFTERWARDS: _afterwards,
    }[state.phase]
    return {
        "part": f"silentdeath/night_{state.phase}.html",
        "night": night,
        "fights": visit.seat in night.players and not visit.outlook.call,
        "teams": [[_player(visit, seat) for seat in side] for side in night.sides],
        "idle": [seat for seat in night.present if night.sides and seat not in night.players],
        "resign": visit.legal(Resign(), confirm="Leave the campaign for good?"),
        **part(visit),
    }


def _player(visit: Visit[Campaign], seat: str) -> Context:
    state, night = visit.state, visit.state.session
    known = state.sealed[visit.seat].operations if visit.seat in state.sealed else {}
    operation = night.operations.get(seat) or known.get(seat)
    return {
        "name": seat,
        "operation": operation,
        "secret": seat not in night.operations,
        "ready": seat not in state.pending,
        "limits": sides.in_words(sides.limits_for(state, seat, operation)) if operation and not night.forces else "",
    }


def _houses(visit: Visit[Campaign]) -> Context:
    state = visit.state
    return {
        "houses": [
            {
                "name": house,
                "led_by": [seat for seat, player in state.players.items() if player.house == house],
                "ships": [(access, [name for name in offer if offer[name] is access]) for access in Access],
                "choose": visit.legal(ChooseHouse(house)),
            }
            for house, offer in state.houses.items()
        ]
    }


def _founding(visit: Visit[Campaign]) -> Context:
    state, seat = visit.state, visit.seat
    if not visit.is_waited_for:
        return {}
    fleets = () if state.ships_of(seat) else zip(range(SUGGESTED_FLEETS), suggested_fleets(state, seat), strict=False)
    return {
        "value": state.fleet_value(seat),
        "rows": [ship_row(visit, ship) for ship in state.ships_of(seat)],
        "doom": why_indefensible(state, seat),
        "fleets": [
            (order.describe(state).removeprefix("Buy "), visit.offer(order, f"{order.price(state, seat)} pts"))
            for _, order in fleets
        ],
    }


def _attendance(visit: Visit[Campaign]) -> Context:
    state = visit.state
    here = visit.seat in state.session.present
    return {
        "roll_call": [
            (seat, "here" if seat in state.session.present else "" if seat in state.pending else "away")
            for seat in state.playing
        ],
        "change": [] if visit.is_waited_for else visit.legal(sides.Attend(not here)),
    }


def _operations(visit: Visit[Campaign]) -> Context:
    state, seat = visit.state, visit.seat
    if seat not in state.session.players:
        return {}
    return {
        "operations": [
            {
                "operation": operation,
                "about": ABOUT[operation],
                "limits": sides.in_words(sides.limits_for(state, seat, operation)),
                "points": FOR_OPERATION[operation],
                "chosen": state.sealed[seat].operations.get(seat) is operation,
                "offer": visit.offer(operations.ChooseOperation(operation)),
            }
            for operation in Operation
        ]
    }


def _forces(visit: Visit[Campaign]) -> Context:
    state, seat = visit.state, visit.seat
    if seat not in state.session.players:
        return {}
    within = operations.own_limits(state, seat)
    return {
        "least": within.totals.start if within.least else 0,
        "most": within.totals.stop - 1,
        "span": within.totals.stop - 1 - (within.totals.start if within.least else 0),
        "scale": within.totals.stop * 5 // 4,
        "limits": sides.in_words(within),
        "rows": [ship_row(visit, ship) for ship in state.ready(seat)],
        "committed": state.sealed[seat].ships,
        "suggestion": " ".join(operations.suggest(state, seat)),
    }


def _in_battle(visit: Visit[Campaign], ship: Ship) -> Context:
    report = battle.report_of(visit.state.session, ship)
    marks = [offer for news, label in MARKS.items() for offer in visit.legal(battle.Mark(ship.id, news), label)]  # type: ignore[arg-type]
    told = [] if report == battle.FINE else [reports.in_words(ship, report)]
    return ship_row(visit, ship) | {"marks": marks, "report": report, "told": told}


def _forces_shown(visit: Visit[Campaign]) -> list[Context]:
    state, night = visit.state, visit.state.session
    return [
        {
            "name": seat,
            "operation": night.operations[seat],
            "deploys": operations.deployment(night.operations[seat]),
            "leaving": battle.leaving(night, seat),
            "value": sum(night.values[ship] for ship in night.forces[seat]),
            "rows": [_in_battle(visit, state.ships[ship]) for ship in night.forces[seat]],
        }
        for seat in sorted(night.players, key=lambda seat: seat != visit.seat)
    ]


def _battle(visit: Visit[Campaign]) -> Context:
    state, night = visit.state, visit.state.session
    return {
        "turns": range(1, battle.length(night) + 1),
        "movers": [(seat, battle.initiative_die(state, seat), night.groups[seat]) for seat in night.groups],
        "forces": _forces_shown(visit),
        "stop": visit.legal(battle.StopTheClock(), confirm="Skip the remaining turns, for everybody?"),
    }


def _reports(visit: Visit[Campaign]) -> Context:
    night = visit.state.session
    may_leave = visit.seat in night.players and not battle.why_cant_leave(night, visit.seat)
    fates = {"on_map": "Still there", **({"left": "Left the map"} if may_leave else {}), "destroyed": "Destroyed"}
    return {
        "forces": _forces_shown(visit),
        "fates": fates,
        "drives": {"": "2 or more", 1: "1", 0: "0"},
        "crew_fates": {"fine": "Aboard", "killed": "Killed", "ejected": "Ejected"},
    }


def _reckoning(visit: Visit[Campaign]) -> Context:
    night = visit.state.session
    if not night.reckoning:
        return {}
    awards = sorted(night.reckoning.awards.items(), key=lambda item: item[0] != visit.seat)
    return {
        "control": reckoning.control_in_words(night),
        "casualties": list(zip(night.sides, night.reckoning.casualties, strict=True)),
        "awards": [(seat, earned, total(earned)) for seat, earned in awards],
    }


def _captures(visit: Visit[Campaign]) -> Context:
    state, night = visit.state, visit.state.session
    assert night.reckoning
    captors = reckoning.captors(night)
    others = {seat: shares for seat, shares in night.shares.items() if seat != visit.seat}
    start = night.shares.get(visit.seat, next(iter(others.values()), dict.fromkeys(night.reckoning.prizes, visit.seat)))
    return _reckoning(visit) | {
        "captors": captors,
        "takers": {**{seat: f"{seat} captures it" for seat in captors}, "": "Destroy it"},
        "prizes": [
            ship_row(visit, state.ships[ship]) | {"taker": start.get(ship, "")} for ship in night.reckoning.prizes
        ],
        "said": [(seat, reckoning.SharePrizes(shares).describe(state)) for seat, shares in others.items()],
    }


def _afterwards(visit: Visit[Campaign]) -> Context:
    state, seat = visit.state, visit.seat
    if seat not in state.pending or state.result:
        return _reckoning(visit)
    refit = Refit()
    return _reckoning(visit) | {
        "buying": True,
        "doom": why_indefensible(state, seat),
        "refit": [visit.offer(refit, f"Reload and repair everything · {refit.price(state, seat)} pts")]
        * refit.is_needed(state, seat),
        "rows": [row for ship in state.ships_of(seat) if (row := ship_row(visit, ship))["condition"]],
        "survivors": [(member, offers) for member in state.crew_of(seat) if (offers := improvements(visit, member))],
    }
