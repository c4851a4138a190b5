"""The bots for a battle, and what the lab measures in it."""

from wartable.bots.bot import RandomBot
from wartable.bots.playbook import BySeat, Playbook, by_seat, over_units
from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable_games.battletech.bots.heuristic import HeuristicBot
from wartable_games.battletech.bots.search import BattleSearch
from wartable_games.battletech.bots.worth import points_left
from wartable_games.battletech.rules.moving.deployment import DeployRest
from wartable_games.battletech.rules.moving.hiding import Hide
from wartable_games.battletech.rules.state import Battle
from wartable_games.battletech.rules.turn import Pass
from wartable_games.battletech.rules.units.stand_ins import shipped_designs

SHIPPED_DESIGNS = "battletech.ruling.6"


class BattlePlaybook(Playbook[Battle]):
    bots = {"random": RandomBot, "heuristic": HeuristicBot, "search": BattleSearch}
    giving_up = Playbook.giving_up | {"withdraw", "eject"}
    glossary = {"design": ""}
    unattended_options = {"play": "screen"}

    def why_no_bot(self, view: Battle, seat: str) -> Refusal | None:
        return Refusal("A bot can't see a real table.", "referee.bots") if view.options.play == "companion" else None

    def passes(self, view: Battle, seat: str) -> list[Order[Battle]]:
        return [DeployRest(), Hide(), Pass()]

    def turn(self, state: Battle) -> int:
        return state.turn

    def first_player(self, state: Battle) -> str | None:
        return state.forces[state.order[0]].seats[0] if state.order else None

    def standing(self, state: Battle) -> BySeat:
        """The armor and structure that a seat's side has in the fight."""
        return by_seat(state, lambda seat: float(sum(map(points_left, state.rosters[seat].units))))

    def curves(self, state: Battle) -> dict[str, BySeat]:
        return {
            "Armor and structure": over_units(state, state.units, points_left),
            "Heat": over_units(state, state.units, lambda unit: unit.heat * (unit.status == "fighting")),
        }

    def figures(self, state: Battle) -> dict[str, BySeat]:
        return {
            "Units lost": over_units(state, state.units, lambda unit: unit.status in ("destroyed", "abandoned")),
            "Units withdrawn": over_units(state, state.units, lambda unit: unit.status == "withdrawn"),
            "Pilots killed": over_units(state, state.units, lambda unit: unit.pilot.fate == "killed"),
            "Pilots captured": over_units(state, state.units, lambda unit: unit.pilot.fate == "captured"),
            "Armor and structure left": over_units(state, state.units, points_left),
        }

    def stand_ins(self, state: Battle) -> list[str]:
        shipped = any(unit.design.name in shipped_designs() for unit in state.units.values())
        return [SHIPPED_DESIGNS] * shipped
