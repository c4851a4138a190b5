"""When a ship should make for its edge, and when its crew should eject."""

from msgspec import Struct

from wartable_games.silentdeath.bots.fight.situation import Situation
from wartable_games.silentdeath.rules.battle import WEAK_DRIVES, first_turn_to_leave
from wartable_games.silentdeath.rules.limits import Operation

BADLY_HURT = 0.4  # of its boxes are left
OUTGUNNED = 0.36  # of the strength on the map is ours
CAN_HOLD = 0.55  # likewise: enough to stay for more, when the best award is ours already


class Exit(Struct, frozen=True):
    in_turns: int  # 0 is this one
    why: str


def _keeps_the_field(now: Situation, ship: str) -> bool:
    """Would prizes go, or allies be stranded, without this ship?"""
    defenders = [friend for friend in now.friends if now.operation_of(friend) is Operation.DEFENSIVE]
    if defenders != [ship] or now.reckoning.control != now.side:
        return False
    return bool(now.prizes) or any(not now.displays[friend].drive for friend in now.friends)


def _why_go_early(now: Situation, ship: str) -> str | None:
    display = now.displays[ship]
    if now.fights_on or not any(now.displays[enemy].working_weapons for enemy in now.enemies):
        return None
    if display.boxes_left <= BADLY_HURT * display.design.boxes:
        return "it is too badly hurt to risk"
    if _keeps_the_field(now, ship):
        return None
    if not display.working_weapons:
        return "it has nothing left to fire"
    if now.share_of_strength < OUTGUNNED:
        return "we are outgunned, and the operation's points are ours anyway"
    inflicted, taken = now.casualties
    if inflicted > taken and now.share_of_strength < CAN_HOLD:
        return "we are ahead on casualties, and could lose that lead"
    return None


def exit_for(now: Situation, ship: str) -> Exit | None:
    first = first_turn_to_leave(now.state, now.operation)
    if not first or first > now.night.turn + now.turns_left:
        return None
    if why := _why_go_early(now, ship):
        return Exit(max(first - now.night.turn, 0), why)
    if now.operation is Operation.OFFENSIVE:
        return Exit(now.turns_left, "an Offensive ship that stays on the map is lost")
    return None


def why_eject(now: Situation, ship: str, boxes_expected: float) -> str | None:
    """Life pods are no use where the enemy will pick them up."""
    display = now.displays[ship]
    if now.reckoning.control == 1 - now.side:
        return None
    is_crippled, is_in_danger = display.drive in WEAK_DRIVES, boxes_expected >= display.boxes_left
    if ship in now.stranded and (not now.turns_left or (is_crippled and not display.working_weapons)):
        return "can't get home, but its life pods can"
    return "is crippled, and unlikely to last the turn" if is_crippled and is_in_danger else None
