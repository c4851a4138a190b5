"""Pilots' special abilities, and a Weapon Specialist's weapon."""

from collections.abc import Sequence

from wartable.engine.orders import Order
from wartable.engine.parsing import Name
from wartable.engine.refusals import Refusal, did_you_mean
from wartable.engine.table import Table
from wartable.engine.words import quoted
from wartable_games.nachtfalke.rules.checks import (
    why_no_base,
)
from wartable_games.nachtfalke.rules.pilots import ForPilot
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.terms import Ability
from wartable_games.nachtfalke.rules.treasury import book
from wartable_games.nachtfalke.rules.units import Pilot, Talent

ABILITY_RULE, WEAPON_RULE = "nachtfalke.abilities", "nachtfalke.weapon_specialist"


def lacks_a_weapon(state: Campaign, talent: Talent) -> bool:
    """An older game may have a specialist in something that the equipment table doesn't know."""
    return bool(talent.weapon) and not state.weapon_named(talent.weapon)


def spelt_right(state: Campaign, talent: Talent) -> Talent:
    return Talent(talent.ability, state.weapon_named(talent.weapon) or talent.weapon) if talent.weapon else talent


def why_no_weapon(state: Campaign, name: str) -> Refusal | None:
    if state.weapon_named(name):
        return None
    hint = did_you_mean(name, state.weapon_names()) or " Name one such as Medium Laser, PPC, AC/20 or LRM 15."
    return Refusal(f"The equipment table has no weapon {quoted(name)}.{hint}", WEAPON_RULE)


def why_not_together(state: Campaign, talents: Sequence[Talent], held: Sequence[Talent] = ()) -> Refusal | None:
    """May one pilot have all of these? Those that are `held` already may name any weapon."""
    for talent in talents:
        if bool(talent.weapon) != (talent.ability is Ability.WEAPON_SPECIALIST):
            return Refusal("A Weapon Specialist names a weapon, and no other ability does.", ABILITY_RULE)
        if talent.weapon and talent not in held and (refusal := why_no_weapon(state, talent.weapon)):
            return refusal
    if len(talents) > state.tables.abilities_limit:
        return Refusal(f"A pilot has {state.tables.abilities_limit} abilities at most.", ABILITY_RULE)
    if len({spelt_right(state, talent) for talent in talents}) < len(talents):
        return Refusal(f"A pilot can't have {talents[-1]} twice.", "nachtfalke.ruling.25")
    return None


class AboutAbility(ForPilot):
    ability: Ability
    weapon: Name | None = None

    @property
    def talent(self) -> Talent:
        return Talent(self.ability, self.weapon or "")


class BuyAbility(AboutAbility):
    def cost(self, state: Campaign) -> int:
        return state.tables.abilities[self.ability].wp

    def why_not_for(self, pilot: Pilot, state: Campaign, seat: str) -> Refusal | None:
        talents = [*pilot.abilities, self.talent]
        return why_no_base(state, seat, "buy abilities") or why_not_together(state, talents, pilot.abilities)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        _, pilot = self.whose(state)
        pilot.abilities.append(talent := spelt_right(state, self.talent))
        template = "{seat} teaches {pilot} {talent}"
        book(state, table, seat, -self.cost(state), template, pilot=pilot.name, talent=str(talent))

    def describe(self, state: Campaign) -> str:
        return f"Teach {self.whose(state)[1].name} {self.talent} ({self.cost(state)} WP)"


class DropAbility(AboutAbility):
    def why_not_for(self, pilot: Pilot, state: Campaign, seat: str) -> Refusal | None:
        return None if self._held(state, pilot) else Refusal(f"{pilot.name} lacks {self.talent}.", ABILITY_RULE)

    def _held(self, state: Campaign, pilot: Pilot) -> list[Talent]:
        return [each for each in pilot.abilities if spelt_right(state, each) == spelt_right(state, self.talent)]

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        _, pilot = self.whose(state)
        pilot.abilities.remove(self._held(state, pilot)[0])
        table.say("{seat}'s {pilot} gives up {talent}.", seat=seat, pilot=pilot.name, talent=self.talent)

    def describe(self, state: Campaign) -> str:
        return f"Give up {self.talent}"


class ChooseWeapon(Order[Campaign]):
    """For a Weapon Specialist whose weapon the equipment table doesn't know. It is free, at any time."""

    pilot: str
    weapon: Name

    def _before_and_after(self, state: Campaign, seat: str) -> tuple[Pilot, list[Talent]] | None:
        for pilot in state.pilots_of(seat):
            for place, talent in enumerate(pilot.abilities):
                if pilot.id == self.pilot and lacks_a_weapon(state, talent):
                    chosen = spelt_right(state, Talent(talent.ability, self.weapon))
                    return pilot, [*pilot.abilities[:place], chosen, *pilot.abilities[place + 1 :]]
        return None

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if not (found := self._before_and_after(state, seat)):
            return Refusal("You have no such pilot whose weapon is yet to be chosen.", WEAPON_RULE)
        return why_no_weapon(state, self.weapon) or why_not_together(state, found[1], found[0].abilities)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        found = self._before_and_after(state, seat)
        assert found
        pilot, talents = found
        pilot.abilities = talents
        weapon = state.weapon_named(self.weapon)
        table.say("{seat}'s {pilot} specialises in the {weapon}.", seat=seat, pilot=pilot.name, weapon=weapon)
