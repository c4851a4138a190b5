"""The orders of the physical attack phase. An attack's `preview` gives its number, chance and damage."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Modifier, Table
from wartable.engine.words import spaced
from wartable_games.battletech.rules import tape, turn
from wartable_games.battletech.rules.melee import blows, impacts
from wartable_games.battletech.rules.melee.reach import RULE, Reach
from wartable_games.battletech.rules.planned_orders import PlannedOrder
from wartable_games.battletech.rules.shooting.clusters import HIGHEST_ROLL
from wartable_games.battletech.rules.shooting.shots import ModifiersByHand
from wartable_games.battletech.rules.state import Battle, Blow, Unit
from wartable_games.battletech.rules.units import condition

ABILITIES = "battletech.melee_abilities"

Preview = list[Blow] | Refusal


def why_cant_attack(unit: Unit) -> Refusal | None:
    if not condition.can_act(unit) or unit.stunned or unit.hidden or unit.turn.point_blank or unit.turn.spotting:
        return Refusal(f"{unit.name} can make no physical attack in this turn.", RULE)
    return None


class PhysicalAttack(turn.AttackOrder, PlannedOrder[list[Blow]]):
    call: tape.Call | None = None  # only at a table; by default, the next hex
    specialist: Literal["to_hit", "damage"] | None = None  # a Melee Specialist's choice; by default, to hit
    by_hand: ModifiersByHand = ()

    def blows(self, reach: Reach) -> list[Blow | Refusal]:
        raise NotImplementedError

    def preview(self, battle: Battle) -> Preview:
        unit, target = battle.units[self.unit], battle.units[self.target]
        sighting = tape.sighting(battle, unit, target, self.call)
        if sighting.hexes > 1:
            return Refusal(f"{target.name} is {sighting.hexes} hexes away, and must be adjacent.", RULE)
        if target.swarming:
            return Refusal(f"{target.name} is out of reach, on {target.swarming}.", RULE)
        if self.specialist and "melee_specialist" not in unit.pilot.abilities:
            return Refusal(f"{unit.name}'s pilot is no Melee Specialist.", ABILITIES)
        planned = []
        for each in self.blows(Reach(battle, unit, target, sighting)):
            if isinstance(each, Refusal):
                return each
            planned.append(blow := self._adjusted(unit, each))
            if blow.target_number > HIGHEST_ROLL:
                return Refusal(f"The {blow.name} would need {blow.target_number} on two dice.", RULE)
        return planned

    def _adjusted(self, unit: Unit, blow: Blow) -> Blow:
        if not self.by_hand and "melee_specialist" not in unit.pilot.abilities:
            return blow
        more = [Modifier(f"{each.label} (by hand)", each.value) for each in self.by_hand]
        points = blow.points
        if self.specialist == "damage" and points:
            points += unit.tables.abilities.melee_specialist_damage
        elif "melee_specialist" in unit.pilot.abilities:
            more.append(Modifier("Melee Specialist", unit.tables.abilities.melee_specialist))
        return replace(blow, modifiers=(*blow.modifiers, *more), points=points)

    def plan(self, state: Battle, seat: str) -> Preview:
        if refusal := turn.why_not_up(state, seat, self.unit, "physical"):
            return refusal
        unit = state.units[self.unit]
        if refusal := why_cant_attack(unit) or turn.why_no_target(state, unit, self.target):
            return refusal
        return tape.why_not_said(state, self.call, self.by_hand) or self.preview(state)

    def follow(self, plan: list[Blow], state: Battle, table: Table) -> None:
        unit, target = state.units[self.unit], state.units[self.target]
        unit.phase.acted = unit.phase.attacked = True
        unit.turn.heat += sum(blow.heat for blow in plan)
        if can_dodge(target) and not target.phase.acted:
            target.phase.incoming += plan
            table.say(
                "{unit} declares its {attack} at {target}, which may dodge. It is rolled when the phase ends.",
                unit=self.unit,
                attack=spaced(self.type_name()),
                target=target.name,
            )
            return
        impacts.resolve(state, table, plan)

    def describe(self, state: Battle) -> str:
        return f"{self.unit}: {self.title(state)} at {self.target}{', for more damage' * (self.specialist == 'damage')}"

    def title(self, state: Battle) -> str:
        return spaced(self.type_name())


class Punch(PhysicalAttack):
    arm: Literal["RA", "LA"] | None = None  # by default, each that can

    def blows(self, reach: Reach) -> list[Blow | Refusal]:
        tried = [blows.punch(reach, arm) for arm in blows.ARMS if self.arm in (None, arm)]
        return [each for each in tried if isinstance(each, Blow)] or tried


class Kick(PhysicalAttack):
    leg: Literal["RA", "LA", "RL", "LL"] | None = None  # by default, the best

    def blows(self, reach: Reach) -> list[Blow | Refusal]:
        tried = [blows.kick(reach, leg) for leg in ((self.leg,) if self.leg else reach.attacker.design.legs)]
        kicks = [each for each in tried if isinstance(each, Blow)]
        return [min(kicks, key=lambda kick: (kick.target_number, -kick.points))] if kicks else tried


class Push(PhysicalAttack):
    def blows(self, reach: Reach) -> list[Blow | Refusal]:
        return [blows.push(reach)]


class Strike(PhysicalAttack):
    weapon: int | None = None  # a mount; by default, the first melee weapon that can

    def blows(self, reach: Reach) -> list[Blow | Refusal]:
        mounts = reach.attacker.design.mounts_with.get("melee", [0]) if self.weapon is None else [self.weapon]
        tried = [blows.strike(reach, mount) for mount in mounts]
        return [next((each for each in tried if isinstance(each, Blow)), tried[0])]

    def title(self, state: Battle) -> str:
        unit = state.units.get(self.unit)
        weapon = unit.design.equipment.get(self.weapon) if unit and self.weapon is not None else None
        return weapon.name if weapon else "strike"


class Charge(PhysicalAttack):
    def blows(self, reach: Reach) -> list[Blow | Refusal]:
        return [blows.charge(reach)]


class DeathFromAbove(PhysicalAttack):
    def blows(self, reach: Reach) -> list[Blow | Refusal]:
        return [blows.death_from_above(reach)]


class Frenzy(PhysicalAttack):
    def blows(self, reach: Reach) -> list[Blow | Refusal]:
        return [blows.frenzy(reach)]


def can_dodge(unit: Unit) -> bool:
    return "dodge" in unit.pilot.abilities and not (condition.is_immobile(unit) or unit.prone or unit.hidden)


class Dodge(Order[Battle]):
    unit: str

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if refusal := turn.why_not_up(state, seat, self.unit, "physical"):
            return refusal
        if not can_dodge(state.units[self.unit]):
            return Refusal(
                f"{self.unit} can't dodge: that takes the ability, and a unit that is up and moving.", ABILITIES
            )
        return None

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        unit = state.units[self.unit]
        unit.turn.dodging = unit.phase.acted = True
        more = unit.tables.abilities.dodge
        table.say("{unit} dodges: physical attacks on it are at +{more}.", unit=unit.name, more=more)

    def describe(self, state: Battle) -> str:
        return f"{self.unit}: dodge"


class NoAttack(Order[Battle]):
    unit: str

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        return turn.why_not_up(state, seat, self.unit, "physical")

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        state.units[self.unit].phase.acted = True

    def describe(self, state: Battle) -> str:
        return f"{self.unit}: no physical attack"


ORDERS = (Punch, Kick, Push, Strike, Charge, DeathFromAbove, Frenzy, Dodge, NoAttack)


def attacks_for(unit: Unit, target: str, call: tape.Call | None = None) -> list[PhysicalAttack]:
    """Those that its kind of unit and its move allow. Their `preview` says which can be made."""
    name, kind, moved = unit.name, unit.design.kind, unit.turn.moved
    attacks: list[PhysicalAttack] = []
    if kind == "mech" and not unit.prone:
        attacks += [Kick(name, target, call)]
        attacks += [] if unit.design.motion == "quad" else [Punch(name, target, call), Push(name, target, call)]
        attacks += [Strike(name, target, call, weapon=mount) for mount in unit.design.mounts_with.get("melee", ())]
    if kind in ("mech", "vehicle") and unit.turn.hexes and not unit.turn.targets:
        attacks.append((DeathFromAbove if moved == "jumped" else Charge)(name, target, call))
    return [Frenzy(name, target, call)] if kind == "protomech" else attacks


def proposals(battle: Battle, unit: Unit) -> Iterator[Order[Battle]]:
    """What it might do, if anything. An attack's `preview` says whether it can be made."""
    if can_dodge(unit):
        yield Dodge(unit.name)
    for target in () if why_cant_attack(unit) else tape.targets_within(battle, unit, 1):
        for attack in attacks_for(unit, target.name):
            yield attack
            if "melee_specialist" in unit.pilot.abilities and not isinstance(attack, Push):
                yield replace(attack, specialist="damage")


def possible(battle: Battle, unit: Unit) -> Iterator[Order[Battle]]:
    """Those that it could do, if it were its go."""
    for order in proposals(battle, unit):
        if not (isinstance(order, PhysicalAttack) and isinstance(order.preview(battle), Refusal)):
            yield order
