"""A pilot's special abilities: what each adds to a roll, and what using one rules out for the rest of the round."""

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Modifier, Table
from wartable_games.mechops.rules.actions import why_not_acting, why_not_yet
from wartable_games.mechops.rules.cards import Range
from wartable_games.mechops.rules.state import Ability, Deed, Fight, Unit

RULE = "mechops.abilities"
ACROBAT_SUCCEEDS = 4  # or less, on a d6
BY_RANGE = {Ability.BRAWLER: (1, 0, -1, -1), Ability.SHARPSHOOTER: (-1, 0, 1, 1)}
EFFECTS = {
    Ability.ACROBAT: "A Move with Jump may roll a d6: on 1-4 it goes half a zone further, on 5-6 the Move is lost.",
    Ability.BRAWLER: "Ranged attacks are +1 to hit at short range, and -1 at long and extreme.",
    Ability.COOL_HAND: "One more tag. It is the first to be spent, and doesn't count for initiative.",
    Ability.DODGE: "Physical attacks on it are -1 to hit, in a round in which it makes none.",
    Ability.MANEUVERING_ACE: "+1 to Maneuver.",
    Ability.MARKSMAN: "+1 to hit with a ranged attack, in a round without a Move or a Maneuver.",
    Ability.MELEE_SPECIALIST: "+1 to hit or +1 damage with a physical attack, chosen before the roll.",
    Ability.SHARPSHOOTER: "Ranged attacks are -1 to hit at short range, and +1 at long and extreme.",
    Ability.SPEED_DEMON: "Half a zone more on one Move, in a round without a ranged attack.",
    Ability.TACTICAL_GENIUS: "In a campaign, its side has an initiative bonus while this pilot is in the fight.",
    Ability.TOUGHNESS: "In a campaign, the pilot leaves the fight with one wound fewer.",
    Ability.WEAPON_SPECIALIST: "+1 to hit with ranged attacks. A second one adds +1 damage to them.",
}


def note(unit: Unit, deed: Deed) -> None:
    if unit.abilities:
        unit.this_round += (deed,)


def why_lacks(unit: Unit, ability: Ability) -> Refusal | None:
    return None if ability in unit.abilities else Refusal(f"{unit.name}'s pilot doesn't have {ability.label}.", RULE)


def why_must_stay(unit: Unit) -> Refusal | None:
    if "aimed" in unit.this_round:
        return Refusal(f"{unit.name} has fired as a Marksman, so it can't Move or Maneuver this round.", RULE)
    return None


def why_cant_attack(unit: Unit, ranged: bool) -> Refusal | None:
    if ranged and "sped" in unit.this_round:
        return Refusal(f"{unit.name} has used Speed Demon, so it can't fire this round.", RULE)
    if not ranged and "dodged" in unit.this_round:
        return Refusal(f"{unit.name} has dodged, so it can't make a physical attack this round.", RULE)
    return None


def why_cant_speed(unit: Unit) -> Refusal | None:
    if "fired" in unit.this_round:
        return Refusal(f"{unit.name} has fired, so it can't use Speed Demon this round.", RULE)
    if "sped" in unit.this_round:
        return Refusal(f"{unit.name} has used Speed Demon this round already.", RULE)
    return why_lacks(unit, Ability.SPEED_DEMON)


def can_aim(unit: Unit) -> bool:
    return Ability.MARKSMAN in unit.abilities and "moved" not in unit.this_round


def dodges(fight: Fight, unit: Unit) -> bool:
    if Ability.DODGE not in unit.abilities or "struck" in unit.this_round:
        return False
    return unit.dodges_early or unit.name not in fight.to_act


def ranged_to_hit(unit: Unit, band: Range, aim: bool) -> list[Modifier]:
    values = {ability: by_range[band] for ability, by_range in BY_RANGE.items()}
    values |= {Ability.MARKSMAN: int(aim and can_aim(unit)), Ability.WEAPON_SPECIALIST: 1}
    return [Modifier(ability.label, value) for ability, value in values.items() if value and ability in unit.abilities]


def ranged_damage(unit: Unit) -> list[Modifier]:
    twice = unit.abilities.count(Ability.WEAPON_SPECIALIST) > 1
    return [Modifier(Ability.WEAPON_SPECIALIST.label, 1)] if twice else []


def operations_for_initiative(fight: Fight, unit: Unit) -> int:
    if Ability.COOL_HAND in unit.abilities and all(tag.struck for tag in fight.tags if tag.unit == unit.name):
        return max(unit.operations - 1, 0)
    return unit.operations


class DodgeEarly(Order[Fight]):
    """Whether the acting unit will dodge in later rounds before its turn has come. It costs no action."""

    dodge: bool = True

    def why_not(self, state: Fight, seat: str) -> Refusal | None:
        if refusal := why_not_yet(state) or why_not_acting(state, seat) or why_lacks(state.actor, Ability.DODGE):
            return refusal
        if state.actor.dodges_early == self.dodge:
            return Refusal(f"{state.actor.name} has that order already.", RULE)
        return None

    def carry_out(self, state: Fight, seat: str, table: Table) -> None:
        state.actor.dodges_early = self.dodge
        when = "before its turn too" if self.dodge else "only after its turn"
        table.say("{unit} will dodge {when}.", unit=state.actor.name, when=when)

    def describe(self, state: Fight) -> str:
        return "Dodge before its turn too" if self.dodge else "Dodge only after its turn"
