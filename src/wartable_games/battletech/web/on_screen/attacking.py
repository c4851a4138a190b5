"""Choosing a target on the map. The attack itself has the same panel as at a table."""

from msgspec import Struct

from wartable.engine.refusals import Refusal
from wartable.engine.words import counted, listed
from wartable.web.hexes.view import Line
from wartable.web.pages import Context
from wartable_games.battletech.rules import turn
from wartable_games.battletech.rules.ground.positions import whereabouts
from wartable_games.battletech.rules.melee import physical
from wartable_games.battletech.rules.shooting import fire_control, firing
from wartable_games.battletech.rules.state import Unit
from wartable_games.battletech.web import panels
from wartable_games.battletech.web.battle_viewer import BattleViewer
from wartable_games.battletech.web.on_screen import sights
from wartable_games.battletech.web.on_screen.overlay import Overlay
from wartable_games.battletech.web.physical import climbing


class Prospect(Struct, frozen=True):
    """An enemy that can be attacked."""

    target: Unit
    worth: float
    words: str
    spotter: str | None = None


def context(view: BattleViewer, unit: Unit, overlay: Overlay) -> Context:
    battle, place = view.fight, whereabouts(view.fight, unit)
    panel, enemies = panels.attacking(view, unit), turn.targets(battle, unit)
    overlay.links |= {each.name: view.url(unit=unit.name, target=each.name) for each in enemies}
    if target := panel.get("target"):
        return panel | {"sightline": sights.draw(overlay, battle, unit, place, target)}
    appraise = _volley_at if panels.is_firing(battle) else _blows_at
    prospects = sorted(filter(None, (appraise(view, unit, each) for each in enemies)), key=lambda each: -each.worth)
    hexes = [whereabouts(battle, each.target).hex for each in prospects]
    overlay.lines += [Line([place.hex, there], "bt-faint") for there in hexes]
    overlay.focus = [place.hex, *hexes]
    for each in prospects:
        overlay.links[each.target.name] = view.url(unit=unit.name, target=each.target.name, spotter=each.spotter)
    return panel | {
        "template": "battletech/targets_on_map.html",
        "prospects": [(each, overlay.links[each.target.name]) for each in prospects],
    }


def _volley_at(view: BattleViewer, unit: Unit, target: Unit) -> Prospect | None:
    volley = firing.preview(view.fight, unit, target)
    numbers = [mode.aim.target_number for weapon in volley.weapons for mode in weapon.modes]
    far = counted(volley.attack.sighting.hexes, "hex", "hexes")
    if numbers:
        worth = fire_control.worth_of(
            [mode for each in volley.weapons for mode in each.modes if mode.aim in volley.aims]
        )
        return Prospect(target, worth, f"{far} · {volley.attack.sighting.side} · {min(numbers)}+")
    if any(choice.blows for choice in climbing(view, unit, target)):
        return Prospect(target, 0, "within reach")
    for spotter in fire_control.spotters(view.fight, unit, target):
        if any(each.modes for each in firing.preview(view.fight, unit, target, spotter=spotter.name).weapons):
            return Prospect(target, 0, f"{far} · spotted by {spotter.name}", spotter.name)
    return None


def _blows_at(view: BattleViewer, unit: Unit, target: Unit) -> Prospect | None:
    attacks = physical.attacks_for(unit, target.name)
    titles = [each.title(view.fight) for each in attacks if not isinstance(each.preview(view.fight), Refusal)]
    return Prospect(target, len(titles), listed(titles, "or")) if titles else None
