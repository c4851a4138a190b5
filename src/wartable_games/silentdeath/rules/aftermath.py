"""Carrying the reckoning out: crews, life pods, prizes, the free repairs and the points."""

from wartable.engine.campaigns import change_hands
from wartable.engine.table import Table
from wartable.engine.words import counted
from wartable_games.silentdeath.rules.battle import WEAK_DRIVES, report_of
from wartable_games.silentdeath.rules.points import awards_of
from wartable_games.silentdeath.rules.purse import book
from wartable_games.silentdeath.rules.reckoning import agreed_captor, fate_of
from wartable_games.silentdeath.rules.sorties import record_sorties
from wartable_games.silentdeath.rules.state import Campaign, Reckoning, Ship

PODS = {
    "rescued": "{seat} recovers the life pod of {crew}, as the enemy doesn't control the field.",
    "captured": "{seat}'s {crew} is captured in a life pod, as the enemy controls the field.",
}


def settle(state: Campaign, table: Table) -> None:
    night, reckoning = state.session, state.session.reckoning
    assert reckoning
    if table.keeps_log:
        record_sorties(state, table, reckoning)
    for ship in map(state.ships.__getitem__, night.values):
        count_heads(state, table, reckoning, ship)
        if ship.id in reckoning.lost:
            state.players[ship.owner].ships_lost += 1
            state.players[ship.owner].tpv_lost += night.values[ship.id]
        captor = agreed_captor(night, ship.id) if ship.id in reckoning.prizes else None
        if captor:
            reckoning.tell(table, "{captor} captures {seat}'s {ship}.", captor=captor, seat=ship.owner, ship=ship.name)
            change_hands(ship, captor, state.ships_of(captor))
            state.players[captor].prizes_taken += 1
        elif ship.id in reckoning.prizes:
            reckoning.tell(
                table, "No captor is agreed for {seat}'s {ship}, so it is destroyed.", seat=ship.owner, ship=ship.name
            )
        if captor or ship.id not in reckoning.lost:
            _bring_home(state, table, ship)
        else:
            del state.ships[ship.id]
    pay(state, table, reckoning)


def count_heads(state: Campaign, table: Table, reckoning: Reckoning, ship: Ship) -> None:
    """A recovered pod goes back to its ship, if that is left."""
    lost = ship.id in reckoning.lost
    for post, member in enumerate(ship.crew):
        assert member
        outcome = fate_of(state.session, ship, member)
        if outcome in PODS:
            reckoning.tell(table, PODS[outcome], seat=ship.owner, crew=member.name)
        member.may_roll = outcome in ("home", "rescued")
        if lost and member.may_roll:
            state.players[ship.owner].spares.append(member)
        if lost or not member.may_roll:
            ship.crew[post] = None


def _bring_home(state: Campaign, table: Table, ship: Ship) -> None:
    design, report = state.design(ship), report_of(state.session, ship)
    ship.fought = True
    for name, count in report.spent.items():
        ship.ammunition[name] -= count
    if report.technicians_lost or report.relief_pilot:
        template = "The EW and engineering crew of {seat}'s {ship} are replaced free, and back at their posts."
        table.say(template, seat=ship.owner, ship=ship.name)
    damage = min(ship.damage + report.damage + report.patched, design.boxes - ship.hulk)  # a hulk keeps its last box
    free = 0 if ship.hulk else min(damage, state.tables.repairs.boxes_per_damage_control * design.damage_control)
    ship.damage = damage - free
    if table.keeps_log and (damage or report.drive in WEAK_DRIVES):
        template = "{seat}'s {ship} has its criticals and {free} repaired free; {left} damage remains."
        table.say(template, seat=ship.owner, ship=ship.name, free=counted(free, "box", "boxes"), left=ship.damage)


def pay(state: Campaign, table: Table, reckoning: Reckoning) -> None:
    for seat in state.session.players:
        reckoning.awards[seat] = awards_of(state, seat, reckoning.lost, reckoning.casualties)
        for award in reckoning.awards[seat]:
            if award.value:
                book(state, table, seat, award.value, "{seat} earns points for {reason}", reason=award.label)
