"""Single rules, worked out without a game."""

from operator import gt
from typing import Annotated, Any, Literal

from msgspec import Meta

from wartable.engine.dice import TWO_D6
from wartable.engine.fields import about
from wartable.engine.refusals import Refused
from wartable.engine.ruleset import Calculator
from wartable.engine.table import Modifier
from wartable.tabletop.shapes import Base
from wartable_games.tcs.rules import maneuvers, rolls
from wartable_games.tcs.rules.activation import blocks
from wartable_games.tcs.rules.deployment import Heading
from wartable_games.tcs.rules.maneuvers import Mode, Shape, Side, Speed
from wartable_games.tcs.rules.profiles import shipped
from wartable_games.tcs.rules.tables import Tables, fielded

Units = Annotated[int, Meta(ge=0, le=1000)]
Stat = Annotated[int, Meta(ge=-100, le=100)]


class Maneuver(Calculator, kw_only=True):
    """Where a maneuver ends, starting from 0, 0."""

    results = {"x": "Inches to the right", "y": "Inches up"}

    shape: Annotated[Shape, about("Maneuver", labels={shape: shape.label for shape in Shape}, example=Shape.BANK)]
    side: Annotated[Side | None, about("To the", example="left")] = None
    speed: Annotated[Speed, about("Speed", example=2)]
    heading: Annotated[Heading, about("Heading", "Degrees clockwise from straight up.")] = 0
    mode: Annotated[Mode, about("Scale")] = "space"

    def answer_by(self, tables: Tables, /) -> dict[str, Any]:
        if self.shape.has_sides and not self.side:
            raise Refused(f"A {self.shape.label} goes to the left or the right.", "tcs.maneuvers")
        start = Base(0, 0, self.heading, 1)
        end = maneuvers.Maneuver(self.shape, self.speed, self.side).end(start, tables.scales[self.mode])
        return {"x": round(end.x, 6) + 0.0, "y": round(end.y, 6) + 0.0, "heading": round(float(end.heading), 6) % 360}


class Range(Calculator):
    """The range band of a distance, and whether a Target Lock reaches."""

    results = {"band": "Range", "lock": "Within a lock's reach"}

    inches: Annotated[float, Meta(ge=0, le=100_000), about("Inches", example=9.4)]
    mode: Annotated[Mode, about("Scale")] = "space"

    def answer_by(self, tables: Tables, /) -> dict[str, Any]:
        band = tables.scales[self.mode].band(self.inches)
        return {"band": band if band <= maneuvers.BANDS else None, "lock": band <= maneuvers.LOCK_BANDS}


class Activation(Calculator):
    """The blocks in which ground units activate, in order of play."""

    first: Annotated[Units, about("Units with the initiative", example=7)]
    second: Annotated[Units, about("Units without it", example=2)]

    def answer(self) -> dict[str, Any]:
        return {"blocks": [size for _, size in blocks(self.first, self.second)]}


class Attack(Calculator):
    """The chance to hit a squad, and to send it to the Morale chart."""

    results = {"morale_test": "Morale test"}
    gives_chances = True

    accuracy: Annotated[Stat, about("Accuracy", "With all modifiers.", example=2)]
    agility: Annotated[Stat, about("Agility", "With all modifiers.", example=8)]
    morale: Annotated[Stat, about("The target's Morale", example=10)]

    def answer(self) -> dict[str, Any]:
        aim = rolls.Aim((Modifier("Accuracy", self.accuracy),), (Modifier("Agility", self.agility),), self.morale)
        return {"hit": str(TWO_D6.chance(aim.hits)), "morale_test": str(TWO_D6.chance(aim.shocks))}


class Casualty(Calculator):
    """Who falls to a casualty roll."""

    squad: Annotated[Literal["stormtroopers", "rebels"], about("Squad")]
    alive: Annotated[
        tuple[Units, Units, Units], about("Alive", "Riflemen, specialists and commander.", example=(6, 0, 1))
    ]
    roll: Annotated[int, Meta(ge=2, le=11), about("Roll", "On a 12, the attacker chooses.", example=10)]

    def answer_by(self, tables: Tables, /) -> dict[str, Any]:
        stormtroopers, rebels = shipped().squads
        personnel = fielded(rebels if self.squad == "rebels" else stormtroopers, tables).personnel
        full = [group.count for group in personnel]
        if not any(self.alive) or any(map(gt, self.alive, full)):
            raise Refused(
                f"The squad needs somebody alive, and has at most {', '.join(map(str, full))}.", "tcs.casualties"
            )
        return {"killed": personnel[rolls.casualty(personnel, self.alive, self.roll)].role}


CALCULATORS: dict[str, type[Calculator]] = {
    "attack": Attack,
    "maneuver": Maneuver,
    "range": Range,
    "activation": Activation,
    "casualty": Casualty,
}
