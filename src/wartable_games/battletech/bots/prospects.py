"""What a unit would deal and suffer this turn, if its move ended in one place or another."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.table import total
from wartable.hexes.grid import Hex
from wartable_games.battletech.bots.firepower import SPARE_HEAT, Guns, chance, expected_damage
from wartable_games.battletech.bots.lines_of_fire import Figure, Line, Lines, lines_to
from wartable_games.battletech.bots.situation import Situation
from wartable_games.battletech.bots.worth import heat_cost
from wartable_games.battletech.rules.ground.positions import board_of, whereabouts
from wartable_games.battletech.rules.harm import heat, heat_scale
from wartable_games.battletech.rules.melee import anti_mech
from wartable_games.battletech.rules.shooting import target_numbers, to_hit
from wartable_games.battletech.rules.state import Unit
from wartable_games.battletech.rules.tables import TABLES
from wartable_games.battletech.rules.terms import Moved, Side
from wartable_games.battletech.rules.units import condition

KNOCKING_OVER = 4  # what a kick is worth besides its damage
UNMOVED = 0.7  # the trust that it puts in a shot at an enemy that has yet to move
TAKING_COVER = 0.4  # of the fire that it is out of sight of, from an enemy that has yet to move
UNARMED = Guns(TABLES, (), ())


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
    design, tables, own = unit.design, unit.tables, to_hit.own_movement(moved).value
    aim = (
        own
        + heat_scale.effects(tables, unit.heat).fire
        + total(target_numbers.ability_modifiers(tables, unit.pilot.abilities, how, False))
    )
    evasion = total(target_numbers.target_movement(tables, hexes, how == "jumped"))
    evasion += tables.to_hit.immobile * condition.is_immobile(unit)
    evasion += tables.to_hit.battle_armor * (design.kind == "battle_armor")
    evasion += tables.to_hit.airborne * (design.kind == "vtol")
    if design.kind != "mech":
        return Posture(aim, evasion, 0, 0, unit.pilot.piloting, 0)
    spare = condition.cooling(design, unit.sheet) - total(heat.build_up(moved)) + max(0, 2 * SPARE_HEAT - unit.heat)
    kick = unit.pilot.piloting + tables.physical.to_hit["kick"] + own
    damage = 0 if unit.prone else design.tons / tables.physical.tons_per_point["kick"] + KNOCKING_OVER
    aim += tables.to_hit.attacker_prone * unit.prone
    return Posture(aim, evasion, spare, heat_cost(unit, heat.heat_after(moved)), kick, damage)


class Fighter(Struct, frozen=True):
    """A unit where it stands. One that has yet to move is taken to walk."""

    unit: Unit
    figure: Figure
    guns: Guns
    posture: Posture

    @classmethod
    def of(cls, situation: Situation, unit: Unit) -> "Fighter":
        place, mp, design = whereabouts(situation.battle, unit), condition.walk_mp(unit), unit.design
        settled = unit.phase.acted or not mp or not condition.can_act(unit) or situation.battle.phase != "movement"
        how, hexes = (unit.turn.moved, unit.turn.hexes) if settled else ("walked", mp - 1)
        guns = UNARMED if unit.turn.speed_demon or not condition.can_act(unit) else situation.guns(unit)
        figure = Figure(place, design.kind, design.mover, unit.prone, settled)
        return cls(unit, figure, guns, posture_after(unit, how, hexes))


class Prospect(Struct, frozen=True):
    dealt: float = 0  # worth
    suffered: float = 0
    target: Unit | None = None
    line: Line | None = None  # to the target


Foe = tuple[Fighter, Lines]


class Prospects:
    def __init__(self, situation: Situation, unit: Unit, guns: Guns, enemies: Iterable[Fighter]) -> None:
        self.situation, self.unit, self.guns = situation, unit, guns
        board, kind, mover = board_of(situation.battle), unit.design.kind, unit.design.mover
        self.foes = [
            (foe, lines_to(unit.tables, board, kind, mover, foe.figure, max(guns.reach, foe.guns.reach)))
            for foe in enemies
        ]

    def at(self, where: Hex, facing: int, posture: Posture, foes: list[Foe]) -> Prospect:
        """Its best attack on one of the `foes`, and all of theirs on it."""
        best, suffered, target, to_target = 0.0, 0.0, None, None
        unit, worth = self.unit, self.situation.worth_of_a_point
        for foe, lines in foes:
            if not (line := lines[where]):
                continue
            settled = foe.figure.settled
            if line.out is not None:
                defence = foe.posture.evasion + line.out
                dealt = _damage(unit, self.guns, posture, defence, line, line.bearing.arcs[facing])
                dealt *= worth(foe.unit, line.side) * (1 if settled else UNMOVED)
                if dealt > best:
                    best, target, to_target = dealt, foe.unit, line
            if line.back is not None or not settled:
                damage = _damage(foe.unit, foe.guns, foe.posture, posture.evasion + (line.back or 0), line, line.arc)
                damage *= TAKING_COVER if line.back is None else 1
                suffered += damage * worth(unit, line.bearing.sides[facing])
        return Prospect(best, suffered, target, to_target)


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
