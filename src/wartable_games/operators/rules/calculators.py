"""Single rules, worked out without a game."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from wartable.engine.fields import about
from wartable.engine.refusals import Refused
from wartable.engine.ruleset import Calculator
from wartable.engine.table import Modifier, total
from wartable.engine.words import counted
from wartable_games.operators.rules import quick, scenarios, smash_and_grab
from wartable_games.operators.rules.forces import Rating
from wartable_games.operators.rules.options import Numbers
from wartable_games.operators.rules.state import Scenario


class Length(Calculator, kw_only=True):
    """How many turns a scenario lasts."""

    scenario: Annotated[
        Literal["smash_and_grab", "ransom"],
        about("Scenario", labels={"smash_and_grab": "Smash and Grab", "ransom": "Ransom"}),
    ]
    roll: Annotated[int, about("The D10", example=5)]

    def answer_by(self, numbers: Numbers) -> dict[str, Any]:
        if not 1 <= self.roll <= 10:
            raise Refused(f"A D10 gives 1 to 10, never {self.roll}.", "operators.length")
        return {"turns": scenarios.length(Scenario(self.scenario), self.roll) + numbers.extra_turns}


class Rescue(Calculator, kw_only=True):
    """Who wins Smash and Grab."""

    prisoners: Annotated[int, about("Prisoners", example=5)]
    rescued: Annotated[int, about("Rescued", example=3)]

    def answer(self) -> dict[str, Any]:
        if not 1 <= self.prisoners <= smash_and_grab.MOST_PRISONERS:
            raise Refused(f"1D5 gives 1 to 5 prisoners, never {self.prisoners}.", "operators.ruling.5")
        if not 0 <= self.rescued <= self.prisoners:
            reason = f"Of {counted(self.prisoners, 'prisoner')}, {self.rescued} can't be rescued."
            raise Refused(reason, "operators.ruling.8")
        winner, victory = smash_and_grab.verdict(self.prisoners, self.rescued)
        return {"winner": winner, "victory": victory}


class Attack(Calculator, kw_only=True):
    """The odds of one attack in quick combat, which is a stand-in."""

    results = {"hit": "A hit", "wound": "A wound to the target"}
    gives_chances = True

    skill: Annotated[Rating, about("Ranged or close skill", example=5)]
    power: Annotated[Rating, about("The weapon's power", example=2)] = 0
    armor: Annotated[Rating, about("The target's armor", example=5)]
    cover: Annotated[bool, about("The target has cover")] = False
    leader: Annotated[bool, about("Within a leader's reach")] = False
    melee: Annotated[int, Meta(ge=1, le=100), about("Models that it may strike", "More than 1 is into melee.")] = 1

    def answer_by(self, numbers: Numbers) -> dict[str, Any]:
        into_melee = numbers.into_melee * (self.melee > 1)
        shifts = self.skill, numbers.cover * self.cover, numbers.leader * self.leader, into_melee
        saves = dict.fromkeys(map(str, range(self.melee)), self.armor - self.power)
        shot = quick.Shot(tuple(Modifier("", shift) for shift in shifts), saves)
        return {"hit": str(quick.chance_to_hit(total(shot.to_hit))), "wound": str(quick.chances_to_wound(shot)["0"])}


CALCULATORS: dict[str, type[Calculator]] = {"length": Length, "rescue": Rescue, "attack": Attack}
