"""A pilot's special abilities: what each adds to a roll, and what using one rules out for the rest of the round."""

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Modifier, Table
from wartable.engine.words import counted, listed
from wartable_games.mechops.rules.actions import why_not_acting, why_not_yet
from wartable_games.mechops.rules.cards import Range
from wartable_games.mechops.rules.state import Ability, Deed, Fight, Unit
from wartable_games.mechops.rules.tables import Tables

RULE = "mechops.abilities"


def in_zones(half_zones: int) -> str:
    return "half a zone" if half_zones == 1 else counted(half_zones / 2, "zone")


def effects(tables: Tables) -> dict[Ability, str]:
    gains = tables.abilities
    return {
        Ability.ACROBAT: f"A Move with Jump may roll a d6: on {gains.acrobat_succeeds} or less it goes "
        f"{in_zones(gains.acrobat_half_zones)} further, and on more the Move is lost.",
        Ability.BRAWLER: _by_range(gains.brawler),
        Ability.COOL_HAND: f"{counted(gains.cool_hand, 'more tag')}, spent first and not counted for initiative.",
        Ability.DODGE: f"Physical attacks on it are {gains.dodge:+} to hit, in a round in which it makes none.",
        Ability.MANEUVERING_ACE: f"{gains.maneuvering_ace:+} to Maneuver.",
        Ability.MARKSMAN: f"{gains.marksman:+} to hit with a ranged attack, in a round without a Move or a Maneuver.",
        Ability.MELEE_SPECIALIST: f"{gains.melee_specialist_to_hit:+} to hit or {gains.melee_specialist_damage:+} "
        "damage with a physical attack, chosen before the roll.",
        Ability.SHARPSHOOTER: _by_range(gains.sharpshooter),
        Ability.SPEED_DEMON: f"{in_zones(gains.speed_demon_half_zones).capitalize()} more on one Move, "
        "in a round without a ranged attack.",
        Ability.TACTICAL_GENIUS: "In a campaign, its side has an initiative bonus while this pilot is in the fight.",
        Ability.TOUGHNESS: "In a campaign, the pilot leaves the fight with one wound fewer.",
        Ability.WEAPON_SPECIALIST: f"{gains.weapon_specialist_to_hit:+} to hit with ranged attacks. "
        f"A second one adds {gains.weapon_specialist_damage:+} damage to them.",
    }


def _by_range(to_hit: dict[str, int]) -> str:
    bands = listed(f"{value:+} at {band}" for band, value in to_hit.items() if value)
    return f"To hit with ranged attacks: {bands} range." if bands else "No effect."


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


def ranged_to_hit(unit: Unit, band: Range, aim: bool, tables: Tables) -> list[Modifier]:
    gains, at = tables.abilities, str(band)
    values = {
        Ability.BRAWLER: gains.brawler[at],
        Ability.SHARPSHOOTER: gains.sharpshooter[at],
        Ability.MARKSMAN: gains.marksman if aim and can_aim(unit) else 0,
        Ability.WEAPON_SPECIALIST: gains.weapon_specialist_to_hit,
    }
    return [Modifier(ability.label, value) for ability, value in values.items() if value and ability in unit.abilities]


def ranged_damage(unit: Unit, tables: Tables) -> list[Modifier]:
    twice = unit.abilities.count(Ability.WEAPON_SPECIALIST) > 1
    return [Modifier(Ability.WEAPON_SPECIALIST.label, tables.abilities.weapon_specialist_damage)] if twice else []


def operations_for_initiative(fight: Fight, unit: Unit) -> int:
    if Ability.COOL_HAND not in unit.abilities:
        return unit.operations
    spent = sum(tag.unit == unit.name and not tag.struck for tag in fight.tags)
    return max(unit.operations - max(fight.tables.abilities.cool_hand - spent, 0), 0)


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
