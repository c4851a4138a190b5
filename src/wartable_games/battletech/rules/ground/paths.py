"""A move across a board, step by step: what it costs, and the piloting rolls that it calls for.

Steps are letters. `F` and `B` go forward and back, and `L` and `R` turn one hexside. The lateral shifts lie as on a
keyboard: `Q` and `E` ahead to the left and right, `Z` and `C` behind.
"""

from collections.abc import Collection
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from wartable.engine.refusals import Refusal
from wartable.engine.words import quoted
from wartable.hexes.grid import Hex, neighbour, neighbours, turned
from wartable_games.battletech.rules.ground.boards import Board, Terrain
from wartable_games.battletech.rules.ground.terrain_costs import entry_cost, is_paved, keeps_to_pavement
from wartable_games.battletech.rules.tables import Tables
from wartable_games.battletech.rules.terms import Moved, Mover

RULE = "battletech.terrain"
Peril = Literal["rubble", "water_1", "water_2", "water_3", "pavement", "sideslip"]

TURNS = {"L": -1, "R": 1}
HEADINGS = {"F": 0, "E": 1, "C": 2, "B": 3, "Z": 4, "Q": 5}  # in hexsides from the unit's facing
BACKWARD, SHIFTS = "BZC", "QEZC"
TURN_MP = SHIFT_MP = PAVEMENT_BONUS = 1
GAIN_ON_PAVEMENT = ("tracked", "wheeled", "hover")
WATERS: tuple[Peril, ...] = ("water_1", "water_2", "water_3")


class Step(Struct, frozen=True, gc=False):
    """From one hex into the next."""

    mp: int
    paved: bool
    peril: Peril | None  # of the hex entered
    swerve: Peril | None  # if the step comes straight after a turn, once the unit is under way


class Roll(Struct, frozen=True, gc=False):
    peril: Peril
    after: int  # the hexes moved so far
    place: Hex  # where the unit is if it fails
    facing: int
    mp: int | None = None  # spent so far; None if a failure ends the unit's movement


class Path(Struct, frozen=True, gc=False):
    end: Hex
    facing: int
    mp: int
    hexes: int  # that make it harder to hit: those since it last changed between forward and back
    entered: tuple[Hex, ...]
    rolls: tuple[Roll, ...]
    bonus: int = 0  # the MP that a vehicle gains by keeping to pavement
    is_minimum: bool = False  # one hex straight ahead, which any unit that can move may make with all its MP

    def is_within(self, mp: int) -> bool:
        return self.mp == 0 or (mp > 0 and (self.is_minimum or self.mp <= mp + self.bonus))


def peril_of(terrain: Terrain, mover: Mover, *, rubble: bool = True) -> Peril | None:
    if mover not in ("biped", "quad"):
        return None
    if terrain.wading:
        return WATERS[min(terrain.wading, len(WATERS)) - 1]
    return "rubble" if rubble and terrain.ground == "rubble" else None


def _swerve(terrain: Terrain, mover: Mover) -> Peril | None:
    if mover in ("hover", "vtol"):
        return "sideslip"
    return "pavement" if is_paved(terrain) and mover in ("biped", "quad", "tracked", "wheeled") else None


def can_shift(mover: Mover, *, ace: bool = False) -> bool:
    return mover == "quad" or (ace and mover == "biped")


def turn_mp(mover: Mover) -> int:
    """For each hexside."""
    return 0 if mover == "battle_armor" else TURN_MP


@lru_cache(maxsize=8192)
def step(
    tables: Tables,
    here: Terrain,
    there: Terrain | None,
    facing: int,
    letter: str,
    mover: Mover,
    running: bool,
    ace: bool,
) -> Step | str:
    """Any step but a turn, or why it can't be taken. `there` is None off the board. An `ace` is a Maneuvering Ace."""
    if letter not in HEADINGS:
        return f"{quoted(letter)} is no step: they are F, B, L and R, and the shifts Q, E, Z and C"
    if letter in SHIFTS and not can_shift(mover, ace=ace):
        return "Only a quad, or a Maneuvering Ace's biped, can shift sideways"
    if there is None:
        return "The board ends there"
    direction, backward = turned(facing, HEADINGS[letter]), letter in BACKWARD and mover != "battle_armor"
    mp = entry_cost(tables, here, there, direction, mover, backward=backward, running=running)
    if isinstance(mp, str):
        return mp
    if letter in SHIFTS:
        mp += SHIFT_MP
    paved = keeps_to_pavement(here, there, direction)
    return Step(mp, paved, peril_of(there, mover, rubble=not paved), _swerve(here, mover) if running else None)


class _Ahead(dict[Hex, tuple[tuple[Hex, Step | str], ...]]):
    def __init__(self, tables: Tables, board: Board, mover: Mover, running: bool) -> None:
        self.tables, self.terrain, self.mover, self.running = tables, board.terrain, mover, running

    def __missing__(self, place: Hex) -> tuple[tuple[Hex, Step | str], ...]:
        here, around = self.terrain[place], enumerate(neighbours(place))
        self[place] = tuple(
            (end, step(self.tables, here, self.terrain.get(end), way, "F", self.mover, self.running, False))
            for way, end in around
        )
        return self[place]


steps_ahead = lru_cache(maxsize=32)(_Ahead)  # by hex and then facing: the hex ahead, and the `step` into it


def follow(
    tables: Tables,
    board: Board,
    start: Hex,
    facing: int,
    steps: str,
    how: Moved = "walked",
    mover: Mover = "biped",
    blocked: Collection[Hex] = (),
    *,
    ace: bool = False,
) -> Path | Refusal:
    """A walk or a run, however long. It can't enter the `blocked` hexes."""
    is_minimum = steps == "F" and (how == "ran" or mover == "battle_armor")
    running, a_turn = how == "ran" and not is_minimum, turn_mp(mover)
    ahead, gains = steps_ahead(tables, board, mover, running), mover in GAIN_ON_PAVEMENT and is_paved(board[start])
    place, mp, hexes, backing, turning = start, 0, 0, False, False
    entered: list[Hex] = []
    rolls: list[Roll] = []
    for number, letter in enumerate(steps, 1):
        if letter == "F":
            end, taken = ahead[place][facing]
        elif letter in TURNS:
            facing, mp, turning = (facing + TURNS[letter]) % 6, mp + a_turn, True
            continue
        else:
            end = neighbour(place, facing + HEADINGS.get(letter, 0))
            taken = step(tables, board[place], board.terrain.get(end), facing, letter, mover, running, ace)
        if not isinstance(taken, Step):
            return Refusal(f"{taken} (step {number}, from {place}).", RULE)
        if end in blocked:
            return Refusal(f"Another unit is in the way in {end}.", RULE)
        if turning and hexes and taken.swerve:
            rolls.append(Roll(taken.swerve, hexes, place, facing))
        if backing != (letter in BACKWARD):
            backing, hexes = not backing, 0
        place, mp, hexes = end, mp + taken.mp, hexes + 1
        gains, turning = gains and taken.paved, False
        entered.append(end)
        if taken.peril:
            rolls.append(Roll(taken.peril, hexes, end, facing, mp))
    return Path(place, facing, mp, hexes, tuple(entered), tuple(rolls), PAVEMENT_BONUS * gains, is_minimum)
