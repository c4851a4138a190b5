"""What the lab measures in a battle."""

from typing import Any

from wartable.bots.bot import RandomBot
from wartable.bots.playbook import BySeat, Playbook, by_seat, over_units
from wartable.engine.orders import Order
from wartable.engine.parsing import parse, plain
from wartable.engine.refusals import Refusal
from wartable.tabletop import companion
from wartable_games.tcs.bots.heuristic import HeuristicBot
from wartable_games.tcs.bots.prices import BattlePrices
from wartable_games.tcs.bots.search import BattleSearch
from wartable_games.tcs.bots.worth import harm_done, points_left
from wartable_games.tcs.rules import setup as setups
from wartable_games.tcs.rules.actions import NoAction
from wartable_games.tcs.rules.activation import Move
from wartable_games.tcs.rules.attacks import Defend, HoldFire, UseLock
from wartable_games.tcs.rules.damage import Devotion
from wartable_games.tcs.rules.deployment import DeployTheRest
from wartable_games.tcs.rules.state import Battle, Unit

TO_HIT, TOKENS, CRITICALS, HABITS, PROFILES_AND_VICTORY = (f"tcs.ruling.{number}" for number in range(17, 22))


def _casualties(unit: Unit) -> int:
    return unit.profile.strength - (0 if unit.has_fallen else unit.strength) if unit.is_infantry else 0


class BattlePlaybook(Playbook[Battle]):
    bots = {"random": RandomBot, "heuristic": HeuristicBot, "search": BattleSearch}
    price_list = BattlePrices
    glossary = {"profile": "", "lowest": "lowest casualty roll", "highest": "highest casualty roll"}
    unattended_options = {"play": "screen"}  # nobody holds the tape measure

    def spelled_out(self, setup: dict[str, Any]) -> dict[str, Any]:
        chosen = setups.spelled_out(parse(setup, setups.BattleSetup, "The setup", "referee.setup"))
        return dict(plain(chosen))

    def why_no_bot(self, view: Battle, seat: str) -> Refusal | None:
        return companion.why_no_bot(view.on_screen)

    def passes(self, view: Battle, seat: str) -> list[Order[Battle]]:
        """A dial has to be set, so that is left to a bot."""
        stays = [Move(name) for name in ([view.acting] if view.acting else [unit.name for unit in view.eligible[:1]])]
        declines = [Defend(), UseLock(spend=False), Devotion(use=False)]
        return [DeployTheRest(), *stays, NoAction(), HoldFire(), *declines]

    def turn(self, state: Battle) -> int:
        return state.turn

    def first_player(self, state: Battle) -> str | None:
        return state.initiative or None

    def standing(self, state: Battle) -> BySeat:
        return {seat: harm_done(state, seat) for seat in state.seats}

    def curves(self, state: Battle) -> dict[str, BySeat]:
        return {
            "Points destroyed": by_seat(state, state.points_destroyed),
            "Strength left, in points": over_units(state, state.units, points_left),
        }

    def figures(self, state: Battle) -> dict[str, BySeat]:
        figures = self.curves(state) | {"Units lost": over_units(state, state.units, lambda unit: unit.has_fallen)}
        if any(unit.is_infantry for unit in state.units.values()):
            figures["Personnel lost"] = over_units(state, state.units, _casualties)
            figures["Squads broken"] = over_units(state, state.units, lambda unit: unit.broken)
        return figures

    def stand_ins(self, state: Battle) -> list[str]:
        machines = not all(unit.is_infantry for unit in state.units.values())
        return [TO_HIT, TOKENS, *[CRITICALS] * machines, HABITS, PROFILES_AND_VICTORY]
