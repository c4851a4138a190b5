"""What a unit would deal and suffer this turn, if its move ended in one place or another."""

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.table import total
from wartable.hexes.arcs import arc
from wartable.hexes.grid import Hex, distance
from wartable_games.battletech.bots.firepower import SPARE_HEAT, Guns, chance, expected_damage
from wartable_games.battletech.bots.situation import Situation
from wartable_games.battletech.bots.worth import heat_cost
from wartable_games.battletech.rules.ground.line_of_sight import Stance, height_of, side_hit, sight
from wartable_games.battletech.rules.ground.positions import board_of, level, whereabouts
from wartable_games.battletech.rules.ground.terrain_costs import level_in
from wartable_games.battletech.rules.harm import heat, heat_scale
from wartable_games.battletech.rules.melee import anti_mech, blows
from wartable_games.battletech.rules.shooting import target_numbers, to_hit
from wartable_games.battletech.rules.state import Place, Unit
from wartable_games.battletech.rules.terms import Moved, Side
from wartable_games.battletech.rules.units import condition

KNOCKING_OVER = 4  # what a kick is worth besides its damage
UNMOVED = 0.7  # the trust that it puts in a shot at an enemy that has yet to move
TAKING_COVER = 0.4  # of the fire that it is out of sight of, from an enemy that has yet to move


class Posture(Struct, frozen=True):
    """What a move does to a unit's attacks, and to those on it."""

    aim: int  # on its shots
    evasion: int  # on shots at it
    heat: int  # that it can spend on weapons
    heat_cost: float  # of the move alone
    kick: int  # its number
    kick_damage: float  # 0 if it has none


def posture_after(unit: Unit, how: Moved, hexes: int) -> Posture:
    moved = replace(unit, turn=replace(unit.turn, moved=how, hexes=hexes))
    design, own = unit.design, to_hit.own_movement(moved).value
    aim = (
        own
        + heat_scale.effects(unit.heat).fire
        + total(target_numbers.ability_modifiers(unit.pilot.abilities, how, False))
    )
    evasion = total(target_numbers.target_movement(hexes, how == "jumped"))
    evasion += to_hit.IMMOBILE.value * condition.is_immobile(unit)
    evasion += to_hit.BATTLE_ARMOR.value * (design.kind == "battle_armor")
    evasion += to_hit.AIRBORNE.value * (design.kind == "vtol")
    if design.kind != "mech":
        return Posture(aim, evasion, 0, 0, unit.pilot.piloting, 0)
    spare = condition.cooling(design, unit.sheet) - total(heat.build_up(moved)) + max(0, 2 * SPARE_HEAT - unit.heat)
    kick = unit.pilot.piloting + blows.KICK.value + own
    damage = 0 if unit.prone else design.tons / blows.KICK_TONS + KNOCKING_OVER
    aim += to_hit.ATTACKER_PRONE.value * unit.prone
    return Posture(aim, evasion, spare, heat_cost(unit, heat.heat_after(moved)), kick, damage)


class Foe(Struct, frozen=True):
    unit: Unit
    place: Place
    stance: Stance
    guns: Guns
    reach: int
    posture: Posture
    settled: bool  # it won't move again in this turn


class Line(Struct, frozen=True):
    """Between a hex and an enemy."""

    hexes: int
    out: int | None  # the ground's modifier, or None without a line of sight
    back: int | None
    side: Side  # of the enemy
    arc: Side  # of the enemy, in which the hex lies
    level: bool  # both stand on the same one


class Prospect(Struct, frozen=True):
    dealt: float = 0  # worth
    suffered: float = 0
    target: Foe | None = None
    line: Line | None = None  # to the target


class Prospects:
    def __init__(self, situation: Situation, unit: Unit, enemies: list[Unit]) -> None:
        self.situation, self.unit, self.board = situation, unit, board_of(situation.battle)
        self.guns, self.mover = situation.guns(unit), unit.design.mover
        self.reach = _reach(self.guns)
        self.foes = [self._foe(enemy) for enemy in enemies]
        self._lines: dict[tuple[str, Hex], Line | None] = {}

    def _foe(self, enemy: Unit) -> Foe:
        """One that has yet to move is taken to walk."""
        place, mp = whereabouts(self.situation.battle, enemy), condition.walk_mp(enemy)
        settled = enemy.phase.acted or not mp or not condition.can_act(enemy)
        how, hexes = (enemy.turn.moved, enemy.turn.hexes) if settled else ("walked", mp - 1)
        stance = Stance(level(self.board, enemy.design.mover, place), height_of(enemy.design.kind, prone=enemy.prone))
        silent = enemy.turn.speed_demon or not condition.can_act(enemy)
        guns = Guns((), ()) if silent else self.situation.guns(enemy)
        return Foe(enemy, place, stance, guns, _reach(guns), posture_after(enemy, how, hexes), settled)

    def line(self, foe: Foe, where: Hex) -> Line | None:
        """None if neither reaches the other."""
        if (key := (foe.unit.name, where)) not in self._lines:
            self._lines[key] = self._measure(foe, where)
        return self._lines[key]

    def _measure(self, foe: Foe, where: Hex) -> Line | None:
        there, hexes = foe.place.hex, distance(where, foe.place.hex)
        if hexes > max(self.reach, foe.reach):
            return None
        stance = Stance(level_in(self.board[where], self.mover), height_of(self.unit.design.kind))
        out = sight(self.board, where, there, stance, foe.stance).modifier
        back = None if out is None else sight(self.board, there, where, foe.stance, stance).modifier
        if out is not None and foe.unit.prone:
            out += (to_hit.PRONE_BESIDE if hexes <= 1 else to_hit.PRONE_AFAR).value
        even = stance.level == foe.stance.level
        if not foe.settled:
            return Line(hexes, out, back, "front", "front", even)
        side = side_hit(where, there, foe.place.facing, foe.unit.design.kind)
        return Line(hexes, out, back, side, arc(there, foe.place.facing, where), even)

    def at(self, where: Hex, facing: int, posture: Posture, foes: list[Foe]) -> Prospect:
        """Its best attack on one of the `foes`, and all of theirs on it."""
        best, suffered, target, to_target = 0.0, 0.0, None, None
        unit, worth = self.unit, self.situation.worth_of_a_point
        for foe in foes:
            if not (line := self.line(foe, where)):
                continue
            if line.out is not None:
                toward = arc(where, facing, foe.place.hex)
                dealt = _damage(unit, self.guns, posture, foe.posture.evasion + line.out, line, toward)
                dealt *= worth(foe.unit, line.side) * (1 if foe.settled else UNMOVED)
                if dealt > best:
                    best, target, to_target = dealt, foe, line
            if line.back is not None or not foe.settled:
                damage = _damage(foe.unit, foe.guns, foe.posture, posture.evasion + (line.back or 0), line, line.arc)
                damage *= TAKING_COVER if line.back is None else 1
                suffered += damage * worth(unit, side_hit(foe.place.hex, where, facing, unit.design.kind))
        return Prospect(best, suffered, target, to_target)


def _reach(guns: Guns) -> int:
    return max((gun.ranges[-1] for gun in guns.each), default=1)


def _damage(attacker: Unit, guns: Guns, posture: Posture, defence: int, line: Line, toward: Side) -> float:
    if not line.hexes:
        if attacker.design.kind != "battle_armor":
            return 0
        climb = anti_mech.LEG_DAMAGE * 2 * chance(posture.kick + defence) * condition.has(attacker, "manipulator")
        return max(climb, expected_damage(guns, 0, "front", posture.aim + defence, posture.heat))
    damage = expected_damage(guns, line.hexes, toward, posture.aim + defence, posture.heat)
    if line.hexes == 1 and line.level and toward == "front":
        damage += posture.kick_damage * chance(posture.kick + defence)
    return damage
