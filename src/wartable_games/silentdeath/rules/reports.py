"""Each player's report of their own ships."""

from msgspec.structs import replace

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.state import ORGANISER
from wartable.engine.table import Table
from wartable.engine.words import counted, listed, quoted
from wartable_games.silentdeath.rules import confirmation
from wartable_games.silentdeath.rules.battle import WEAK_DRIVES, report_of, why_cant_have_left, why_cant_leave
from wartable_games.silentdeath.rules.checks import why_not_in_battle
from wartable_games.silentdeath.rules.display import Display
from wartable_games.silentdeath.rules.state import Campaign, Phase, Ship, ShipReport

RULE = "silentdeath.report"
UNHARMED = "unharmed"


def _why_not_on_track(display: Display) -> Refusal | None:
    """A plain track is only a stand-in, so its drive binds nobody who plays on paper."""
    ship, design, report = display.ship, display.design, display.report
    if report.fate != "destroyed" and report.patched >= display.boxes_left:
        boxes = counted(design.boxes - ship.damage, "box", "boxes")
        return Refusal(
            f"{ship.name} had {boxes}, so {report.damage} damage and {report.patched} more patched destroy it.", RULE
        )
    if design.track and report.fate != "destroyed" and report.drive and report.drive > display.drive:
        marked = counted(display.marked, "box", "boxes")
        return Refusal(f"With {marked} marked, {ship.name} has a drive of {display.drive}, not {report.drive}.", RULE)
    if unknown := {*report.weapons_lost} - {weapon.name for weapon in design.armament}:
        return Refusal(f"{ship.name} has no weapon called {quoted(min(unknown))}.", RULE)
    return None


def why_not_possible(state: Campaign, ship: Ship, report: ShipReport) -> Refusal | None:
    design, left = state.design(ship), state.boxes_left(ship)
    if report.fate != "destroyed" and report.damage >= left:
        return Refusal(f"{ship.name} had {counted(left, 'box', 'boxes')}, so {report.damage} damage destroys it.", RULE)
    if report.patched and not design.damage_control:
        return Refusal(f"{ship.name} has no damage control.", RULE)
    turns = state.session.turn
    if report.turn and report.fate == "on_map":
        return Refusal(f"{ship.name} is still on the map, so it has no turn in which it went.", RULE)
    if report.turn and report.turn > turns:
        return Refusal(f"The battle ended in turn {turns}, not {report.turn}.", RULE)
    if report.patched > (most := design.damage_control * (report.turn or turns)):
        return Refusal(f"{ship.name} had time to patch {most}, not {report.patched}.", "silentdeath.ruling.13")
    if strangers := report.crew.keys() - {member.id for member in ship.aboard}:
        return Refusal(f"{quoted(min(strangers))} is not of {ship.name}'s crew.", RULE)
    for name, count in report.spent.items():
        if name not in ship.ammunition or count > ship.ammunition[name]:
            return Refusal(f"{ship.name} had {ship.ammunition.get(name, 0)} of {name[:80]}, not {count}.", RULE)
    if report.technicians_lost + report.relief_pilot > design.technicians:
        return Refusal(f"{ship.name} has {design.technicians} EW and engineering crew.", "silentdeath.ruling.17")
    display, refusal = Display(design, ship, report), None
    if report.fate == "left":
        refusal = why_cant_leave(state, ship.owner, report.turn) or why_cant_have_left(display)
    return refusal or _why_not_on_track(display)


def _completed(state: Campaign, ship: Ship, report: ShipReport) -> ShipReport:
    """Without what says nothing, and with the drive if the track leaves too little to get home."""
    drive = Display(state.design(ship), ship, report).drive
    return replace(
        report,
        drive=drive if report.drive is None and report.fate != "destroyed" and drive in WEAK_DRIVES else report.drive,
        crew={member: fate for member, fate in report.crew.items() if fate != "fine"},
        spent={name: count for name, count in report.spent.items() if count},
    )


def in_words(ship: Ship, report: ShipReport) -> str:
    facts = [
        {"left": "left the map", "destroyed": "destroyed"}.get(report.fate),
        report.turn and f"in turn {report.turn}",
        report.damage and f"{report.damage} damage",
        report.patched and f"{report.patched} more patched",
        report.drive in WEAK_DRIVES and report.fate != "destroyed" and f"drive {report.drive}",
        *(f"{member.name} {report.crew[member.id]}" for member in ship.aboard if member.id in report.crew),
        report.technicians_lost and f"{report.technicians_lost} EW or engineering crew lost",
        report.relief_pilot and "flown by a relief pilot",
        report.spent and "spent " + listed(f"{count} × {name}" for name, count in report.spent.items()),
    ]
    return ", ".join(fact for fact in facts if fact) or UNHARMED


def _read_out(state: Campaign, table: Table, seat: str) -> None:
    """The unharmed share a line, and come first, so that the losses are the latest news."""
    night = state.session
    told = [
        (ship.name, in_words(ship, report_of(night, ship))) for ship in map(state.ships.__getitem__, night.forces[seat])
    ]
    unharmed = listed(name for name, facts in told if facts == UNHARMED)
    lines = [(unharmed, UNHARMED)] * bool(unharmed) + [(name, facts) for name, facts in told if facts != UNHARMED]
    for names, facts in lines:
        table.say("{seat}'s {ship}: {facts}.", seat=seat, ship=names, facts=facts)


def file_reports(state: Campaign, table: Table, seat: str, reports: dict[str, ShipReport], heading: str) -> None:
    night = state.session
    night.reports |= reports
    table.say(heading, seat=seat)
    if table.keeps_log:
        _read_out(state, table, seat)


def report_from_displays(state: Campaign, table: Table) -> None:
    """When a battle at the table ends, those who marked their displays have reported."""
    night = state.session
    if night.on_displays and not night.fight:
        for seat in night.on_displays:
            file_reports(state, table, seat, {}, "{seat}'s displays give their report.")
            night.reporters[seat] = seat
        night.revision += 1
        state.pending = confirmation.awaited(night)


class ReportShips(Order[Campaign]):
    """Ships that are left out are as they were last marked. It can be changed until the reports are confirmed."""

    ships: dict[str, ShipReport] = {}
    player: str | None = None  # whose ships, if the organiser or an ally reports them

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        night, owner = state.session, self.player or seat
        if refusal := why_not_in_battle(state, owner, Phase.REPORTS):
            return refusal
        if seat not in (owner, ORGANISER):
            if seat not in night.sides[night.side_of(owner)]:
                return Refusal(f"Only the organiser or an ally may report for {owner}.", confirmation.RULE)
            if confirmation.reporters(state).get(owner) == owner:
                return Refusal(f"{owner} has reported already.", confirmation.RULE)
        if seat != ORGANISER and night.reporters.get(owner) == ORGANISER:
            return Refusal(f"The organiser has settled {owner}'s report.", confirmation.RULE)
        for ship, report in self.ships.items():
            if ship not in night.forces[owner]:
                return Refusal(f"{quoted(ship)} is not a ship that {owner} had in the battle.", RULE)
            if refusal := why_not_possible(state, state.ships[ship], report):
                return refusal
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        night, owner = state.session, self.player or seat
        reports = {ship: _completed(state, state.ships[ship], report) for ship, report in self.ships.items()}
        if seat != owner:
            table.say("{seat} gives the report of {owner}.", seat=seat, owner=owner)
        file_reports(state, table, owner, reports, "{seat} reports.")
        night.reporters = confirmation.reporters(state) | {owner: seat}
        night.confirmed, night.revision = [], night.revision + 1
        state.pending = confirmation.awaited(night)

    def describe(self, state: Campaign) -> str:
        told = (
            f"{state.ships[ship].name} {in_words(state.ships[ship], report)}" for ship, report in self.ships.items()
        )
        return f"Report: {'; '.join(told) or 'all as marked'}"
