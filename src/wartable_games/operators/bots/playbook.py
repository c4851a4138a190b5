"""What the lab measures in a game of Operators."""

from typing import Any

from wartable.bots.bot import RandomBot
from wartable.bots.playbook import BySeat, Playbook, by_seat
from wartable.engine.orders import Order
from wartable.engine.parsing import parse, plain
from wartable.engine.refusals import Refusal
from wartable.tabletop import companion
from wartable_games.operators.bots.heuristic import HeuristicBot
from wartable_games.operators.bots.prices import MissionPrices
from wartable_games.operators.bots.search import MissionSearch
from wartable_games.operators.rules.activation import HoldTheRest
from wartable_games.operators.rules.deployment import DeployTheRest
from wartable_games.operators.rules.forces import samples
from wartable_games.operators.rules.setup import MissionSetup
from wartable_games.operators.rules.state import Mission, Scenario


class MissionPlaybook(Playbook[Mission]):
    bots = {"random": RandomBot, "heuristic": HeuristicBot, "search": MissionSearch}
    price_list = MissionPrices
    glossary = {"force": "", "numbers": "", "pv": "PV", "mp": "MP"}
    unattended_options = {"combat": "quick", "play": "screen"}  # nobody holds the book or the tape measure

    def spelled_out(self, setup: dict[str, Any]) -> dict[str, Any]:
        chosen = parse(setup, MissionSetup, "The setup", "referee.setup")
        for side in chosen.sides:
            side.force = samples().get(side.force, side.force) if isinstance(side.force, str) else side.force
        return dict(plain(chosen))

    def why_no_bot(self, view: Mission, seat: str) -> Refusal | None:
        armed = any(model.profile.weapons for model in view.models.values() if model.seat == seat)
        unarmed = Refusal(f"A bot attacks by quick combat, and {seat}'s force has no weapons for it.", "referee.bots")
        return companion.why_no_bot(view.on_screen) or (None if armed else unarmed)

    def mark_bots_order(self, state: Mission, under_way: bool) -> None:
        state.by_bot = under_way

    def note_bot_seats(self, state: Mission, seats: list[str]) -> None:
        state.bot_seats = seats

    def passes(self, view: Mission, seat: str) -> list[Order[Mission]]:
        return [DeployTheRest(), HoldTheRest()]

    def turn(self, state: Mission) -> int:
        return state.turn

    def first_player(self, state: Mission) -> str | None:
        return state.initiative or None

    def standing(self, state: Mission) -> BySeat:
        return by_seat(state, state.pv_destroyed)

    def curves(self, state: Mission) -> dict[str, BySeat]:
        return {"PV destroyed": self.standing(state)}

    def figures(self, state: Mission) -> dict[str, BySeat]:
        fallen = [model.seat for model in state.models.values() if model.status == "destroyed"]
        whole: dict[str, float] = {"Major Victories": state.victory == "major"}
        if state.prisoners:
            whole |= {"Prisoners": len(state.prisoners), "Prisoners rescued": state.rescued, "Releases": state.released}
        if state.hostage:
            whole["Hostages killed"] = state.models[state.hostage].status == "destroyed"
        of_the_game = {title: {"": amount} for title, amount in whole.items()}
        return self.curves(state) | {"Models lost": by_seat(state, fallen.count)} | of_the_game

    def stand_ins(self, state: Mission) -> list[str]:
        used = {
            "operators.ruling.4": True,
            "operators.ruling.9": state.scenario is Scenario.RANSOM,
            "operators.ruling.14": True,
            "operators.ruling.15": True,
            "operators.ruling.16": any(team.name in samples() for team in state.teams.values()),
        }
        return [rule for rule, applies in used.items() if applies]
