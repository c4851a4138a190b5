"""A seat's place at a fight of Mech Operations."""

from wartable.web.fight_viewer import BaseFightViewer
from wartable_games.mechops.rules import RULES
from wartable_games.mechops.rules.state import Fight


class FightViewer(BaseFightViewer[Fight]):
    rules = RULES
