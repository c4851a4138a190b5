"""A unit's move: as its player reports it at a table, or to a hex of the board."""

from typing import Annotated

from msgspec import Meta

from wartable.engine.dice import D6, TWO_D6
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import counted
from wartable.hexes.grid import COMPASS, Facing, Hex
from wartable_games.battletech.rules.harm import criticals, damage, piloting
from wartable_games.battletech.rules.moving import speeds
from wartable_games.battletech.rules.moving.courses import Course, Pace
from wartable_games.battletech.rules.moving.footing import Hazard, cross, land, stand_up, why_no_hazard
from wartable_games.battletech.rules.moving.hiding import come_out
from wartable_games.battletech.rules.moving.speeds import verb
from wartable_games.battletech.rules.moving.travel import travel
from wartable_games.battletech.rules.planned_orders import PlannedOrder
from wartable_games.battletech.rules.state import Battle, Unit
from wartable_games.battletech.rules.tape import Hexes
from wartable_games.battletech.rules.terms import Ability, Moved
from wartable_games.battletech.rules.turn import why_not_up
from wartable_games.battletech.rules.units import condition

APPLIED = frozenset({"jump_jet", "masc"})

RULE, MASC, ABILITIES = "battletech.movement", "battletech.masc", "battletech.ruling.15"


def _why_lacking(unit: Unit, ability: Ability, name: str) -> Refusal | None:
    return None if ability in unit.pilot.abilities else Refusal(f"{unit.pilot.name} is no {name}.", ABILITIES)


class Move(PlannedOrder[tuple[Pace, Course] | None]):
    """A unit that fails to stand, falls on a board, or whose MASC fails, keeps its go while it has MP left."""

    unit: str
    how: Moved = "still"
    hexes: Hexes = 0  # as they count against shots at it
    stand_up: bool = False  # before it moves
    go_prone: bool = False  # after it has
    masc: bool = False
    speed_demon: bool = False
    acrobat: bool = False
    lateral_shifts: Hexes = 0  # among its hexes
    hazards: Annotated[tuple[Hazard, ...], Meta(max_length=12)] = ()
    # On a board, these take the place of `hexes`, `lateral_shifts` and `hazards`:
    to: Hex | None = None
    facing: Facing | None = None  # at the end; or with `steps`, the one in which it stands up
    steps: Annotated[str, Meta(max_length=200)] = ""
    climb: Annotated[int, Meta(ge=-50, le=50)] = 0  # of a VTOL, in levels

    def plan(self, state: Battle, seat: str) -> tuple[Pace, Course] | Refusal | None:
        """None if it stays, or is at a table."""
        if refusal := why_not_up(state, seat, self.unit, "movement"):
            return refusal
        unit = state.units[self.unit]
        if self.how == "still":
            moves = self != Move(self.unit)
            return Refusal(f"That takes MP: say whether {unit.name} walked, ran or jumped.", RULE) if moves else None
        if refusal := self.why_not_this_way(unit):
            return refusal
        if state.board:
            course = self._course(pace := self.pace(state))
            return course if isinstance(course, Refusal) else (pace, course)
        if self.to or self.facing is not None or self.steps or self.climb:
            return Refusal("At a table the referee has no map: move the miniature, and give its hexes.", RULE)
        return self.why_too_far(unit) or why_no_hazard(unit, self.how, self.hexes, self.hazards)

    def why_not_this_way(self, unit: Unit) -> Refusal | None:
        """Wherever it goes."""
        if unit.turn.moved not in ("still", self.how):
            return Refusal(f"{unit.name} has begun to {verb(unit, unit.turn.moved)}, and keeps to that.", RULE)
        if (self.masc or self.speed_demon or self.acrobat or self.lateral_shifts) and (why := self._why_not_so(unit)):
            return why
        return self._why_not_from_there(unit) if unit.prone or self.stand_up or self.go_prone else None

    def pace(self, battle: Battle) -> Pace:
        unit = battle.units[self.unit]
        mp = self.points(unit) - unit.turn.spent - self._overhead
        return Pace.of(battle, unit, self.how, mp if mp > 0 else 0, self.stand_up, self.climb)

    @property
    def _overhead(self) -> int:
        if not (self.stand_up or self.go_prone or self.climb):
            return 0
        return speeds.STAND_UP_MP * self.stand_up + speeds.GO_PRONE_MP * self.go_prone + abs(self.climb)

    def course(self, battle: Battle) -> Course | Refusal:
        """On a board."""
        return self._course(self.pace(battle))

    def _course(self, pace: Pace) -> Course | Refusal:
        course = self._why_no_course(pace) or self._plot(pace)
        if isinstance(course, Course) and course.path.mp and not self._overhead:
            return course
        if isinstance(course, Course) and self.go_prone and course.path.mp > pace.mp:
            return Refusal(f"{self.unit} has no MP left to drop to the ground with.", RULE)
        return self.why_too_far(pace.unit) or course

    def _why_no_course(self, pace: Pace) -> Refusal | None:
        if self.hexes or self.lateral_shifts or self.hazards:
            return Refusal("On screen the referee counts hexes and calls for rolls: give `to`, or `steps`.", RULE)
        if self.steps and (self.to or self.how == "jumped" or (self.facing is not None and not self.stand_up)):
            return Refusal("Give a hex and a facing, or else the steps of a walk or a run.", RULE)
        if self.climb and pace.mover != "vtol":
            return Refusal("Only a VTOL climbs or dives.", RULE)
        if self.climb < 0 and self.climb < -pace.height:
            return Refusal(f"{self.unit} can dive by {counted(pace.height, 'level')} at the most.", RULE)
        return None

    def _plot(self, pace: Pace) -> Course | Refusal:
        if self.steps:
            return pace.by(self.steps, pace.start.facing if self.facing is None else self.facing)
        keeps_facing = self.facing is None and not self.to
        return pace.to(self.to or pace.start.hex, pace.start.facing if keeps_facing else self.facing)

    def _why_not_so(self, unit: Unit) -> Refusal | None:
        if self.masc and not condition.has(unit, "masc"):
            return Refusal(f"{unit.name} has no working MASC.", MASC)
        if self.masc and unit.turn.masc is False:
            return Refusal(f"{unit.name}'s MASC has failed for this turn.", MASC)
        if self.masc and self.how != "ran":
            return Refusal("MASC helps only a run.", MASC)
        if self.speed_demon and self.how != "ran":
            return Refusal("Speed Demon helps only a run.", ABILITIES)
        if self.acrobat and self.how != "jumped":
            return Refusal("Acrobat helps only a jump.", ABILITIES)
        if self.speed_demon or self.acrobat:
            ability: Ability = "acrobat" if self.acrobat else "speed_demon"
            if refusal := _why_lacking(unit, ability, "Acrobat" if self.acrobat else "Speed Demon"):
                return refusal
        if not self.lateral_shifts:
            return None
        if unit.design.kind != "mech" or self.how == "jumped" or self.lateral_shifts > self.hexes:
            return Refusal("A lateral shift is one of the hexes that a 'Mech walks or runs.", RULE)
        return None if unit.design.motion == "quad" else _why_lacking(unit, "maneuvering_ace", "Maneuvering Ace")

    def _why_not_from_there(self, unit: Unit) -> Refusal | None:
        if self.go_prone and (unit.design.kind != "mech" or self.how == "jumped"):
            return Refusal("Only a 'Mech that walks or runs can drop to the ground.", speeds.STANDING)
        if not unit.prone:
            return Refusal(f"{unit.name} isn't prone.", speeds.STANDING) if self.stand_up else None
        if self.how == "jumped":
            return Refusal(f"{unit.name} began the turn prone, so it can't jump.", speeds.STANDING)
        if self.stand_up:
            return speeds.why_cant_stand(unit)
        if self.hexes or self.go_prone:
            return Refusal(f"{unit.name} is prone, and can only turn until it stands up.", speeds.STANDING)
        return None

    def why_too_far(self, unit: Unit) -> Refusal | None:
        left = self.points(unit) - unit.turn.spent
        if left <= 0:
            return Refusal(f"{unit.name} has no MP to {verb(unit, self.how)} with.", RULE)
        needed = self.hexes + self.lateral_shifts * (speeds.LATERAL_SHIFT_MP - 1) + self._overhead
        if needed <= left or (self.stand_up and needed == speeds.STAND_UP_MP and not unit.turn.spent):
            return None  # 1 MP is enough only to stand up
        does = verb(unit, self.how)
        return Refusal(f"That takes at least {needed} MP, and {unit.name} has {left} to {does} with.", RULE)

    def points(self, unit: Unit) -> int:
        turn = unit.turn
        masc, speed_demon = self.masc or turn.masc is True, self.speed_demon or turn.speed_demon
        return speeds.movement_points(unit, self.how, masc=masc, speed_demon=speed_demon, acrobat=self.acrobat)

    def follow(self, plan: tuple[Pace, Course] | None, state: Battle, table: Table) -> None:
        unit = state.units[self.unit]
        unit.phase.acted = True
        if self.how == "still":
            table.say("{unit} stays where it is.", unit=unit.name)
            return
        come_out(state, table, unit)
        if self.acrobat and not _jets_hold(table, unit):
            return
        unit.turn.moved = self.how
        if self.speed_demon and not unit.turn.speed_demon:
            unit.turn.speed_demon = True
            table.say("{unit} uses Speed Demon, and makes no weapon attack this turn.", unit=unit.name)
        if self.masc and unit.turn.masc is None and not _masc_holds(state, table, unit):
            unit.phase.acted = (unit.prone and not self.stand_up) or not condition.can_act(unit)
            return
        if self.stand_up and not stand_up(state, table, unit, self.points(unit)):
            return
        arrived = travel(table, *plan) if plan else self._go(state, table, unit)
        if arrived and self.go_prone:
            unit.prone = True
            table.say("{unit} drops to the ground.", unit=unit.name)

    def _go(self, battle: Battle, table: Table, unit: Unit) -> bool:
        unit.turn.hexes = self.hexes
        table.say("{unit} {goes}s {far}.", unit=unit.name, goes=verb(unit, self.how), far=_far(self.hexes))
        return cross(battle, table, unit, self.hazards) and land(battle, table, unit)

    def _destination(self, battle: Battle) -> str:
        unit = battle.units[self.unit]
        course = self.course(battle) if unit.place or battle.place_of(unit) else None
        if not isinstance(course, Course):
            return f"to {self.to}" if self.to else "on"
        where = f"to {course.end.hex}" if course.path.entered else "on the spot"
        return f"{where}, facing {COMPASS[course.end.facing]}"

    def describe(self, state: Battle) -> str:
        steps = ["stand up"] * self.stand_up
        if self.how == "still":
            steps.append("stay")
        elif state.board:
            steps.append(f"{verb(state.units[self.unit], self.how)} {self._destination(state)}")
        elif self.hexes or not (self.stand_up or self.go_prone):
            steps.append(f"{verb(state.units[self.unit], self.how)} {_far(self.hexes)}")
        helps = {"with MASC": self.masc, "as a Speed Demon": self.speed_demon, "as an Acrobat": self.acrobat}
        steps += [words for words, used in helps.items() if used] + ["go prone"] * self.go_prone
        return f"{self.unit}: {', '.join(steps)}"


def _far(hexes: int) -> str:
    return counted(hexes, "hex", "hexes") if hexes else "on the spot"


def _jets_hold(table: Table, unit: Unit) -> bool:
    rolled, figures = table.roll(D6, unit.seat, f"{unit.name}'s Acrobat"), unit.tables.abilities
    holds = rolled < figures.acrobat_fails
    effect = f"{figures.acrobat} more jumping MP" if holds else "the jets fail, and it doesn't move this turn"
    table.say("{unit} rolls {rolled} for Acrobat: {effect}.", unit=unit.name, rolled=rolled, effect=effect)
    return holds


def _masc_holds(battle: Battle, table: Table, unit: Unit) -> bool:
    unit.masc_step, unit.masc_turn = speeds.masc_step(battle, unit), battle.turn
    needed = unit.tables.rolls.masc[unit.masc_step]
    rolled = table.roll(TWO_D6, unit.seat, f"{unit.name}'s MASC, needing {needed}")
    unit.turn.masc = holds = rolled >= needed
    told = "{unit}'s MASC needs {needed}, and rolls {rolled}: " + ("it holds." if holds else "it fails, in every leg.")
    table.say(told, unit=unit.name, needed=needed, rolled=rolled)
    if not holds:
        damage.before_damage(battle, unit, None)
        if unit.design.kind == "protomech":
            criticals.hit_protomech(table, unit, "L", unit.seat)
        else:
            for leg in unit.design.legs:
                damage.explode(table, unit, criticals.hit_any_slot(table, unit, leg, unit.seat), unit.seat)
        piloting.settle(battle, table, unit)
    return holds
