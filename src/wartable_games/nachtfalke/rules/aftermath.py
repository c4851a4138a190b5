"""What follows from a battle: damage, pilots' fates, the node, salvage and retreats."""

from msgspec.structs import replace

from wartable.engine.table import BATTLE, Table
from wartable.engine.words import counted, listed
from wartable_games.nachtfalke.rules import careers
from wartable_games.nachtfalke.rules.battle_state import Battle, Side, UnitReport
from wartable_games.nachtfalke.rules.battles import close_battle
from wartable_games.nachtfalke.rules.briefing import hiding_places
from wartable_games.nachtfalke.rules.control import salvage, take_node, take_prisoner, unseat
from wartable_games.nachtfalke.rules.retreats import order_retreat
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.terms import Damage, Fate, Kind, in_tons, worst
from wartable_games.nachtfalke.rules.units import Unit

UNIT_OUTCOME = "{owner}'s {unit}: {facts}."

FINE = UnitReport()


def reckoned(state: Campaign, unit: Unit, report: UnitReport) -> UnitReport:
    """A report with its consequences drawn: a lost head cripples, and enough wounds kill."""
    if report.headless:
        report = replace(report, damage=worst(report.damage, Damage.CRIPPLED))
    wounds = report.wounds + (unit.pilot.wounds if unit.pilot else 0)
    return replace(report, pilot=Fate.KILLED) if wounds >= state.tables.lethal_wounds else report


def walks_away(state: Campaign, unit: Unit, report: UnitReport) -> bool:
    report = reckoned(state, unit, report)
    return report.pilot is Fate.FINE and not (report.left or report.headless or report.damage is Damage.DESTROYED)


def in_words(state: Campaign, unit: Unit, report: UnitReport) -> str:
    report = reckoned(state, unit, report)
    fate = "ejected and escaped" if report.pilot is Fate.ESCAPED else str(report.pilot)
    if report.pilot is Fate.CAPTURED and report.captor:
        fate += f" by {report.captor}"
    facts = (
        report.damage is not Damage.NONE and report.damage,
        report.headless and "head lost",
        report.ballistic and f"{in_tons(report.ballistic)} ballistic spent",
        report.missile and f"{in_tons(report.missile)} missiles spent",
        report.wounds and counted(report.wounds, "wound"),
        report.stranded and "can't walk off",
        report.left and "left on the field",
        report.pilot is not Fate.FINE and f"pilot {fate}",
    )
    return ", ".join(fact for fact in facts if fact) or "unharmed"


def open_hidden_note(state: Campaign, table: Table, battle: Battle) -> None:
    defender = battle.sides[0].seats[0]
    if note := state.sealed[defender].hidden.get(battle.node):
        for seat in battle.sides[0].seats:
            table.reveal(seat)
        table.say("The sealed note for {node} reads: {note}.", node=battle.node, note=hiding_places(state, note))


def spelt_out(
    state: Campaign, battle: Battle, winner: Side | None, reports: dict[str, UnitReport]
) -> dict[str, UnitReport]:
    """The reports with what depends on who holds the field: each prisoner's captor, and who is left stranded."""
    holders = winner or battle.sides[0]
    holder = _holder(state, battle, holders, reports)

    def spelt(owner: str, report: UnitReport) -> UnitReport:
        if not report.stranded and report.pilot is not Fate.CAPTURED:
            return report
        captor = _captor(state, battle, owner, holder) if report.pilot is Fate.CAPTURED else None
        left = report.left or (report.stranded and owner not in holders.seats)
        return replace(report, left=left, captor=report.captor or captor)

    return {unit: spelt(state.units[unit].owner, reports[unit]) for unit in battle.units if unit in reports}


def _holder(state: Campaign, battle: Battle, holders: Side, reports: dict[str, UnitReport]) -> str:
    """Of the side that holds the field, the node's owner, or else the first with a unit still standing."""
    owner = state.nodes[battle.node].owner
    units = state.fighters_of(battle, holders)
    standing = (unit.owner for unit in units if walks_away(state, unit, reports.get(unit.id, FINE)))
    return owner if owner in holders.seats else next(standing, holders.seats[0])


def conclude(
    state: Campaign,
    table: Table,
    battle: Battle,
    winner: Side | None,
    reports: dict[str, UnitReport],
    kills: dict[str, str] | None = None,
) -> None:
    """End a battle. With no winner it is a draw, and the defender stays. One that wasn't fought has no `kills`."""
    node, holders = state.nodes[battle.node], winner or battle.sides[0]
    units, reports = state.units_in(battle), spelt_out(state, battle, winner, reports)
    survivors = [unit for unit in units if walks_away(state, unit, reports.get(unit.id, FINE))]
    standing = [unit.owner for unit in survivors if unit.owner in holders.seats]
    holder = _holder(state, battle, holders, reports)
    verdict = "The field at {node} is held by {seats}." if winner else "The battle of {node} is a draw."
    table.record(BATTLE, verdict, node=battle.node, seats=listed(holders.seats))
    for seat in winner.seats if winner else ():
        state.players[seat].battles_won += 1

    stayed = [unit for unit in units if unit.owner not in battle.withdrawn]
    if kills is not None and len({unit.owner for unit in stayed}) > 1:
        careers.add_battle(state, table, stayed, reports, kills)
    for unit in units:
        _suffer(state, table, unit, reports.get(unit.id, FINE))

    kept = node.owner is not None and not state.enemies(holder, node.owner)
    if winner and not kept:
        take_node(state, table, battle.node, holder)
    collector = holder if standing and not kept else node.owner
    for unit in units:
        if unit in survivors or unit.id not in state.units:
            continue
        if collector:
            salvage(state, table, unit, collector)
        else:
            unseat(state, unit)

    others = [seat for seat in battle.seats if seat not in holders.seats]
    friends = [seat for seat in others if winner and all(state.allied(seat, other) for other in holders.seats)]
    for seat in others:
        if seat not in friends or state.opposed(friends):
            leaving = [unit.id for unit in survivors if unit.owner == seat]
            order_retreat(state, battle, seat, leaving, holder, seat in battle.withdrawn)
    close_battle(state, battle.node)


def _captor(state: Campaign, battle: Battle, owner: str, holder: str) -> str:
    """Whoever holds the field, or else the first opponent. Allies on separate sides don't attack each other."""
    opponents = [seat for seat in (holder, *battle.seats) if seat not in battle.side_of(owner).seats]
    return next((seat for seat in opponents if state.enemies(owner, seat)), next(iter(opponents), holder))


def _suffer(state: Campaign, table: Table, unit: Unit, report: UnitReport) -> None:
    if table.keeps_log and report != FINE:
        table.say(UNIT_OUTCOME, owner=unit.owner, unit=unit.name, facts=in_words(state, unit, report))
    report = reckoned(state, unit, report)
    unit.damage = worst(unit.damage, report.damage)
    unit.headless = report.headless
    unit.scars = report.scars or unit.scars
    unit.unmarked = Damage.NONE if report.scars else worst(unit.unmarked, report.damage)
    unit.ballistic = round(unit.ballistic + report.ballistic, 6)
    unit.missile = round(unit.missile + report.missile, 6)
    if unit.pilot:
        unit.pilot.wounds += report.wounds
    match report.pilot:
        case Fate.KILLED if unit.pilot:
            careers.end(table, unit.owner, unit.pilot)
            unit.pilot = None
        case Fate.CAPTURED:
            assert report.captor
            take_prisoner(state, table, unit, report.captor)
        case Fate.ESCAPED:
            unseat(state, unit)
    if unit.kind is not Kind.MECH and unit.damage is Damage.DESTROYED:
        unseat(state, unit)
        state.players[unit.owner].units_lost += 1
        del state.units[unit.id]
