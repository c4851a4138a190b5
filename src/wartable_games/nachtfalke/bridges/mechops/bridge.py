"""Mech Operations, as the campaign's shared orders need it."""

from wartable.engine.orders import Order
from wartable.engine.state import ORGANISER
from wartable.engine.table import Table
from wartable_games.mechops.rules import RULES
from wartable_games.mechops.rules.actions import Hold
from wartable_games.mechops.rules.attacks import Attack
from wartable_games.mechops.rules.corrections import CorrectUnit
from wartable_games.mechops.rules.rounds import Concede
from wartable_games.mechops.rules.state import Fight
from wartable_games.nachtfalke.bridges.bridge import Bridge
from wartable_games.nachtfalke.bridges.mechops import coming_out, going_in, hiding
from wartable_games.nachtfalke.bridges.mechops.leaving import note_departures
from wartable_games.nachtfalke.bridges.mechops.link import MechopsLink
from wartable_games.nachtfalke.bridges.mechops.stand_ins import PACKAGE
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.rules.battle_state import Battle
from wartable_games.nachtfalke.rules.reports import Report


class MechopsBridge(Bridge[Fight]):
    rules = RULES
    rule = "nachtfalke.bridge"
    package = PACKAGE
    as_known = staticmethod(hiding.as_known)

    def links(self, state: LinkedCampaign) -> dict[str, MechopsLink]:
        return state.links

    def begin(self, state: LinkedCampaign, table: Table, battle: Battle, thread: str) -> None:
        link = state.links[battle.node] = going_in.link(state, battle, thread)
        hiding.reveal_those_found(state, table, battle.node)
        RULES.advance(link.fight, table)

    def carry_out(self, state: LinkedCampaign, table: Table, node: str, seat: str, order: Order[Fight]) -> None:
        link = state.links[node]
        fight = link.fight
        were_fighting = fight.fighting
        actor = None if seat == ORGANISER else fight.actor
        if isinstance(order, CorrectUnit):
            hiding.reveal(state, table, node, fight.units[order.unit])
        elif actor and actor.hidden and not isinstance(order, Hold | Concede):
            hiding.reveal(state, table, node, actor)
        link.before_any_attack &= not isinstance(order, Attack)
        order.carry_out(fight, seat, table)
        hiding.reveal_those_found(state, table, node)
        if link.geniuses:
            going_in.review_command(state, link)  # before the next round's initiative
        RULES.advance(fight, table)
        note_departures(link, were_fighting, actor)

    def report(self, state: LinkedCampaign, node: str) -> Report:
        return coming_out.report_of(state, node)

    def explain_report(self, state: LinkedCampaign, table: Table, node: str) -> None:
        coming_out.explain_toughness(table, state.links[node])


MECHOPS = MechopsBridge()
