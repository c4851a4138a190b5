"""The Maneuver action."""

from wartable.engine.dice import FATE
from wartable.engine.refusals import Refusal
from wartable.engine.table import Modifier, Sum, Table
from wartable_games.mechops.rules.abilities import note, why_must_stay
from wartable_games.mechops.rules.actions import Action, why_cant_jump, why_not_a_target, why_not_upright
from wartable_games.mechops.rules.aspects import Tags, bonuses, spend, tagging, why_cant_tag
from wartable_games.mechops.rules.rolls import Contest, Edge, opposition
from wartable_games.mechops.rules.state import Ability, Fight, Unit

OUTMANEUVERS = (Edge.OUTMANEUVERED, Edge.BOTH)
FLANKS = (Edge.PINCER, Edge.FLANKED, Edge.BOTH)
GAINS = {
    Edge.NOTHING: "no effect",
    Edge.OUTMANEUVERED: "Outmaneuvered",
    Edge.PINCER: "Flanked, caught between two",
    Edge.FLANKED: "Flanked",
    Edge.BOTH: "Flanked and Outmaneuvered",
}


class Maneuver(Action):
    target: str
    jump: bool = False
    tags: Tags = []

    def why_cant(self, fight: Fight, unit: Unit) -> Refusal | None:
        if refusal := why_not_a_target(fight, unit, self.target):
            return refusal
        if (unit.prone or unit.this_round) and (refusal := why_not_upright(unit) or why_must_stay(unit)):
            return refusal
        if self.jump and (refusal := why_cant_jump(unit, self.jump)):
            return refusal
        return why_cant_tag(fight, fight.units[self.target], self.tags) if self.tags else None

    def contest(self, fight: Fight) -> Contest:
        unit, target, tables = fight.units[fight.to_act[0]], fight.units[self.target], fight.tables
        mine = [Modifier("Piloting", unit.piloting), Modifier("Speed", unit.card.walk)]
        if self.jump:
            mine.append(Modifier("Jump", tables.maneuver.jump))
        if unit.abilities and Ability.MANEUVERING_ACE in unit.abilities:
            mine.append(Modifier(Ability.MANEUVERING_ACE.label, tables.abilities.maneuvering_ace))
        if unit.flanked or unit.flanked_last_round:
            mine.append(Modifier("Flanked" if unit.flanked else "Flanked last round", tables.maneuver.flanked))
        if self.tags:
            mine += bonuses(self.tags, tables.tag.roll)
        second_unit = target.outmaneuvered_by not in (None, unit.name)
        theirs = opposition(target.piloting, target.card.walk, tables.maneuver.defending)
        return Contest(tuple(mine), theirs, tables.maneuver, second_unit)

    def act(self, fight: Fight, unit: Unit, table: Table) -> None:
        contest, target = self.contest(fight), fight.units[self.target]
        if self.tags:
            spend(fight, table, self.tags, "Maneuver")
        fate = table.roll(FATE, unit.seat, f"{unit.name}'s Maneuver against {target.name}")
        edge = contest.outcome(fate)
        note(unit, "moved")
        if table.keeps_log:
            table.say(
                "{unit} maneuvers against {target}. {mine} against {theirs}: {gain}.",
                unit=unit.name,
                target=target.name,
                mine=Sum((*contest.mine, Modifier("dice", fate))),
                theirs=Sum(contest.theirs),
                gain=GAINS[edge],
            )
        if self.jump:
            unit.jumped_round = fight.round
        if edge in OUTMANEUVERS:
            target.outmaneuvered_by = target.outmaneuvered_by or unit.name
        if edge in FLANKS:
            target.flanked = target.flanked_this_round = True
            if edge is Edge.PINCER:
                target.outmaneuvered_by = None
            elif unit.flanked:
                unit.flanked = False
                table.say("{unit} is no longer Flanked.", unit=unit.name)

    def describe(self, state: Fight) -> str:
        return f"Maneuver against {self.target}{', jumping' if self.jump else ''}{tagging(self.tags)}"
