"""A player's few good orders at any point of the battle, best first."""

from wartable.bots.bot import Decision, Ideas
from wartable_games.silentdeath.bots.fight import gunnery, moving
from wartable_games.silentdeath.bots.fight.situation import Situation
from wartable_games.silentdeath.rules.fight.setting_up import LineUp
from wartable_games.silentdeath.rules.state import Campaign


def candidates(state: Campaign, seat: str, *, fights_on: bool = False) -> Ideas[Campaign]:
    now = Situation(state, seat, fights_on=fights_on)
    if now.fight.step == "setup":
        yield Decision(LineUp(), "Ships that start abreast can all fire at the same enemy.")
    elif now.fight.step == "movement":
        yield from moving.moves(now, seat)
    else:
        yield from gunnery.volleys(now)
