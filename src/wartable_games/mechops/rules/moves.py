"""The Move action: changing zone, standing up and fleeing."""

from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import counted
from wartable_games.mechops.rules.actions import Action, why_cant_jump, why_no_zone, why_not_upright
from wartable_games.mechops.rules.cards import Speed
from wartable_games.mechops.rules.state import Fight, Unit

RULE = "mechops.move"


def why_cant_walk(unit: Unit) -> Refusal | None:
    if not unit.card.walk:
        return Refusal(f"{unit.name} has no walking speed.", "mechops.umpire.immobile")
    return why_not_upright(unit)


class Move(Action):
    to: str
    jump: bool = False

    def is_half(self, unit: Unit) -> bool:
        return unit.card.pace is Speed.SLOW and unit.heading != self.to

    def why_cant(self, fight: Fight, unit: Unit) -> Refusal | None:
        if refusal := why_no_zone(fight, self.to) or why_cant_walk(unit) or why_cant_jump(unit, self.jump):
            return refusal
        zones = fight.zones[unit.zone].distance[self.to]
        if not zones:
            return Refusal(f"{unit.name} is in {self.to} already.", RULE)
        if zones > unit.card.reach:
            return Refusal(f"{self.to} is {counted(zones, 'zone')} away, too far at {unit.card.pace} speed.", RULE)
        return None

    def act(self, fight: Fight, unit: Unit, table: Table) -> None:
        if self.jump:
            unit.jumped_round = fight.round
        half = self.is_half(unit)
        template = "{unit} {moves} half way to {to}." if half else "{unit} {moves} from {start} to {to}."
        table.say(template, unit=unit.name, moves="jumps" if self.jump else "moves", start=unit.zone, to=self.to)
        if half:
            unit.heading = self.to
        else:
            unit.zone, unit.heading = self.to, None

    def describe(self, state: Fight) -> str:
        return f"{'Jump' if self.jump else 'Move'}{' half way' if self.is_half(state.actor) else ''} to {self.to}"


class StandUp(Action):
    def why_cant(self, fight: Fight, unit: Unit) -> Refusal | None:
        return None if unit.prone else Refusal(f"{unit.name} is on its feet.", RULE)

    def act(self, fight: Fight, unit: Unit, table: Table) -> None:
        unit.prone = False
        table.say("{unit} gets back on its feet.", unit=unit.name)


class Flee(Action):
    def why_cant(self, fight: Fight, unit: Unit) -> Refusal | None:
        home = fight.sides[unit.side].home
        if unit.zone != home:
            return Refusal(f"{unit.name} can flee only from {home}, where its side started.", "mechops.ruling.17")
        return why_cant_walk(unit)

    def act(self, fight: Fight, unit: Unit, table: Table) -> None:
        unit.status = "fled"
        table.say("{unit} flees the field.", unit=unit.name)
