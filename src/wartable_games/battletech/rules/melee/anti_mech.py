"""Battle armor's leg and swarm attacks, made in place of firing, and getting rid of a swarm."""

from collections.abc import Iterator

from msgspec.structs import replace

from wartable.engine.dice import D6
from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Modifier, Table
from wartable.engine.words import counted
from wartable_games.battletech.rules import tape, turn
from wartable_games.battletech.rules.harm import damage, losses, piloting
from wartable_games.battletech.rules.harm.locations import Hit, locate
from wartable_games.battletech.rules.melee import blows, impacts
from wartable_games.battletech.rules.melee.physical import Preview, why_cant_attack
from wartable_games.battletech.rules.melee.reach import Reach
from wartable_games.battletech.rules.shooting import weapon_effects
from wartable_games.battletech.rules.shooting.clusters import HIGHEST_ROLL
from wartable_games.battletech.rules.shooting.shots import ModifiersByHand
from wartable_games.battletech.rules.state import Battle, Blow, Unit
from wartable_games.battletech.rules.units import condition

APPLIED = frozenset({"manipulator", "magnetic_claw", "vibro_claw"})

HEAVIEST_CLIMBER = 1  # tons, of a medium suit
RULE = "battletech.anti_mech"
SAME_HEX = tape.Call(hexes=0)
LEG_DAMAGE = 4
MAGNETIC_CLAWS, VEHICLE = Modifier("magnetic claws", -1), Modifier("vehicle target", -2)
BRUSH_OFF, SHAKE_OFF = Modifier("brushing off", 4), 4


def host_of(battle: Battle, squad: Unit) -> Unit | None:
    """The unit that a squad is swarming."""
    host = battle.units.get(squad.swarming or "")
    return host if host and host.status == squad.status == "fighting" else None


def swarm_on(battle: Battle, unit: Unit) -> Unit | None:
    return next((squad for squad in battle.units.values() if squad.swarming and host_of(battle, squad) is unit), None)


def _claw_damage(squad: Unit) -> int:
    return len(squad.design.mounts_with.get("vibro_claw", ()))


def swarm_damage(squad: Unit) -> int:
    """Every trooper's weapons but missiles, as one hit."""
    design, alive = squad.design, condition.troopers(squad.fighting_sheet)
    points = _claw_damage(squad)
    for mount, weapon in design.weapons.items():
        location = design.mounts[mount].location
        if weapon.family != "missile":
            points += weapon.damage * (len(alive) if location == "SQ" else location in alive)
    return points


class AntiMechAttack(turn.AttackOrder):
    call: tape.Call | None = None  # only at a table; by default, the same hex
    by_hand: ModifiersByHand = ()

    def blow(self, reach: Reach, troopers: int) -> Blow | Refusal:
        raise NotImplementedError

    def preview(self, battle: Battle) -> Preview:
        squad, target = battle.units[self.unit], battle.units[self.target]
        if squad.design.kind != "battle_armor" or not condition.has(squad, "manipulator"):
            return Refusal(f"{squad.name} can't climb on an enemy: that takes battle armor with manipulators.", RULE)
        if squad.design.tons > HEAVIEST_CLIMBER:
            return Refusal(f"{squad.name} can't climb on an enemy: heavy and assault suits never do.", RULE)
        if squad.turn.targets:
            return Refusal(f"{squad.name} has fired in this turn.", RULE)
        sighting = tape.sighting(battle, squad, target, self.call or SAME_HEX)
        if sighting.hexes or tape.elevation(battle, target):
            return Refusal(f"{target.name} must be on the ground, in the same hex.", RULE)
        blow = self.blow(Reach(battle, squad, target, sighting), len(condition.troopers(squad.fighting_sheet)))
        if isinstance(blow, Refusal):
            return blow
        by_hand = (Modifier(f"{each.label} (by hand)", each.value) for each in self.by_hand)
        blow = replace(blow, modifiers=(*blow.modifiers, *by_hand))
        if blow.target_number > HIGHEST_ROLL:
            return Refusal(f"The {blow.name} would need {blow.target_number} on two dice.", RULE)
        return [blow]

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if refusal := turn.why_not_up(state, seat, self.unit, "weapons"):
            return refusal
        squad = state.units[self.unit]
        if refusal := why_cant_attack(squad) or turn.why_no_target(state, squad, self.target):
            return refusal
        if refusal := tape.why_not_said(state, self.call, self.by_hand):
            return refusal
        return planned if isinstance(planned := self.preview(state), Refusal) else None

    def begin(self, battle: Battle, table: Table) -> tuple[Unit, Unit, Blow]:
        squad, target, planned = battle.units[self.unit], battle.units[self.target], self.preview(battle)
        assert not isinstance(planned, Refusal)
        squad.phase.acted = squad.phase.attacked = True
        weapon_effects.fire_b_pod(battle, table, target, squad)
        return squad, target, planned[0]


class LegAttack(AntiMechAttack):
    def blow(self, reach: Reach, troopers: int) -> Blow | Refusal:
        if reach.target.design.kind != "mech" or host_of(reach.battle, reach.attacker):
            return Refusal("A leg attack is made from the ground, on a 'Mech.", RULE)
        few = Modifier(counted(troopers, "trooper"), reach.attacker.tables.physical.leg_attack[troopers - 1])
        return reach.blow("leg_attack", "leg attack", LEG_DAMAGE + _claw_damage(reach.attacker), "kick", few)

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        squad, target, blow = self.begin(state, table)
        if impacts.roll_to_hit(state, table, blow):
            rolled = table.roll(D6, seat, f"which leg of {target.name} is hit", follow_up=True)
            hit = replace(locate(target.design, "front", rolled, "kick"), critical=True)
            before = losses.noted(table, target)
            damage.apply(state, table, target, hit, blow.points, squad, f"Location roll {rolled}: ")
            losses.tell(table, target, before)

    def describe(self, state: Battle) -> str:
        return f"{self.unit}: attack the legs of {self.target}"


class Swarm(AntiMechAttack):
    """Climb on; and in each later turn, do damage without a roll."""

    def blow(self, reach: Reach, troopers: int) -> Blow | Refusal:
        battle, squad, target = reach.battle, reach.attacker, reach.target
        if host := host_of(battle, squad):
            if host is not target:
                return Refusal(f"{squad.name} is swarming {host.name}.", RULE)
            certain = (Modifier("already on it", 0),)
            return Blow("swarm", "swarm", squad.name, target.name, certain, swarm_damage(squad), "front", "swarm")
        if target.design.kind in ("battle_armor", "protomech") or swarm_on(battle, target):
            return Refusal("A swarm attack is made on a 'Mech or a vehicle that no other squad is swarming.", RULE)
        modifiers = [Modifier(counted(troopers, "trooper"), squad.tables.physical.swarm[troopers - 1])]
        modifiers += [MAGNETIC_CLAWS] * condition.has(squad, "magnetic_claw") + [VEHICLE] * (
            target.design.kind != "mech"
        )
        return reach.blow("swarm", "swarm attack", 0, "swarm", *modifiers)

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        squad, target, blow = self.begin(state, table)
        if host_of(state, squad):
            table.say("{squad} tears into {target}.", squad=squad.name, target=target.name)
            damage.strike(state, table, target, [blow.points], "front", squad, "swarm")
        elif impacts.roll_to_hit(state, table, blow):
            squad.swarming = target.name
            table.say("{squad} is on {target}, and goes where it goes.", squad=squad.name, target=target.name)

    def describe(self, state: Battle) -> str:
        return f"{self.unit}: swarm {self.target}"


class Dislodging(Order[Battle]):
    unit: str

    def why_cant(self, unit: Unit) -> str | None:
        raise NotImplementedError

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if refusal := turn.why_not_up(state, seat, self.unit, "physical") or why_cant_attack(state.units[self.unit]):
            return refusal
        unit = state.units[self.unit]
        because = self.why_cant(unit) if swarm_on(state, unit) else "no squad is swarming it"
        return Refusal(f"{unit.name} can't do that: {because}.", RULE) if because else None


def _free_arms(unit: Unit) -> list[str]:
    return [arm for arm in blows.ARMS if not blows.why_not_with_arm(unit, arm, "shoulder")]


class BrushOff(Dislodging):
    """With each free arm in turn. One that misses punches the 'Mech itself."""

    def why_cant(self, unit: Unit) -> str | None:
        return None if _free_arms(unit) else "it has no arm that could punch"

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        unit = state.units[self.unit]
        unit.phase.acted = True
        for arm in _free_arms(unit):
            if not (squad := swarm_on(state, unit)):
                return
            modifiers = (Modifier("Piloting", unit.pilot.piloting), BRUSH_OFF, *blows.punch_modifiers(unit, arm))
            points, name = blows.punch_damage(unit, arm), f"{blows.ARMS[arm]} hand"
            blow = Blow("punch", name, unit.name, squad.name, modifiers, points, "front", "punch")
            if impacts.roll_to_hit(state, table, blow):
                _drop(table, squad)
                before = losses.noted(table, squad)
                damage.strike(state, table, squad, [points], "front", unit)
                losses.tell(table, squad, before)
            else:
                damage.strike(state, table, unit, [points], "front", None, "punch")

    def describe(self, state: Battle) -> str:
        return f"{self.unit}: brush off the swarm"


class ShakeOff(Dislodging):
    """After a 'Mech's jump, which costs each trooper a point for each hex, or a vehicle's flanking, which costs 1."""

    def why_cant(self, unit: Unit) -> str | None:
        if unit.design.kind == "mech":
            return None if unit.turn.moved == "jumped" else "it hasn't jumped in this turn"
        return None if unit.turn.moved == "ran" else "it hasn't moved at flank speed in this turn"

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        unit = state.units[self.unit]
        unit.phase.acted = True
        if (squad := swarm_on(state, unit)) and piloting.roll(state, table, unit, "shaking off a swarm", SHAKE_OFF):
            _drop(table, squad)
            for trooper in condition.troopers(squad.sheet):
                damage.apply(
                    state, table, squad, Hit(trooper), unit.turn.hexes if unit.design.kind == "mech" else 1, unit
                )

    def describe(self, state: Battle) -> str:
        return f"{self.unit}: shake off the swarm"


def _drop(table: Table, squad: Unit) -> None:
    table.say("{squad} is no longer on {host}.", squad=squad.name, host=squad.swarming)
    squad.swarming = None


def let_go(battle: Battle, table: Table) -> None:
    """A swarm is over once the squad moves, or either unit is out of the fight."""
    for squad in battle.units.values():
        if squad.swarming and (
            not host_of(battle, squad) or (battle.phase == "movement" and squad.turn.moved != "still")
        ):
            _drop(table, squad)


ORDERS = (LegAttack, Swarm, BrushOff, ShakeOff)


def proposals(battle: Battle, unit: Unit) -> Iterator[Order[Battle]]:
    if why_cant_attack(unit):
        return
    if battle.phase == "weapons" and unit.design.kind == "battle_armor":
        for target in tape.targets_within(battle, unit, 0):
            attacks = (LegAttack(unit.name, target.name), Swarm(unit.name, target.name))
            yield from (attack for attack in attacks if not isinstance(attack.preview(battle), Refusal))
    elif battle.phase == "physical" and swarm_on(battle, unit):
        yield from (order for order in (BrushOff(unit.name), ShakeOff(unit.name)) if not order.why_cant(unit))
