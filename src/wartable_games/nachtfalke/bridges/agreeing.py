"""The orders that begin a linked fight."""

from typing import Any, ClassVar

from msgspec import Struct

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import listed
from wartable_games.nachtfalke.bridges.battletech.bridge import BATTLETECH
from wartable_games.nachtfalke.bridges.bridge import Bridge
from wartable_games.nachtfalke.bridges.fighting import file_report
from wartable_games.nachtfalke.bridges.games import BRIDGES, bridge_at
from wartable_games.nachtfalke.bridges.mechops.bridge import MECHOPS
from wartable_games.nachtfalke.bridges.mechops.going_in import announce_standard_cards
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.rules.battle_state import Battle
from wartable_games.nachtfalke.rules.battles import why_not_at

RESOLVE_RULE = "nachtfalke.resolve_now"


class Game(Struct, frozen=True):
    """What a battle can be fought as."""

    bridge: Bridge[Any]
    on_screen: bool = False  # of BattleTech

    @property
    def suits_bots(self) -> bool:
        return self.on_screen or self.bridge is MECHOPS

    @property
    def title(self) -> str:
        where = "" if self.bridge is MECHOPS else " on screen" if self.on_screen else " at the table"
        return self.bridge.rules.title + where


AS_MECHOPS, AT_THE_TABLE, ON_SCREEN = Game(MECHOPS), Game(BATTLETECH), Game(BATTLETECH, on_screen=True)


def on_offer(battle: Battle) -> Game:
    return Game(BRIDGES[battle.game], battle.on_screen)


def game_for_bots(state: LinkedCampaign, battle: Battle) -> Game:
    """The one that somebody has agreed to, if a bot can play it. Otherwise the campaign's."""
    if battle.agreed and on_offer(battle).suits_bots:
        return on_offer(battle)
    return ON_SCREEN if state.options.battles == "battletech" else AS_MECHOPS


def _offer(table: Table, battle: Battle, seat: str, game: Game) -> bool:
    """Add the seat to those who agree, unless it is among them. One game is on offer at a time."""
    if battle.filing:
        battle.filing = None
        table.say("{seat} takes back the report of {node}.", seat=seat, node=battle.node)
    if on_offer(battle) != game:
        if others := [other for other in battle.agreed if other != seat]:
            lapsed = on_offer(battle).title
            table.say("That replaces the offer of {game} from {others}.", game=lapsed, others=listed(others))
        battle.game, battle.on_screen = game.bridge.rules.id, game.on_screen
        battle.agreed, battle.delegated = [], []
    if seat in battle.agreed:
        return False
    battle.agreed.append(seat)
    battle.standard_cards = [other for other in battle.standard_cards if other != seat]
    return True


def _begin_if_all_agree(state: LinkedCampaign, table: Table, battle: Battle) -> None:
    if set(battle.seats) <= set(battle.agreed):
        battle.stage, bridge = "away", BRIDGES[battle.game]
        state.fights_begun += 1
        thread = f"Fight {state.fights_begun}: {battle.node}, turn {state.turn}"
        with table.in_thread(thread):
            bridge.begin(state, table, battle, thread)
        if bridge.links(state)[battle.node].fight.result:
            file_report(state, table, bridge, battle.node)


def _retract(battle: Battle, seat: str) -> None:
    """Once the fight has begun, only the bot can be sent away."""
    if seat in battle.delegated:
        battle.delegated.remove(seat)
    if battle.stage != "away":
        battle.agreed.remove(seat)


def _may_take_back_report(state: LinkedCampaign, battle: Battle, seat: str) -> bool:
    """A disputed report from the table can give way to a fight. A fight can't be fought twice."""
    filing = battle.filing
    return bool(filing and filing.disputed_by and filing.by == seat and not bridge_at(state, battle.node))


class Agreement(Order[LinkedCampaign]):
    bridge: ClassVar[Bridge[Any]]
    node: str
    agree: bool = True

    @property
    def game(self) -> Game:
        return Game(self.bridge)

    def why_not(self, state: LinkedCampaign, seat: str) -> Refusal | None:
        if refusal := why_not_at(state, seat, self.node, "fight"):
            return refusal
        battle = state.battles[self.node]
        if self.agree and _may_take_back_report(state, battle, seat):
            return None
        if battle.filing:
            return Refusal("The battle has been fought and reported.", self.bridge.rule)
        has_agreed = seat in battle.agreed and battle.game == self.bridge.rules.id
        has_agreed &= on_offer(battle) == self.game or not self.agree
        return Refusal("You have said so already.", self.bridge.rule) if self.agree == has_agreed else None

    def carry_out(self, state: LinkedCampaign, seat: str, table: Table) -> None:
        battle = state.battles[self.node]
        how = f"as {self.game.title}" if self.agree else "on the table after all"
        table.say("{seat} would fight for {node} {how}.", seat=seat, node=self.node, how=how)
        if not self.agree:
            _retract(battle, seat)
        elif _offer(table, battle, seat, self.game):
            self.set_terms(state, table, battle, seat)
            _begin_if_all_agree(state, table, battle)

    def set_terms(self, state: LinkedCampaign, table: Table, battle: Battle, seat: str) -> None:
        """Note whatever else the seat asks for."""

    def describe(self, state: LinkedCampaign) -> str:
        return f"Fight for {self.node} {f'as {self.game.title}' if self.agree else 'on the table'}"


class AgreeToMechops(Agreement):
    """With `standard_cards`, every unit fights with the organiser's card, its design's or the generic one."""

    bridge = MECHOPS
    standard_cards: bool = False

    def set_terms(self, state: LinkedCampaign, table: Table, battle: Battle, seat: str) -> None:
        if self.standard_cards:
            battle.standard_cards.append(seat)
            announce_standard_cards(state, table, battle)


class AgreeToBattletech(Agreement):
    """With `credible_designs`, a unit whose design can't have been built fights as a stand-in."""

    bridge = BATTLETECH
    on_screen: bool = False
    credible_designs: bool = False

    @property
    def game(self) -> Game:
        return Game(self.bridge, self.on_screen)

    def set_terms(self, state: LinkedCampaign, table: Table, battle: Battle, seat: str) -> None:
        if self.credible_designs:
            battle.standard_cards.append(seat)


def bots_agreement(state: LinkedCampaign, battle: Battle) -> Agreement:
    """A bot takes neither a card nor a design on trust."""
    if game_for_bots(state, battle) == ON_SCREEN:
        return AgreeToBattletech(battle.node, on_screen=True, credible_designs=True)
    return AgreeToMechops(battle.node, standard_cards=True)


class ResolveNow(Order[LinkedCampaign]):
    """Agree to a fight on the phones, and leave one's own units to a bot, also in the middle of it."""

    node: str
    agree: bool = True

    def why_not(self, state: LinkedCampaign, seat: str) -> Refusal | None:
        battle = state.battles.get(self.node)
        if refusal := why_not_at(state, seat, self.node, "away" if battle and battle.stage == "away" else "fight"):
            return refusal
        assert battle
        if battle.stage == "away" and not on_offer(battle).suits_bots:
            return Refusal("No bot can take over a fight at a real table.", RESOLVE_RULE)
        if self.agree and seat not in battle.delegated and _may_take_back_report(state, battle, seat):
            return None
        if battle.filing:
            return Refusal("The battle has been fought and reported.", RESOLVE_RULE)
        if self.agree == (seat in battle.delegated):
            return Refusal("You have asked already." if self.agree else "You haven't asked for that.", RESOLVE_RULE)
        return None

    def carry_out(self, state: LinkedCampaign, seat: str, table: Table) -> None:
        battle = state.battles[self.node]
        if self.agree:
            table.say("{seat} leaves the fight for {node} to a bot.", seat=seat, node=self.node)
            is_new = _offer(table, battle, seat, game_for_bots(state, battle))
            battle.delegated.append(seat)
            if is_new:
                _begin_if_all_agree(state, table, battle)
        else:
            table.say("{seat} takes the fight for {node} back from the bot.", seat=seat, node=self.node)
            _retract(battle, seat)

    def describe(self, state: LinkedCampaign) -> str:
        return f"Resolve {self.node} now" if self.agree else f"Fight for {self.node} myself"
