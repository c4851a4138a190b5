"""Crew who have survived a battle may roll to raise a skill, and then pay for it."""

from wartable.engine.dice import D10
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable_games.silentdeath.rules.checks import why_cant_pay, why_not_refitting
from wartable_games.silentdeath.rules.crews import BEST, AboutCrew
from wartable_games.silentdeath.rules.purse import book
from wartable_games.silentdeath.rules.state import Campaign, Skill

RULE = "silentdeath.ruling.17"


def improves(rolled: int, level: int) -> bool:
    return rolled > level


class RollToImprove(AboutCrew):
    skill: Skill = "gunnery"

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_refitting(state, seat):
            return refusal
        if not (member := state.member_of(seat, self.crew)):
            return self.stranger()
        if not member.may_roll:
            return Refusal(f"{member.name} has rolled already, or wasn't in the battle.", RULE)
        if not 0 < getattr(member, self.skill) < BEST:
            return Refusal(
                f"{member.name} has no {self.skill.capitalize()} that could rise.", "silentdeath.improvement"
            )
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        member = self.member(state, seat)
        level, skill = getattr(member, self.skill), self.skill.capitalize()
        rolled = table.roll(D10, seat, f"{member.name}'s {skill} of {level}")
        member.may_roll, member.may_improve = False, self.skill if improves(rolled, level) else None
        verdict = "it may rise" if member.may_improve else "no gain"
        template = "{seat}'s {crew} rolls {rolled} against {skill} {level}: {verdict}."
        table.say(template, seat=seat, crew=member.name, rolled=rolled, skill=skill, level=level, verdict=verdict)

    def describe(self, state: Campaign) -> str:
        return f"Roll for {self.member(state).name}'s {self.skill.capitalize()}"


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
