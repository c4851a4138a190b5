"""Tonight, at the table: the clock, the forces and the reports."""

from copy import deepcopy

from wartable.engine.dice import no_dice
from wartable.engine.state import ORGANISER
from wartable.engine.table import Table
from wartable.web.pages import Context
from wartable.web.viewer import Viewer
from wartable_games.silentdeath.rules import aftermath, battle, confirmation, operations, reckoning, reports
from wartable_games.silentdeath.rules.display import display_of
from wartable_games.silentdeath.rules.fight.agreeing import AgreeToFight, EstimateBattle, would_estimate, would_fly
from wartable_games.silentdeath.rules.state import Campaign, Session, Ship
from wartable_games.silentdeath.web import displays, scoreboard
from wartable_games.silentdeath.web.fight.page import bots_question
from wartable_games.silentdeath.web.fleet import ship_row


def _in_battle(viewer: Viewer[Campaign], ship: Ship) -> Context:
    so_far = battle.report_of(viewer.state.session, ship)
    told = reports.in_words(ship, so_far)
    return ship_row(viewer, ship) | {
        "display": display_of(viewer.state, ship),
        "url": displays.url(viewer, ship),
        "report": so_far,
        "told": [] if told == reports.UNHARMED else [told],
    }


def _allegiance(night: Session, seat: str, reader: str) -> str:
    if reader not in night.players:
        return f"side {night.side_of(seat) + 1}"
    return "" if seat == reader else "ally" if night.side_of(seat) == night.side_of(reader) else "enemy"


def _forces_shown(viewer: Viewer[Campaign]) -> list[Context]:
    state, night = viewer.state, viewer.state.session
    return [
        {
            "name": seat,
            "allegiance": _allegiance(night, seat, viewer.seat),
            "operation": night.operations[seat],
            "deploys": operations.deployment(night.operations[seat]),
            "leaving": battle.leaving(state, seat),
            "value": sum(night.values[ship] for ship in night.forces[seat]),
            "rows": [_in_battle(viewer, state.ships[ship]) for ship in night.forces[seat]],
        }
        for seat in sorted(night.players, key=lambda seat: (seat != viewer.seat, _allegiance(night, seat, viewer.seat)))
    ]


def _where_to_fight(viewer: Viewer[Campaign]) -> Context:
    state, night = viewer.state, viewer.state.session
    afresh = "What was played on the table would be set aside. Go on?" if night.reports or night.turn > 1 else ""
    return {
        "is_beginning": not afresh,
        "agreed": len(state.pending) < len(night.players),
        "would_fly": would_fly(state),
        "would_estimate": would_estimate(state),
        "ways_to_fight": [
            *viewer.button_if_legal(AgreeToFight(), "Fight it here", confirm=afresh, then=viewer.home),
            *viewer.button_if_legal(
                EstimateBattle(), "Leave it to bots", confirm=afresh or bots_question(viewer), then=viewer.home
            ),
            *viewer.button_if_legal(AgreeToFight(False), "Play on the table"),
        ],
    }


def clock(viewer: Viewer[Campaign]) -> Context:
    if ship := displays.asked_for(viewer):
        return displays.context(viewer, ship)
    state, night = viewer.state, viewer.state.session
    return {
        **scoreboard.context(state),
        **({"part": "silentdeath/battle_watched.html"} if viewer.read_only else {}),
        "movers": [
            (seat, battle.initiative_die(state, seat), night.groups[seat], night.rolls.get(seat))
            for seat in night.groups
        ],
        "forces": _forces_shown(viewer),
        "stop": viewer.button_if_legal(
            battle.StopTheClock(), confirm="Skip the remaining turns, for everybody?", then=viewer.home
        ),
        **_where_to_fight(viewer),
    }


def _what_follows(state: Campaign) -> list[str]:
    """The reckoning of the reports as they stand, worked out on a copy."""
    state, table = deepcopy(state), Table(no_dice)
    reckoning.reckon(state, table)
    outcome = state.session.reckoning
    assert outcome
    for ship in state.session.values:
        aftermath.count_heads(state, table, outcome, state.ships[ship])
    aftermath.pay(state, table, outcome)
    reported = confirmation.reporters(state)
    missing = [seat for side in state.session.sides for seat in side if seat not in reported]
    return [
        *(f"Nobody has reported for {seat}, whose ships would stay as they are shown." for seat in missing),
        reckoning.control_in_words(state.session),
        *outcome.notes,
        *(f"{state.ships[ship].owner}'s {state.ships[ship].name} can be captured." for ship in outcome.prizes),
        *(f"{seat} earns {sum(award.value for award in awards)} points." for seat, awards in outcome.awards.items()),
    ]


def _fates(state: Campaign, seat: str) -> dict[str, str]:
    left = {} if battle.why_cant_leave(state, seat) else {"left": "Left the map"}
    return {"on_map": "Still there", **left, "destroyed": "Destroyed"}


def report(viewer: Viewer[Campaign]) -> Context:
    if ship := displays.asked_for(viewer):
        return displays.context(viewer, ship)
    state, night = viewer.state, viewer.state.session
    forces = [
        force
        | {
            "fates": _fates(state, seat),
            "reported": seat in confirmation.reporters(state),
            "may_report": not viewer.why_not(reports.ReportShips(player=seat)),
        }
        for force in _forces_shown(viewer)
        for seat in [str(force["name"])]
    ]
    confirm = viewer.button_if_legal(
        confirmation.ConfirmReports(night.revision),
        confirm="Settle the battle as it is reported now?" if viewer.seat == ORGANISER else "",
        then=viewer.home,
    )
    return {
        "forces": forces,
        "confirm": confirm,
        "follows": _what_follows(state) if confirm else [],
        "may_dispute": not viewer.why_not(confirmation.DisputeReports()),
        "absent": viewer.button_if_legal(confirmation.DisputeReports(absent=True), then=viewer.home),
        "drive_to_get_home": battle.DRIVE_TO_GET_HOME,
        "drives": {"": f"{battle.DRIVE_TO_GET_HOME}+"} | {drive: str(drive) for drive in reversed(battle.WEAK_DRIVES)},
        "crew_fates": {"fine": "Aboard", "killed": "Killed", "ejected": "Ejected"},
    }
