"""What a unit could deal and suffer this turn, as it stands or as it might stand."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from wartable_games.tcs.bots.worth import Prospect, harm_done, prospect
from wartable_games.tcs.rules import shots, tape
from wartable_games.tcs.rules.profiles import Weapon
from wartable_games.tcs.rules.rolls import Aim
from wartable_games.tcs.rules.state import Battle, Phase, Shot, Unit
from wartable_games.tcs.rules.turn import turn_limit

WORTH = attrgetter("worth")
NO_SHOT = Prospect()
WARY, EVEN, BOLD = 1.0, 0.55, 0.25  # a point suffered against a point dealt: ahead; not; not, with time running out
LAST_TURNS = 4
SEEKING, CLOSING = 0.3, 0.25  # an inch toward the enemy: with nothing to shoot at, and when losing the firefight
STRAFES = 0.4  # the chance that an enemy aircraft comes down on a given ground unit
UNMEASURED, UNMEASURED_IN_WOODS = tape.Call(range=2), tape.Call(range=2, woods=True)

Forecast = Sequence[Unit]  # an enemy in each of the places where it may be when the attacks begin


class Exchange(Struct, frozen=True, gc=False):
    attack: Prospect  # the unit's best
    threat: float  # what the enemy's attacks on it would be worth
    worth: float


def _stance(state: Battle, unit: Unit) -> Hashable:
    """All that a move or an action can change, apart from where the unit is."""
    moved = unit.moved and state.has_moved_far(unit)
    tokens = unit.focus, unit.evade, unit.lock, len(unit.effects)
    return unit.name, moved, unit.turret_deployed, unit.hunkered, unit.charged, tokens


class Appraisal:
    """It serves one decision, and remembers what it has measured and weighed for that long.

    With `stakes`, harm to each unit counts for so many times its points.
    """

    def __init__(self, state: Battle, seat: str, stakes: Mapping[str, float] | None = None) -> None:
        self.state, self.seat, self.stakes = state, seat, stakes
        limit, lead = turn_limit(state), state.points_destroyed(seat) - state.points_destroyed(state.opponent(seat))
        self.leads = limit > 0 and lead > 0  # with no turn limit, points win nothing
        self.late = state.turn > (limit or state.tables.turn_limit.ground) - LAST_TURNS
        self.caution = WARY if self.leads else BOLD if self.late else EVEN
        self.yet_to_move = {unit.name for unit in state.units.values() if self._is_yet_to_move(unit)}
        self._measured: dict[Hashable, tape.Call | None] = {}
        self._weighed: dict[Hashable, Prospect] = {}

    @cached_property
    def outgunned(self) -> bool:
        return harm_done(self.state, self.seat) < harm_done(self.state, self.state.opponent(self.seat))

    def pull(self, exchange: Exchange) -> float:
        """What an inch toward the enemy is worth to a ground unit. Whoever leads can wait."""
        if self.leads:
            return 0
        return CLOSING * self.outgunned if exchange.attack.worth else SEEKING

    def exchange(self, unit: Unit, enemies: Sequence[Forecast]) -> Exchange:
        best, threat = NO_SHOT, 0.0
        for places in enemies:
            worth = hit = suffered = 0.0
            likeliest = NO_SHOT
            for enemy in places:
                if (attack := self.attack(unit, enemy)) is not NO_SHOT:
                    worth, hit = worth + attack.worth, hit + attack.hit
                    likeliest = attack if attack.worth > likeliest.worth else likeliest
                suffered += self.threat(enemy, unit)
            if worth / len(places) > best.worth:
                best = Prospect(worth / len(places), hit / len(places), likeliest.target, likeliest.weapon)
            threat += suffered / len(places)
        return Exchange(best, threat, best.worth - self.caution * threat)

    def attack(self, unit: Unit, target: Unit) -> Prospect:
        """With its best weapon."""
        if not shots.can_engage(self.state, unit, target):
            return NO_SHOT
        key = unit.name, unit.base, target.name, target.base
        if key not in self._measured:
            self._measured[key] = self._measure(unit, target)
        facts = self._measured[key]
        return self.weigh(unit, target, facts) if facts else NO_SHOT

    def best_attack(self, unit: Unit, targets: Iterable[Unit]) -> Prospect:
        return max([self.attack(unit, target) for target in targets], key=WORTH, default=NO_SHOT)

    def _is_yet_to_move(self, unit: Unit) -> bool:
        state = self.state
        if state.phase is Phase.PLANNING or (state.phase is Phase.GROUND and unit.is_aerial):
            return True
        moving = state.phase is (Phase.AERIAL if unit.is_aerial else Phase.GROUND)
        return moving and unit.name not in state.done and (unit.name, "action") != (state.acting, state.step)

    def threat(self, enemy: Unit, unit: Unit) -> float:
        if enemy.name in self.yet_to_move and enemy.is_aerial and not unit.is_aerial:
            woods = tape.in_woods(self.state, unit) and not self.state.options.air_ignores_terrain
            return STRAFES * self.weigh(enemy, unit, UNMEASURED_IN_WOODS if woods else UNMEASURED).worth
        return self.attack(enemy, unit).worth

    def _measure(self, unit: Unit, target: Unit) -> tape.Call | None:
        """None if no attack is possible. A ground unit that is yet to move can face any way."""
        state = self.state
        if not state.on_screen:
            return UNMEASURED
        if (unit.is_aerial or unit.name not in self.yet_to_move) and not tape.in_arc(state, unit, target):
            return None
        if tape.reach_needed(state, unit, target) > unit.profile.reach or tape.is_hidden(state, unit, target):
            return None
        return tape.measure(state, unit, target, None)

    def weigh(self, unit: Unit, target: Unit, facts: tape.Call) -> Prospect:
        key = _stance(self.state, unit), _stance(self.state, target), facts
        if not (weighed := self._weighed.get(key)):
            weighed = self._weighed[key] = self._best_weapon(unit, target, facts)
        return weighed

    def _best_weapon(self, unit: Unit, target: Unit, facts: tape.Call) -> Prospect:
        state, best, ranged = self.state, NO_SHOT, None
        for weapon in unit.weapons:
            if (weapon.range < facts.range and not facts.touching) or shots.why_not_with(state, unit, weapon, target):
                continue
            if weapon.range:  # all such are aimed alike
                aim = ranged = ranged or self._aim(unit, weapon, target, facts)
            else:
                aim = self._aim(unit, weapon, target, facts)
            shot = Shot(unit.name, target.name, weapon, aim, shots.base_damage(state, unit, weapon, target))
            if (odds := prospect(state, shot, target, locked=unit.lock == target.name)).worth > best.worth:
                best = odds
        return replace(best, worth=best.worth * self.stakes[target.name]) if self.stakes and best.worth else best

    def _aim(self, unit: Unit, weapon: Weapon, target: Unit, facts: tape.Call) -> Aim:
        aim = shots.aim(self.state, unit, weapon, target, facts, bool(unit.focus))
        return shots.defended(self.state, aim, focus=False, evade=True) if target.evade and weapon.range else aim
