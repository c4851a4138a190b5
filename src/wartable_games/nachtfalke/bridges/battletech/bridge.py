"""BattleTech, as the campaign's shared orders need it."""

from wartable.engine.orders import Order
from wartable.engine.table import Table
from wartable_games.battletech.rules import RULES
from wartable_games.battletech.rules import state as battletech
from wartable_games.battletech.rules.ending import seats_present
from wartable_games.battletech.rules.turn import AttackOrder
from wartable_games.nachtfalke.bridges.battletech import coming_out, going_in, hideouts
from wartable_games.nachtfalke.bridges.battletech.link import BattleTechLink
from wartable_games.nachtfalke.bridges.bridge import Bridge
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.rules.battle_state import Battle
from wartable_games.nachtfalke.rules.reports import Report


class BattleTechBridge(Bridge[battletech.Battle]):
    rules = RULES
    rule = "nachtfalke.battletech"
    package = "wartable_games.nachtfalke.bridges.battletech"

    def links(self, state: LinkedCampaign) -> dict[str, BattleTechLink]:
        return state.battletech_links

    def begin(self, state: LinkedCampaign, table: Table, battle: Battle, thread: str) -> None:
        link = state.battletech_links[battle.node] = going_in.link(state, battle, thread)
        for unit in link.fight.units.values():
            if unit.hidden:
                table.reveal(unit.seat)
                table.say("{unit} is hidden, where the sealed note says.", unit=unit.name)
        going_in.announce_stand_ins(state, table, battle)
        with hideouts.unsealed(state, battle.node) as fight:
            RULES.advance(fight, table)

    def carry_out(
        self, state: LinkedCampaign, table: Table, node: str, seat: str, order: Order[battletech.Battle]
    ) -> None:
        link = state.battletech_links[node]
        fight = link.fight
        hidden = [unit for unit in fight.units.values() if unit.hidden]
        link.before_any_attack &= not isinstance(order, AttackOrder)
        with hideouts.unsealed(state, node):
            order.carry_out(fight, seat, table)
            if not fight.result:
                RULES.advance(fight, table)
        for unit in (unit for unit in hidden if not unit.hidden):
            if place := state.sealed[unit.seat].hidden.get(node, {}).get(link.units[unit.name]):
                table.reveal(unit.seat)
                table.say("The sealed note puts {unit} at “{place}”.", unit=unit.name, place=place)
        if link.before_any_attack:
            leavers = {unit.seat for unit in fight.units.values() if unit.status == "withdrawn"}
            link.withdrawn = [seat for seat in fight.seats if seat in leavers - set(seats_present(fight))]

    def prompt(self, node: str, fight: battletech.Battle, seat: str) -> str:
        where = f"{node}, turn {fight.turn}" if fight.turn else node
        return f"{where}: {RULES.prompt(fight, seat)}"

    def as_known(self, state: LinkedCampaign, node: str, seat: str) -> battletech.Battle:
        return hideouts.as_known(state, node, seat)

    def report(self, state: LinkedCampaign, node: str) -> Report:
        return coming_out.report_of(state, node)


BATTLETECH = BattleTechBridge()
