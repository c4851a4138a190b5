"""MechWarriors: crewing units, training and healing."""

from typing import Annotated

from msgspec import Meta

from wartable.engine.orders import Order
from wartable.engine.parsing import Name
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import counted
from wartable_games.nachtfalke.rules import costs
from wartable_games.nachtfalke.rules.checks import (
    why_besieged,
    why_cant_pay,
    why_no_base,
    why_no_room,
    why_not_allocating,
    why_not_in,
    why_not_own,
)
from wartable_games.nachtfalke.rules.control import dismount
from wartable_games.nachtfalke.rules.geography import NodeType
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.tables import MOST_WOUNDS
from wartable_games.nachtfalke.rules.terms import Kind, Phase, Rating
from wartable_games.nachtfalke.rules.treasury import book
from wartable_games.nachtfalke.rules.units import Pilot

RULE, CREW_RULE = "nachtfalke.mechwarriors", "nachtfalke.ruling.24"


def hire(state: Campaign, seat: str, kind: Kind, rating: Rating, name: str | None) -> Pilot:
    """A new pilot. One without a name gets the player's next call sign."""
    player, signs = state.players[seat], state.tables.call_signs
    rounds, place = divmod(player.pilots_hired, len(signs))
    sign = signs[(place + 7 * state.seats.index(seat)) % len(signs)] + (f" {rounds + 1}" if rounds else "")
    player.pilots_hired += 1
    return Pilot(f"p{player.letter}{player.pilots_hired}", name or sign, kind, rating)


class Crew(Order[Campaign]):
    """Put a spare `pilot` in an empty unit or, with none named, a new one of the given rating."""

    unit: str
    pilot: str | None = None
    rating: Rating = Rating.ULTRA_GREEN
    name: Name | None = None

    def _spare(self, state: Campaign) -> Pilot | None:
        spares = state.players[state.units[self.unit].owner].spares
        return next((pilot for pilot in spares if pilot.id == self.pilot), None)

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_allocating(state, seat) or why_not_own(state, seat, self.unit):
            return refusal
        unit = state.units[self.unit]
        if unit.pilot:
            return Refusal(f"{unit.name} has a pilot: {unit.pilot.name}.", CREW_RULE)
        if refusal := why_besieged(state, seat, unit.node, "crew a unit") or why_no_room(state, seat, more=0):
            return refusal
        if self.pilot is None:
            wp = state.tables.ratings[self.rating].wp
            no_base = why_no_base(state, seat, "hire trained pilots") if wp else None
            return no_base or why_cant_pay(state, seat, wp, RULE)
        spare = self._spare(state)
        if not spare:
            return Refusal(f"You have no spare pilot {self.pilot[:80]!r}.", CREW_RULE)
        if spare.kind is not unit.kind:
            return Refusal(f"{spare.name} is {spare.kind.label} crew, and can't take {unit.name}.", CREW_RULE)
        if spare.dismounted_at not in (None, unit.node):
            reason = f"{spare.name} dismounted at {spare.dismounted_at}, and can take a unit elsewhere from next turn."
            return Refusal(reason, CREW_RULE)
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        unit = state.units[self.unit]
        changing_seats = any(pilot.dismounted_at == unit.node for pilot in state.pilots_of(seat))
        if state.enemies(seat, state.nodes[unit.node].owner) and not changing_seats:
            for each in state.units_at(unit.node):  # nobody could attack empty units, so they take no node this turn
                each.in_workshop |= each.owner == seat and not each.pilot
        if spare := self._spare(state):
            state.players[seat].spares.remove(spare)
            unit.pilot = spare
            table.say("{seat} puts {pilot} in {unit}.", seat=seat, pilot=spare.name, unit=unit.name)
        else:
            pilot = unit.pilot = hire(state, seat, unit.kind, self.rating, self.name)
            template = "{seat} hires {pilot}, {skills}, for {unit}"
            facts = {"pilot": pilot.name, "skills": str(pilot.skills), "unit": unit.name}
            book(state, table, seat, -state.tables.ratings[self.rating].wp, template, **facts)

    def describe(self, state: Campaign) -> str:
        spare = self._spare(state)
        return f"Put {spare.name if spare else 'a recruit'} in {state.units[self.unit].name}"


class Dismount(Order[Campaign]):
    """Make a unit's pilot a spare."""

    unit: str

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_allocating(state, seat) or why_not_own(state, seat, self.unit):
            return refusal
        unit = state.units[self.unit]
        return None if unit.pilot else Refusal(f"{unit.name} has no pilot.", CREW_RULE)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        unit = state.units[self.unit]
        dismount(state, unit)
        table.say("{seat} takes the pilot out of {unit}.", seat=seat, unit=unit.name)

    def describe(self, state: Campaign) -> str:
        return f"Take the pilot out of {state.units[self.unit].name}"


class ForPilot(Order[Campaign]):
    """Something bought for one of the player's pilots."""

    pilot: str

    def whose(self, state: Campaign) -> tuple[str, Pilot]:
        for unit in state.units.values():
            if unit.pilot and unit.pilot.id == self.pilot:
                return unit.owner, unit.pilot
        return next(
            (s, pilot) for s, player in state.players.items() for pilot in player.spares if pilot.id == self.pilot
        )

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_allocating(state, seat):
            return refusal
        pilot = next((pilot for pilot in state.pilots_of(seat) if pilot.id == self.pilot), None)
        if not pilot:
            return Refusal(f"You have no pilot {self.pilot[:80]!r} at liberty.", RULE)
        return self.why_not_for(pilot, state, seat) or why_cant_pay(state, seat, self.cost(state), RULE)

    def why_not_for(self, pilot: Pilot, state: Campaign, seat: str) -> Refusal | None:
        raise NotImplementedError

    def cost(self, state: Campaign) -> int:
        return 0


class Train(ForPilot):
    def cost(self, state: Campaign) -> int:
        return costs.training_costs(state.tables)[self.whose(state)[1].rating]

    def why_not_for(self, pilot: Pilot, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_in(state, Phase.ALLOCATION):
            return refusal
        if not pilot.rating.next:
            return Refusal(f"{pilot.name} is {pilot.skills}, and can rise no further.", RULE)
        if pilot.trained == state.turn:
            return Refusal(f"{pilot.name} has risen one rating this turn already.", "nachtfalke.ruling.25")
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        wp, (_, pilot) = self.cost(state), self.whose(state)
        pilot.rating, pilot.trained = pilot.rating.next or pilot.rating, state.turn
        book(state, table, seat, -wp, "{seat} trains {pilot} to {skills}", pilot=pilot.name, skills=str(pilot.skills))

    def describe(self, state: Campaign) -> str:
        return f"Train {self.whose(state)[1].name} ({self.cost(state)} WP)"


class Heal(ForPilot):
    wounds: Annotated[int, Meta(ge=1, le=MOST_WOUNDS)] | None = None  # by default, all

    def cost(self, state: Campaign) -> int:
        seat, pilot = self.whose(state)
        return costs.healing_cost(state.tables, self.wounds or pilot.wounds, state.holds(seat, NodeType.PRODUCE_FIELD))

    def why_not_for(self, pilot: Pilot, state: Campaign, seat: str) -> Refusal | None:
        if pilot.wounds < (self.wounds or 1):
            return Refusal(f"{pilot.name} has {counted(pilot.wounds, 'wound')}.", RULE)
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        wp, (_, pilot) = self.cost(state), self.whose(state)
        healed = self.wounds or pilot.wounds
        pilot.wounds -= healed
        wounds = counted(healed, "wound")
        book(state, table, seat, -wp, "{seat} heals {pilot} of {wounds}", pilot=pilot.name, wounds=wounds)

    def describe(self, state: Campaign) -> str:
        return f"Heal {self.whose(state)[1].name} ({self.cost(state)} WP)"
