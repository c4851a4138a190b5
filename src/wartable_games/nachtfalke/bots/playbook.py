"""How a campaign runs with nobody at the table, and what the lab measures in it."""

from collections.abc import Container

from wartable.bots.bot import RandomBot
from wartable.bots.playbook import BySeat, Playbook, by_seat
from wartable.engine.orders import Order
from wartable.engine.parsing import plain
from wartable_games.battletech.bots import PLAYBOOK as BATTLETECH
from wartable_games.mechops.rules.actions import Hold
from wartable_games.nachtfalke.bots import doctrines
from wartable_games.nachtfalke.bots.combat import objection
from wartable_games.nachtfalke.bots.heuristic import HeuristicBot
from wartable_games.nachtfalke.bots.prices import CampaignPrices
from wartable_games.nachtfalke.bots.search import CampaignSearch
from wartable_games.nachtfalke.bridges.agreeing import bots_agreement
from wartable_games.nachtfalke.bridges.battletech.hideouts import as_known
from wartable_games.nachtfalke.bridges.fighting import RULE, InFight
from wartable_games.nachtfalke.bridges.games import acting
from wartable_games.nachtfalke.bridges.mechops import card_orders
from wartable_games.nachtfalke.bridges.mechops.stand_ins import stand_ins
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.rules import ending
from wartable_games.nachtfalke.rules.battles import waiting_in
from wartable_games.nachtfalke.rules.geography import MAP_RULE, shipped_maps
from wartable_games.nachtfalke.rules.movement import Pass
from wartable_games.nachtfalke.rules.routes import FinishMoving
from wartable_games.nachtfalke.rules.terms import Phase
from wartable_games.nachtfalke.rules.turn import Done

BRIDGE_RULES = (
    RULE,
    "nachtfalke.ruling.30",
    card_orders.CARD_RULE,
    "nachtfalke.ruling.32",
    "nachtfalke.ruling.33",
)
BATTLETECH_RULES = ("nachtfalke.designs", "battletech.mapsheets")


def _holdings(state: LinkedCampaign) -> tuple[BySeat, BySeat]:
    """Each seat's nodes, and its taxes."""
    nodes, taxes = dict.fromkeys(state.seats, 0.0), dict.fromkeys(state.seats, 0.0)
    for node in state.nodes.values():
        if node.owner:
            nodes[node.owner] += 1
            taxes[node.owner] += state.tax(node)
    return nodes, taxes


class CampaignPlaybook(Playbook[LinkedCampaign]):
    bots = {
        "random": RandomBot,
        "rush": doctrines.Rush,
        "turtle": doctrines.Turtle,
        "raider": doctrines.Raider,
        "elite_lance": doctrines.EliteLance,
        "combined_arms": doctrines.CombinedArms,
        "swarm": doctrines.Swarm,
        "heuristic": HeuristicBot,
        "search": CampaignSearch,
    }
    giving_up = BATTLETECH.giving_up | {"flee", "wish_to_stop"}
    price_list = CampaignPrices
    glossary = {
        "tables": "",
        "nodes": "",
        "benefits": "",
        "abilities": "",
        "repairs": "repair of",
        "prices": "price of",
        "is": "(Inner Sphere)",
        "clan": "(Clan)",
        "comstar": "(ComStar)",
        "wob": "(Word of Blake)",
    } | {key: key.upper() for key in ("wp", "hpg", "vtol")}

    def spelled_out(self, setup: dict[str, object]) -> dict[str, object]:
        if not isinstance(own := setup.get("generic_cards", []), list):
            return setup  # for the game to refuse
        named = [card.get("name") for card in own if isinstance(card, dict)]
        shipped = [plain(card) for card in stand_ins().card if card.name not in named]
        return setup | {"generic_cards": [*shipped, *own]}

    def routine(self, view: LinkedCampaign, seat: str) -> Order[LinkedCampaign] | None:
        """Whichever bot plays a seat, it takes neither a report nor a card on trust."""
        for battle in view.battles.values():
            if battle.stage == "fight" and seat in waiting_in(battle):
                order = objection(view, battle) if battle.filing else bots_agreement(view, battle)
                if order:
                    return None if self.delegated(view, seat) else order
        return None

    def delegated(self, view: LinkedCampaign, seat: str) -> bool:
        """Also while real dice are called for in the fight, though none of the seat's units is acting."""
        left = [node for node, battle in view.battles.items() if seat in battle.delegated and battle.stage == "away"]
        if not left:
            return False
        others = [battle for node, battle in view.battles.items() if node not in left and seat in battle.seats]
        if not any(battle.stage == "away" or seat in waiting_in(battle) for battle in others):
            return True
        between_rounds = [node for node, link in view.links.items() if not link.fight.to_act and not link.fight.result]
        return any(node in left for node in (*acting(view, seat), *between_rounds))

    def among_bots(self, view: LinkedCampaign, seat: str, bots: Container[str]) -> bool:
        due = [view.battles[node] for node in acting(view, seat)]
        return any(all(each in bots or each in battle.delegated for each in battle.seats) for battle in due)

    def passes(self, view: LinkedCampaign, seat: str) -> list[Order[LinkedCampaign]]:
        holds = [
            InFight(node, order)
            for node in acting(view, seat)
            for order in ([Hold()] if node in view.links else BATTLETECH.passes(as_known(view, node, seat), seat))
        ]
        return [*holds, Pass(), FinishMoving(), Done()]

    def turn(self, state: LinkedCampaign) -> int:
        return state.turn

    def first_player(self, state: LinkedCampaign) -> str | None:
        """Who has the first choice of base."""
        return state.initiative[0] if state.phase is Phase.BASES and state.initiative else None

    def standing(self, state: LinkedCampaign) -> BySeat:
        """Nodes, with taxes as the tie-break, as at the end."""
        nodes, taxes = _holdings(state)
        return by_seat(state, lambda seat: nodes[seat] + taxes[seat] / 1e6)

    def curves(self, state: LinkedCampaign) -> dict[str, BySeat]:
        nodes, taxes = _holdings(state)
        return {
            "Nodes held": nodes,
            "Treasury": by_seat(state, lambda seat: state.players[seat].treasury),
            "Taxes": taxes,
            "Units fielded": by_seat(state, lambda seat: len(state.force(seat))),
        }

    def figures(self, state: LinkedCampaign) -> dict[str, BySeat]:
        players = state.players
        return {
            "Nodes at the end": by_seat(state, lambda seat: len(state.nodes_of(seat))),
            "WP in treasury and units": by_seat(state, lambda seat: ending.standing(state, seat).worth),
            "Units built": by_seat(state, lambda seat: players[seat].units_built),
            "Units lost": by_seat(state, lambda seat: players[seat].units_lost),
            "Battles won": by_seat(state, lambda seat: players[seat].battles_won),
            "Battles fought": {"": state.fights_begun},
        }

    def stand_ins(self, state: LinkedCampaign) -> list[str]:
        our_map = any(chart.nodes[0] == next(iter(state.nodes.values())).place for chart in shipped_maps().values())
        fought_by = BATTLETECH_RULES if state.options.battles == "battletech" else BRIDGE_RULES
        return [*([MAP_RULE] if our_map else []), *(fought_by if state.fights_begun else ())]
