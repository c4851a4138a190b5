"""The Systems action. The text gives it no rule, so this is a stand-in."""

from typing import Literal

from wartable.engine.parsing import Name, Note
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable_games.mechops.rules.actions import Action
from wartable_games.mechops.rules.aspects import has_its_own_rule
from wartable_games.mechops.rules.state import Fight, Ground, Unit

RULE = "mechops.ruling.16"
LIMITS = "mechops.umpire.systems"
MOST_ASPECTS = 12


class Systems(Action):
    aspect: Name
    on: Literal["unit", "zone"] = "unit"
    remove: bool = False
    line: Note = ""

    def holder(self, fight: Fight, unit: Unit) -> tuple[str, Unit | Ground]:
        return (unit.name, unit) if self.on == "unit" else (unit.zone, fight.zones[unit.zone])

    def why_cant(self, fight: Fight, unit: Unit) -> Refusal | None:
        name, holder = self.holder(fight, unit)
        if self.remove and self.aspect not in holder.systems:
            return Refusal(f"No Systems action put {self.aspect} on {name}.", RULE)
        if self.remove:
            return None
        if has_its_own_rule(self.aspect):
            return Refusal(f"{self.aspect} has a rule of its own, and can't come from Systems.", LIMITS)
        wanted = self.aspect.strip().lower()
        for aspect in holder.aspects + holder.systems:
            if aspect.strip().lower() == wanted:
                return Refusal(f"{name} has {self.aspect} already.", LIMITS)
        if len(holder.systems) >= MOST_ASPECTS:
            return Refusal(f"{name} has {MOST_ASPECTS} aspects from Systems already.", LIMITS)
        return None

    def act(self, fight: Fight, unit: Unit, table: Table) -> None:
        name, holder = self.holder(fight, unit)
        (holder.systems.remove if self.remove else holder.systems.append)(self.aspect)
        if not table.keeps_log:
            return
        template = "{unit} works its systems: {holder} {gets} {aspect}" + (". “{line}”" if self.line else ".")
        gets = "loses" if self.remove else "gains"
        table.say(template, unit=unit.name, holder=name, gets=gets, aspect=self.aspect, line=self.line)

    def describe(self, state: Fight) -> str:
        name, _ = self.holder(state, state.actor)
        return f"Systems: take {self.aspect} off {name}" if self.remove else f"Systems: put {self.aspect} on {name}"
