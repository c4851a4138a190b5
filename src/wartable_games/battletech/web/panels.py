"""The panel of the seat whose go it is: which unit acts, and against which target."""

from wartable.web.pages import Context
from wartable_games.battletech.rules import turn
from wartable_games.battletech.rules.moving import hiding
from wartable_games.battletech.rules.state import Battle, Unit
from wartable_games.battletech.web import firing, moving, physical
from wartable_games.battletech.web.battle_viewer import BattleViewer
from wartable_games.battletech.web.glance import glance


def context(view: BattleViewer) -> Context:
    battle, seat = view.fight, view.viewer.seat
    if not view.acts:
        return {}
    if battle.phase == "setup":
        force = battle.force_of(seat)
        hidable = {"units": hiding.units_of(battle, force), "most": hiding.most_hidden(battle, force)}
        return {"panel": hidable | {"template": "battletech/panel_hide.html"}}
    up = {unit.name: unit for unit in turn.units_up(battle) if unit.seat == seat}
    unit = chosen_among(view, up)
    moves = battle.phase == "movement" and not battle.point_blank
    return framed(view, unit, up, moving.context(view, unit) if moves else attacking(view, unit))


def chosen_among(view: BattleViewer, up: dict[str, Unit]) -> Unit:
    first = max(up.values(), key=lambda each: (_has_begun(view, each), not each.hidden))
    return up.get(view.query.get("unit", ""), first)


def framed(view: BattleViewer, unit: Unit, up: dict[str, Unit], panel: Context) -> Context:
    """With its heading, and what its form keeps."""
    target = {"target": panel["target"].name} if "target" in panel else {}
    return {
        "panel": panel,
        "acting": glance(view, unit),
        "up": [(each, view.url(unit=name)) for name, each in up.items()],
        "back": view.url(unit=unit.name),
        "kept": {**view.place, "unit": unit.name, **target},
        "passes": view.button_if_legal(turn.Pass()) if len(up) > 1 else [],
    }


def _has_begun(view: BattleViewer, unit: Unit) -> bool:
    """It has failed to stand, say, or has fired at its first target."""
    begun = {"movement": unit.turn.moved != "still", "weapons": bool(unit.turn.fired)}
    return begun.get(view.fight.phase, False)


def is_firing(battle: Battle) -> bool:
    return battle.phase == "weapons" or bool(battle.point_blank)


def attacking(view: BattleViewer, unit: Unit) -> Context:
    fires = is_firing(view.fight)
    attacks, targets = firing if fires else physical, turn.targets(view.fight, unit)
    if target := next((each for each in targets if each.name == view.query.get("target")), None):
        panel: Context = attacks.context(view, unit, target)
        return panel | {"target": target, "target_sheet": view.sheet_url(target)}
    return {
        "template": "battletech/targets.html",
        "question": f"{unit.name} fires at" if fires else f"Is an enemy next to {unit.name}?",
        "targets": [(glance(view, each), view.url(unit=unit.name, target=each.name)) for each in targets],
        "instead": attacks.instead(view, unit),
        "incoming": unit.phase.incoming,
        "twists": firing.twists_only(view, unit) if fires else [],
    }
