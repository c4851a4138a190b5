"""What a unit moves for: to fight at its best range, to search, or to get home."""

from random import Random

from msgspec import Struct

from wartable.hexes.arcs import arc
from wartable.hexes.grid import Hex, distance
from wartable_games.battletech.bots.distances import Distances, distances_to
from wartable_games.battletech.bots.situation import Situation
from wartable_games.battletech.rules.ground.positions import board_of, whereabouts
from wartable_games.battletech.rules.state import Unit
from wartable_games.battletech.rules.units import condition

CAUTION = 0.8  # the damage that it would forgo to avoid 1 point
PATIENCE, NO_PATIENCE = 2, 6  # turns without damage: between these its caution fades to nothing
PULL, PULL_HOME = 0.5, 2.0  # the worth of 1 MP nearer the goal
PARTING_SHOTS = 0.3
NEAR = 5  # hexes: an enemy so far off is half as good a quarry
HAS_MOVED = 1.3  # a quarry that has can't get away
SWEEP = 3  # hexes ahead, at the least
HIDEOUTS = 3  # the nearest, of which a searcher picks one


class Aim(Struct, frozen=True):
    purpose: str  # ends the sentence "it moves ..."
    to_go: Distances  # to the goal
    pull: float
    enemies: list[Unit]  # the quarry first, and then the nearest
    best_range: int = 0
    eagerness: float = 1  # for the damage that it does
    caution: float = 0


def aim_of(situation: Situation, unit: Unit, chance: Random) -> Aim:
    battle, board = situation.battle, board_of(situation.battle)
    here = whereabouts(battle, unit).hex

    def mp_to(*goals: Hex) -> Distances:
        return distances_to(unit.tables, board, goals, unit.design.mover, condition.jump_mp(unit) > 1)

    enemies = sorted(situation.targets, key=lambda enemy: distance(here, whereabouts(battle, enemy).hex))
    if because := situation.why_withdraw(unit):
        home = mp_to(*board.edge(battle.force_of(unit.seat).edge))
        return Aim(f"toward its home edge, because {because}", home, PULL_HOME, enemies, 0, PARTING_SHOTS, CAUTION)
    if not enemies:
        return Aim("to search for the hidden enemy", mp_to(_hideout(situation, unit, chance)), PULL, [])
    quarry = max(enemies, key=lambda enemy: _appeal(situation, here, enemy))
    enemies.sort(key=lambda enemy: enemy is not quarry)
    quiet = battle.turn - battle.last_damage
    impatience = min(1, max(0, quiet - PATIENCE) / (NO_PATIENCE - PATIENCE))
    caution = CAUTION * (1 - impatience)
    best_range = _best_range(situation, unit, quarry, caution)
    to_go = mp_to(whereabouts(battle, quarry).hex)
    return Aim(f"to close with {quarry.name}", to_go, PULL * (1 + impatience), enemies, best_range, 1, caution)


def _appeal(situation: Situation, here: Hex, enemy: Unit) -> float:
    hexes = distance(here, whereabouts(situation.battle, enemy).hex)
    return situation.worth_of_a_point(enemy, "front") * (HAS_MOVED if enemy.phase.acted else 1) / (NEAR + hexes)


def _best_range(situation: Situation, unit: Unit, quarry: Unit, caution: float) -> int:
    """The furthest of those at which it trades fire best."""
    ours, theirs = situation.damage_by_range(unit), situation.damage_by_range(quarry)
    trades = [(damage - caution / 2 * theirs[hexes], hexes) for hexes, damage in ours.items() if damage]
    return max(trades)[1] if trades else 1


def _hideout(situation: Situation, unit: Unit, chance: Random) -> Hex:
    """Woods that lie ahead, or else anywhere. What it has searched is behind it, so it needs no memory."""
    board, place = board_of(situation.battle), whereabouts(situation.battle, unit)
    far = [at for at in board.hexes if distance(place.hex, at) >= SWEEP] or list(board.hexes)
    ahead = [at for at in far if arc(place.hex, place.facing, at) == "front"]
    woods = sorted((at for at in ahead if board[at].is_wooded), key=lambda at: distance(place.hex, at))
    return chance.choice(woods[:HIDEOUTS] or ahead or far)
