"""Looking ahead in a campaign's fights, with the battle games' own searches."""

from collections.abc import Iterable
from itertools import islice
from random import Random
from typing import Any

from msgspec.structs import replace

from wartable.bots.bot import Bot, Choices
from wartable.bots.search import Candidate
from wartable_games.battletech.bots import PLAYBOOK as BATTLETECH
from wartable_games.mechops.bots.search import FightSearch
from wartable_games.mechops.rules.state import Fight
from wartable_games.nachtfalke.bots.front import Front
from wartable_games.nachtfalke.bots.strength import chance_to_win

CANDIDATES = 3
IN_THE_BALANCE = 0.3  # how far from even the odds may be
CROWD = 8  # units, with more than which too few trials fit the budget


class LinkedFightSearch(FightSearch):
    """With a smaller budget, since a campaign has many fights."""

    budget = 1500

    def candidates(self, view: Fight, choices: Choices[Fight]) -> Iterable[Candidate[Fight]]:
        return islice(super().candidates(view, choices), CANDIDATES)

    def guess(self, view: Fight, seat: str, chance: Random) -> Fight:
        """Hidden units come out: one's own where they are, and an enemy's in any zone where we have no unit."""
        side = view.side_of(seat)
        empty = [zone for zone in view.zones if all(unit.zone != zone for unit in view.fighting if unit.side == side)]
        found = {
            unit.name: replace(
                unit, hidden=False, zone=unit.zone if unit.side == side else chance.choice(empty or [unit.zone])
            )
            for unit in view.fighting
            if unit.hidden
        }
        return replace(view, units=view.units | found)


def searching_bot(front: Front, node: str) -> type[Bot[Any]] | None:
    """For a fight that is close, and that may decide the campaign. One that a player has left to a bot stays quick."""
    state, battle = front.state, front.state.battles[node]
    is_decisive = front.stakes(node).is_last_base or not front.turns_left
    is_close = abs(chance_to_win(front.ours[node], front.theirs[node]) - 0.5) < IN_THE_BALANCE
    if front.seat in battle.delegated or not (is_decisive and is_close) or len(battle.units) > CROWD:
        return None
    return LinkedFightSearch if node in state.links else BATTLETECH.bots.get("search")
