"""What each weapon fires at, by the exact odds of the whole volley."""

from functools import lru_cache

from wartable.bots.bot import Decision, Ideas
from wartable_games.silentdeath.bots.fight.situation import Situation
from wartable_games.silentdeath.rules.ammunition import Load
from wartable_games.silentdeath.rules.display import Display
from wartable_games.silentdeath.rules.fight.firing import Fire, shot_at, targets
from wartable_games.silentdeath.rules.fight.shots import Attack, chance_to_hit, odds
from wartable_games.silentdeath.rules.state import Campaign
from wartable_games.silentdeath.rules.tables import Reloads
from wartable_games.silentdeath.rules.weapons import Weapon

Damage = dict[int, float]  # boxes, and their chance

UNHARMED: Damage = {0: 1.0}
SHORT_OF_A_KILL = 0.6  # what damage counts for while others can still finish the ship off
AT_THE_END = 0.25  # and in the last turn
WORTH_A_SCARCE_ROUND = 0.25  # the chance to hit, with ammunition that won't last the battle


@lru_cache(maxsize=2048)
def _chances(attack: Attack) -> tuple[tuple[int, float], ...]:
    return tuple((boxes or 0, float(chance)) for boxes, chance in odds(attack).items())


def _with_shot(damage: Damage, attack: Attack, boxes_left: int) -> Damage:
    after: Damage = {}
    for more, other in _chances(attack):
        for boxes, chance in damage.items():
            total = min(boxes + more, boxes_left)
            after[total] = after.get(total, 0) + chance * other
    return after


def _mean(damage: Damage) -> float:
    return sum(boxes * chance for boxes, chance in damage.items())


def _worth(now: Situation, target: str, damage: Damage) -> float:
    """In TPV. What damage control will patch is worth less."""
    display = now.displays[target]
    patched = display.design.damage_control / 2 if display.pilot else 0
    hurt = (SHORT_OF_A_KILL if now.turns_left else AT_THE_END) / display.boxes_left
    return now.stake(target) * sum(
        chance * (1 if boxes == display.boxes_left else hurt * max(boxes - patched, boxes / 2))
        for boxes, chance in damage.items()
    )


@lru_cache(maxsize=1024)
def _price(reloads: Reloads, weapon: Weapon) -> float:
    """Of reloading one shot."""
    return float(Load(weapon.uses, weapon.salvo, weapon.size).price(reloads)) if weapon.uses else 0


def _is_better_kept(now: Situation, own: Display, weapon: Weapon, attack: Attack) -> bool:
    """A ship that may not live to get a better shot takes this one."""
    if not weapon.magazine or 2 * own.boxes_left < own.design.boxes:
        return False
    is_scarce = own.rounds(weapon.magazine) < weapon.salvo * now.turns_left
    return is_scarce and chance_to_hit(attack) < WORTH_A_SCARCE_ROUND


def _aim(now: Situation, ship: str) -> tuple[Fire, dict[str, Damage]]:
    """Each weapon in turn goes where it adds most, if that is more than its ammunition costs."""
    own, in_reach = now.displays[ship], targets(now.state, ship)
    aimed: dict[str, str] = {}
    damage: dict[str, Damage] = {}
    for weapon in own.design.armament:
        best, choice = _price(now.state.tables.reloads, weapon), None
        for target in [target for target, weapons in in_reach.items() if weapon in weapons]:
            attack, before = shot_at(now.state, ship, weapon, target).attack, damage.get(target, UNHARMED)
            after = _with_shot(before, attack, now.displays[target].boxes_left)
            gain = _worth(now, target, after) - _worth(now, target, before)
            if gain > best and not _is_better_kept(now, own, weapon, attack):
                best, choice = gain, (target, after)
        if choice:
            aimed[weapon.name], damage[choice[0]] = choice[0], choice[1]
    return Fire(ship, aimed), damage


def _reason(now: Situation, ship: str, damage: dict[str, Damage]) -> str:
    if not damage:
        if prizes := [target for target in targets(now.state, ship) if target in now.prizes]:
            return f"{now.state.ships[prizes[0]].name} is adrift, and will be our prize if we leave it whole."
        return "No shot from here is likely enough to hit to be worth its ammunition."
    target = now.displays[max(damage, key=lambda target: _worth(now, target, damage[target]))]
    expected, kill = _mean(damage[target.ship.id]), damage[target.ship.id].get(target.boxes_left, 0)
    finish = f", with a chance of {kill:.0%} to destroy it" if kill >= 0.01 else ""
    return (
        f"That does {expected:.1f} damage on average to {target.ship.name}, which has {target.boxes_left} left{finish}."
    )


def volleys(now: Situation) -> Ideas[Campaign]:
    ship = now.fight.to_fire[0]
    order, damage = _aim(now, ship)
    yield Decision(order, _reason(now, ship, damage))
