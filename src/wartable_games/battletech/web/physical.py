"""The panel for physical attacks: each that the unit could make, with its number, chance and damage."""

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.refusals import Refusal
from wartable.engine.words import spaced
from wartable.web.pages import Context
from wartable.web.tags import signed
from wartable.web.viewer import OrderButton
from wartable_games.battletech.rules.melee import anti_mech, physical
from wartable_games.battletech.rules.melee.anti_mech import AntiMechAttack
from wartable_games.battletech.rules.melee.physical import PhysicalAttack
from wartable_games.battletech.rules.state import Blow, Unit
from wartable_games.battletech.web import calls
from wartable_games.battletech.web.battle_viewer import BattleViewer

ARMS = {"": "Each arm", "LA": "Left", "RA": "Right"}


class Choice(Struct, frozen=True):
    """For battletech/blows.html."""

    button: OrderButton
    blows: list[tuple[Blow, str]]  # each with its modifiers in words


def instead(view: BattleViewer, unit: Unit) -> list[OrderButton]:
    """What a unit may do in place of attacking."""
    offers = [view.button(physical.Dodge(unit.name), "Dodge")] if "dodge" in unit.pilot.abilities else []
    if anti_mech.swarm_on(view.fight, unit):
        offers.append(view.button(anti_mech.BrushOff(unit.name), "Brush off the swarm"))
        offers.append(view.button(anti_mech.ShakeOff(unit.name), "Shake off the swarm"))
    return [*offers, view.button(physical.NoAttack(unit.name), "No attack")]


def context(view: BattleViewer, unit: Unit, target: Unit) -> Context:
    call = calls.call_of(view, hexes=1)
    figures = unit.tables.abilities
    specialists = {
        "to_hit": f"{signed(figures.melee_specialist)} to hit",
        "damage": f"{signed(figures.melee_specialist_damage)} damage",
    }
    specialist = view.one_of("specialist", specialists) if "melee_specialist" in unit.pilot.abilities else None
    arm, choices = view.one_of("arm", ARMS), []
    attacks = physical.attacks_for(unit, target.name, call)
    for attack in attacks:
        one_arm = {"arm": arm} if arm and isinstance(attack, physical.Punch) else {}
        adjusted = replace(attack, specialist=specialist, by_hand=calls.by_hand(view), **one_arm)
        choices.append(_choice(view, adjusted, attack.title(view.fight)))
    return calls.context(view, unit, target, call) | {
        "template": "battletech/panel_physical.html",
        "verb": "attacks",
        "blows": sorted(choices, key=lambda choice: not choice.blows),
        "specialist": specialist,
        "specialists": specialists,
        "arm": arm,
        "arms": ARMS if any(isinstance(attack, physical.Punch) for attack in attacks) else {},
    }


def climbing(view: BattleViewer, unit: Unit, target: Unit) -> list[Choice]:
    """Battle armor's attacks in its own hex, which it makes in place of firing."""
    kinds = (anti_mech.LegAttack, anti_mech.Swarm) if unit.design.kind == "battle_armor" else ()
    call, by_hand = calls.call_of(view, hexes=0), calls.by_hand(view)
    return [_choice(view, kind(unit.name, target.name, call, by_hand), spaced(kind.type_name())) for kind in kinds]


def _choice(view: BattleViewer, attack: PhysicalAttack | AntiMechAttack, title: str) -> Choice:
    button, planned = view.button(attack, title[:1].upper() + title[1:]), attack.preview(view.fight)
    if button.why_not or isinstance(planned, Refusal):
        return Choice(button, [])
    return Choice(button, [(blow, _spelled(blow)) for blow in planned])


def _spelled(blow: Blow) -> str:
    skill, *others = blow.modifiers
    return calls.linked(others, skill)
