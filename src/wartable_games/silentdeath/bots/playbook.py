"""How a campaign runs with nobody at the table, and what the lab measures in it."""

from wartable.bots.bot import RandomBot
from wartable.bots.playbook import BySeat, Playbook, by_seat
from wartable.engine.orders import Order
from wartable.engine.parsing import plain
from wartable_games.silentdeath.bots.heuristic import Gunboats, HeuristicBot, Miser, Raider, Swarm
from wartable_games.silentdeath.bots.prices import CampaignPrices
from wartable_games.silentdeath.bots.search import CampaignSearch
from wartable_games.silentdeath.rules import catalogue
from wartable_games.silentdeath.rules.confirmation import ConfirmReports, DisputeReports
from wartable_games.silentdeath.rules.ending import Done
from wartable_games.silentdeath.rules.fight import agreeing
from wartable_games.silentdeath.rules.fight.checks import RULE as FIGHT_RULE
from wartable_games.silentdeath.rules.reckoning import SharePrizes
from wartable_games.silentdeath.rules.sides import Attend
from wartable_games.silentdeath.rules.state import Campaign, Phase

ROUTINE: dict[Phase, Order[Campaign]] = {
    Phase.BATTLE: agreeing.AgreeToFight(),
    Phase.REPORTS: DisputeReports(absent=True),
}


class CampaignPlaybook(Playbook[Campaign]):
    bots = {
        "random": RandomBot,
        "miser": Miser,
        "swarm": Swarm,
        "gunboats": Gunboats,
        "raider": Raider,
        "heuristic": HeuristicBot,
        "search": CampaignSearch,
    }
    giving_up = Playbook.giving_up | {"disengage", "abandon_ship"}
    period = "session"
    price_list = CampaignPrices
    glossary = {"tables": "", "catalogue": "", "ew": "EW crew", "reloads": "reloading"}

    def spelled_out(self, setup: dict[str, object]) -> dict[str, object]:
        ships = setup.get("catalogue", "sample")
        return setup | {"catalogue": plain(catalogue.sample()) if ships == "sample" else ships}

    def routine(self, view: Campaign, seat: str) -> Order[Campaign] | None:
        if view.session.fight:
            return ConfirmReports() if view.phase is Phase.REPORTS else None
        return ROUTINE.get(view.phase)

    def note_bot_seats(self, state: Campaign, seats: list[str]) -> None:
        state.bot_seats = seats

    def delegated(self, view: Campaign, seat: str) -> bool:
        fight = view.session.fight
        if not fight or view.phase not in (Phase.BATTLE, Phase.REPORTS):
            return False
        return seat in fight.delegated or agreeing.is_left_to_bots(view)

    def passes(self, view: Campaign, seat: str) -> list[Order[Campaign]]:
        reports = ConfirmReports() if view.session.fight else DisputeReports(absent=True)
        return [Attend(False), agreeing.EstimateBattle(), reports, SharePrizes(), Done()]

    def turn(self, state: Campaign) -> int:
        return state.number

    def standing(self, state: Campaign) -> BySeat:
        return by_seat(state, lambda seat: 0 if state.players[seat].out else state.fleet_value(seat))

    def curves(self, state: Campaign) -> dict[str, BySeat]:
        return {
            "Fleet TPV": self.standing(state),
            "Treasury": by_seat(state, lambda seat: float(state.players[seat].purse)),
        }

    def figures(self, state: Campaign) -> dict[str, BySeat]:
        players = state.players
        return {
            "Fleet TPV at the end": self.standing(state),
            "TPV lost": by_seat(state, lambda seat: players[seat].tpv_lost),
            "Ships lost": by_seat(state, lambda seat: players[seat].ships_lost),
            "Ships captured": by_seat(state, lambda seat: players[seat].prizes_taken),
            "Eliminated": by_seat(state, lambda seat: players[seat].out),
        }

    def stand_ins(self, state: Campaign) -> list[str]:
        used = {catalogue.RULE: state.catalogue == catalogue.sample().name, FIGHT_RULE: state.estimates > 0}
        return [rule for rule, rests_on_it in used.items() if rests_on_it]
