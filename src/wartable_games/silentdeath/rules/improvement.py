"""Crew who have survived a battle may roll to raise a skill, and then pay for it."""

from wartable.engine.dice import D10
from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import counted
from wartable_games.silentdeath.rules.checks import why_cant_pay, why_not_refitting
from wartable_games.silentdeath.rules.crews import BEST, AboutCrew
from wartable_games.silentdeath.rules.purse import book
from wartable_games.silentdeath.rules.state import Campaign, Crew, Skill

RULE = "silentdeath.ruling.17"


def improves(rolled: int, level: int) -> bool:
    return rolled > level


def may_rise(member: Crew) -> list[Skill]:
    """The skills that they may roll for, the likeliest to rise first."""
    skills: list[Skill] = ["gunnery", "piloting"] if member.gunnery <= member.piloting else ["piloting", "gunnery"]
    return [skill for skill in skills if member.may_roll and 0 < getattr(member, skill) < BEST]


def _at_stake(member: Crew, skill: Skill) -> str:
    return f"{member.name}'s {skill.capitalize()} of {getattr(member, skill)}"


def _read_roll(table: Table, seat: str, member: Crew, skill: Skill, rolled: int) -> None:
    level = getattr(member, skill)
    member.may_roll, member.may_improve = False, skill if improves(rolled, level) else None
    verdict = "it may rise" if member.may_improve else "no gain"
    template = "{seat}'s {crew} rolls {rolled} against {skill} {level}: {verdict}."
    facts = {"crew": member.name, "rolled": rolled, "skill": skill.capitalize(), "level": level, "verdict": verdict}
    table.say(template, seat=seat, **facts)


class RollToImprove(AboutCrew):
    skill: Skill = "gunnery"

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_refitting(state, seat):
            return refusal
        if not (member := state.member_of(seat, self.crew)):
            return self.stranger()
        if not member.may_roll:
            return Refusal(f"{member.name} has rolled already, or wasn't in the battle.", RULE)
        if self.skill not in may_rise(member):
            return Refusal(
                f"{member.name} has no {self.skill.capitalize()} that could rise.", "silentdeath.improvement"
            )
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        member = self.member(state, seat)
        _read_roll(table, seat, member, self.skill, table.roll(D10, seat, _at_stake(member, self.skill)))

    def describe(self, state: Campaign) -> str:
        return f"Roll for {self.member(state).name}'s {self.skill.capitalize()}"


class RollForSurvivors(Order[Campaign]):
    """Everybody who may still roll does. Those who aren't named in `skills` roll for their lower one."""

    skills: dict[str, Skill] = {}

    def rolls(self, state: Campaign, seat: str) -> list[tuple[Crew, Skill]]:
        survivors = ((member, may_rise(member)) for member in state.crew_of(seat))
        return [(member, self.skills.get(member.id, skills[0])) for member, skills in survivors if skills]

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_refitting(state, seat):
            return refusal
        for crew, skill in self.skills.items():
            if refusal := RollToImprove(crew, skill).why_not(state, seat):
                return refusal
        return None if self.rolls(state, seat) else Refusal("You have no survivor who may still roll.", RULE)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        rolls = self.rolls(state, seat)
        totals = table.roll_all(D10, seat, [_at_stake(member, skill) for member, skill in rolls])
        for (member, skill), rolled in zip(rolls, totals, strict=True):
            _read_roll(table, seat, member, skill, rolled)

    def describe(self, state: Campaign) -> str:
        return "Roll for all survivors"


class Improve(AboutCrew):
    """Pay for the rise that a roll has allowed."""

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_refitting(state, seat):
            return refusal
        if not (member := state.member_of(seat, self.crew)):
            return self.stranger()
        if not member.may_improve:
            return Refusal(f"{member.name} has made no roll that allows a rise.", RULE)
        return why_cant_pay(state, seat, state.tables.improvement, RULE)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        member = self.member(state, seat)
        skill, member.may_improve = member.may_improve or "gunnery", None
        setattr(member, skill, min(getattr(member, skill) + 1, BEST))
        template = "{seat} improves {crew} to {skills}"
        book(state, table, seat, -state.tables.improvement, template, crew=member.name, skills=member.skills)

    def describe(self, state: Campaign) -> str:
        member = self.member(state)
        return f"Raise {member.name}'s {str(member.may_improve).capitalize()} ({state.tables.improvement})"


class ImproveAll(Order[Campaign]):
    """Pay for several rises at once: all of them, or none."""

    crew: list[str]

    def rises(self) -> list[Improve]:
        return [Improve(member) for member in dict.fromkeys(self.crew)]

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if not self.crew:
            return Refusal("Choose at least one rise to pay for.", RULE)
        for rise in self.rises():
            if refusal := rise.why_not(state, seat):
                return refusal
        return why_cant_pay(state, seat, state.tables.improvement * len(self.rises()), RULE)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        for rise in self.rises():
            rise.carry_out(state, seat, table)

    def describe(self, state: Campaign) -> str:
        count = len(self.rises())
        return f"Raise {counted(count, 'skill')} ({state.tables.improvement * count})"
