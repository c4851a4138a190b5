"""An attack, up to the moment that it hits: the attacker's focus, the defender's tokens, the roll and the lock."""

from collections.abc import Iterator

from wartable.engine import attacks as records
from wartable.engine.dice import TWO_D6
from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Modifier, Sum, Table
from wartable.engine.words import listed, quoted
from wartable.tabletop.companion import why_no_call
from wartable_games.tcs.rules import damage, shots, tape
from wartable_games.tcs.rules.checks import why_no_enemy, why_not_in, why_not_next
from wartable_games.tcs.rules.profiles import Weapon
from wartable_games.tcs.rules.state import Battle, Phase, Shot, Unit

ATTACK_PHASES = (Phase.AERIAL_ATTACKS, Phase.GROUND_ATTACKS)
TOKEN_RULE = "tcs.ruling.18"


class Attack(Order[Battle]):
    unit: str
    target: str
    weapon: str | None = None  # by default, the primary
    focus: bool = False
    call: tape.Call | None = None

    def _weapon(self, unit: Unit) -> Weapon | None:
        for weapon in unit.weapons:
            if self.weapon in (None, weapon.name):
                return weapon
        return None

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if refusal := (
            why_not_next(state, seat, self.unit, *ATTACK_PHASES) or why_no_call(state.on_screen, tape.RULE, self.call)
        ):
            return refusal
        unit = state.units[self.unit]
        if not (weapon := self._weapon(unit)):
            return Refusal(
                f"{unit} {unit:has} {listed(w.name for w in unit.weapons)}, but no {quoted(self.weapon)}.", shots.RULE
            )
        if self.focus and not (unit.focus and weapon.range):
            return Refusal(f"{unit} {unit:has} no focus token to spend on that.", TOKEN_RULE)
        if refusal := why_no_enemy(state, unit, self.target):
            return refusal
        return shots.why_cant_attack(state, unit, weapon, state.units[self.target], self.call)

    def shot(self, state: Battle) -> Shot:
        unit, target = state.units[self.unit], state.units[self.target]
        weapon = self._weapon(unit)
        assert weapon
        facts = tape.measure(state, shots.as_it_was(state, unit), target, self.call)
        aimed = shots.aim(state, unit, weapon, target, facts, self.focus)
        points = shots.base_damage(state, unit, weapon, target)
        return Shot(unit.name, target.name, weapon, aimed, points)

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        unit, target = state.units[self.unit], state.units[self.target]
        shot = state.shot = self.shot(state)
        unit.focus -= self.focus
        if shot.weapon.uses is not None:
            unit.used[shot.weapon.name] = unit.used.get(shot.weapon.name, 0) + 1
        state.finish(unit)
        table.say(
            "{unit} {unit:attacks} {target} with {unit:its} {weapon}.",
            unit=unit,
            target=target.name,
            weapon=shot.weapon.name,
        )
        if not (shot.weapon.range and (target.focus or target.evade)):
            _roll(state, table, shot)

    def describe(self, state: Battle) -> str:
        how = f" with the {self.weapon}" * bool(self.weapon) + (f" at Range {self.call.range}" if self.call else "")
        return f"{self.unit}: attack {self.target}{how}{', spending focus' * self.focus}"


def possible_attacks(state: Battle, unit: Unit) -> Iterator[Attack]:
    """Beside real miniatures, each at its weapon's furthest range."""
    then = shots.as_it_was(state, unit)
    for target, needed in _in_reach(state, unit):
        seen = tape.sees(state, then, target)
        for weapon in unit.weapons if seen or not needed else ():
            fits = weapon.range >= needed and (seen or not weapon.range)
            if fits and not shots.why_not_with(state, unit, weapon, target):
                yield _ready(state, unit, weapon, target)


def attacks_in_reach(state: Battle, unit: Unit) -> list[Attack]:
    """Every legal attack, among others that only a closer look rules out."""
    weapons, targets = unit.weapons, _in_reach(state, unit)
    return [_ready(state, unit, each, target) for target, needed in targets for each in weapons if each.range >= needed]


def _in_reach(state: Battle, unit: Unit) -> Iterator[tuple[Unit, int]]:
    """Each enemy, with the range that a weapon needs."""
    then, flies, reach = shots.as_it_was(state, unit), unit.is_aerial, unit.profile.reach
    for target in state.units.values():
        if target.seat == unit.seat or target.status != "active" or not shots.can_engage(state, unit, target):
            continue
        if flies and not tape.in_arc(state, then, target):
            continue
        if (needed := tape.reach_needed(state, then, target)) <= reach:
            yield target, needed


def _ready(state: Battle, unit: Unit, weapon: Weapon, target: Unit) -> Attack:
    call = None if state.on_screen else tape.Call(weapon.range or 1, touching=not weapon.range)
    return Attack(unit.name, target.name, weapon.name, call=call)


def _roll(state: Battle, table: Table, shot: Shot, *, is_reroll: bool = False) -> None:
    unit = state.units[shot.attacker]
    shot.dice = table.roll(TWO_D6, unit.seat, f"{unit}{unit:'s} attack on {shot.target}")
    if table.keeps_log:
        _record(state, table, shot, is_reroll)
    if unit.lock == shot.target and shot.weapon.range:
        shot.awaits = "lock"
    else:
        damage.resolve(state, table, shot)


def _record(state: Battle, table: Table, shot: Shot, is_reroll: bool) -> None:
    attacker, target, hit = state.units[shot.attacker], state.units[shot.target], shot.aim.hits(shot.dice)
    record = records.Attack(
        attacker=records.Combatant(attacker.seat, attacker.name, attacker.name),
        target=records.Combatant(target.seat, target.name, target.name),
        weapon=shot.weapon.name,
        rolls=table.rolls[-1:],
        needed=f"{max(shot.aim.needs, TWO_D6.totals[0])}+",
        chance=str(TWO_D6.chance(shot.aim.hits)),
        success=hit,
        outcome=f"{shot.damage} damage" if hit else "",
        is_reroll=is_reroll,
    )
    table.attack(
        record,
        "{rolled} against {agility}: {verdict}.",
        rolled=Sum((Modifier("Dice", shot.dice), *shot.aim.accuracy)),
        agility=Sum(shot.aim.agility),
        verdict="a hit" if hit else "a miss",
    )


class Defend(Order[Battle]):
    focus: bool = False
    evade: bool = False

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if refusal := damage.why_not_asked(state, seat, "defence"):
            return refusal
        target = state.units[damage.under_way(state).target]
        if self.focus > target.focus or self.evade > target.evade:
            return Refusal(f"{target} {target:has} no such token.", TOKEN_RULE)
        return None

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        shot = damage.under_way(state)
        target = state.units[shot.target]
        target.focus, target.evade = target.focus - self.focus, target.evade - self.evade
        shot.aim = shots.defended(state, shot.aim, self.focus, self.evade)
        _roll(state, table, shot)

    def describe(self, state: Battle) -> str:
        return f"Spend {listed(['focus'] * self.focus + ['evade'] * self.evade) or 'no token'}"


class UseLock(Order[Battle]):
    spend: bool

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        return damage.why_not_asked(state, seat, "lock")

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        shot = damage.under_way(state)
        if self.spend:
            state.units[shot.attacker].lock = None
            table.say("{unit} {unit:spends} {unit:its} Target Lock.", unit=state.units[shot.attacker])
            _roll(state, table, shot, is_reroll=True)
        else:
            damage.resolve(state, table, shot)

    def describe(self, state: Battle) -> str:
        return "Spend the lock, and roll again" if self.spend else "Keep the roll"


class HoldFire(Order[Battle]):
    """For one unit or, with none named, for all that could attack now."""

    unit: str | None = None

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if refusal := why_not_in(state, *ATTACK_PHASES):
            return refusal
        return why_not_next(state, seat, state.eligible[0].name if self.unit is None else self.unit, *ATTACK_PHASES)

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        units = [unit for unit in state.eligible if self.unit in (None, unit.name)]
        for unit in units:
            state.finish(unit)
        table.say("No attack from {units}.", units=listed(unit.name for unit in units))

    def describe(self, state: Battle) -> str:
        return f"Hold fire with {self.unit}" if self.unit else "Hold fire with the rest"
