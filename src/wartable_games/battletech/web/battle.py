"""The battle's screen: the order of play, what has just happened, the panel of whoever is up, and every unit.

A page that shows a battle loads `STYLESHEETS`, and includes battletech/battle.html with `context(view)`.
"""

from itertools import dropwhile, takewhile

from wartable.engine.orders import Order
from wartable.engine.table import HEADING, INITIATIVE
from wartable.web.hexes.view import STYLESHEET as MAP_STYLESHEET
from wartable.web.pages import Context
from wartable.web.viewer import OrderButton
from wartable_games.battletech.rules.ending import Capture, Concede, Escape
from wartable_games.battletech.rules.moving.hiding import Reveal
from wartable_games.battletech.rules.state import Battle, Unit
from wartable_games.battletech.rules.turn import yet_to_act
from wartable_games.battletech.rules.units.record_sheet import RecordSheet
from wartable_games.battletech.web import panels, sheet
from wartable_games.battletech.web.battle_viewer import BattleViewer
from wartable_games.battletech.web.damage_reports import damage_reports
from wartable_games.battletech.web.glance import glance
from wartable_games.battletech.web.modifier_rules import TERMS
from wartable_games.battletech.web.on_screen import field
from wartable_games.battletech.web.sheet_marks import markable_record

STYLESHEETS = (sheet.STYLESHEET, MAP_STYLESHEET, "battletech/battle.css", "battletech/on_screen.css")
LINES_READ, STORY_LINES, LATEST_LINES = 150, 40, 2


def context(view: BattleViewer) -> Context:
    battle, seat = view.fight, view.viewer.seat
    if view.query.get("sheet") in battle.units:
        return sheets(view)
    forces = sorted(battle.forces, key=lambda force: seat not in force.seats)
    lately = _lately(view)
    return {
        **_frame(view),
        **_order_of_play(battle),
        **lately,
        **(field.context(view, lately["reports"], lately["story"]) if battle.board else panels.context(view)),
        "forces": [
            (force, [glance(view, unit) for unit in battle.units.values() if unit.seat in force.seats])
            for force in forces
        ],
        "any_time": _any_time(view),
        "concede": view.button_if_legal(Concede(), "Concede", "Give up the battle?"),
    }


def _lately(view: BattleViewer) -> Context:
    lines = view.lines(LINES_READ)
    story = [line for line in lines if line["topic"] != INITIATIVE]
    back_from_the_rolls = dropwhile(lambda line: line["topic"] != INITIATIVE, reversed(lines))
    return {
        "story": story[-STORY_LINES:],
        "reports": damage_reports(view, story),
        "lately": [line for line in story if line["topic"] != HEADING][-LATEST_LINES:],
        "initiative_rolls": list(takewhile(lambda line: line["topic"] == INITIATIVE, back_from_the_rolls))[::-1],
    }


def sheets(view: BattleViewer) -> Context:
    """One unit's record sheet, by default the seat's first."""
    units = sorted(view.fight.units.values(), key=lambda unit: unit.seat != view.viewer.seat)
    shown = view.fight.units.get(view.query.get("sheet", ""), units[0])
    return {
        **_frame(view),
        "record": markable_record(view, shown, view.sheet_url(shown), _sheet_before(view, shown)),
        "sheet_list": [(unit, view.sheet_url(unit)) for unit in units],
        "battle_url": view.url(),
    }


def _sheet_before(view: BattleViewer, unit: Unit) -> RecordSheet | None:
    """As the phase began. The hits of a phase that the latest order has ended are still fresh."""
    earlier = None if unit.phase.sheet_before else view.before(view.viewer.seat_view.seq)
    return earlier.units[unit.name].fighting_sheet if earlier and unit.name in earlier.units else None


def _frame(view: BattleViewer) -> Context:
    return {"envelope": view.envelope, "here": view.url(), "latest_attacks": view.attacks, "attack_terms": TERMS}


def _order_of_play(battle: Battle) -> Context:
    if battle.result or not battle.order or battle.phase == "initiative":
        return {}
    up = battle.goes[0].side if battle.goes else None
    return {
        "order_of_play": [
            {"seats": battle.forces[side].seats, "is_up": side == up, "left": len(yet_to_act(battle, side))}
            for side in battle.order
        ],
        "initiative_winner": battle.forces[battle.order[-1]].name,
    }


def _any_time(view: BattleViewer) -> list[OrderButton]:
    """What the players report about hidden units and pilots on foot, whoever's go it is."""

    def orders(unit: Unit) -> tuple[Order[Battle], ...]:
        return Reveal(unit.name), Reveal(unit.name, point_blank=True), Escape(unit.name), Capture(unit.name)

    units = (unit for unit in view.fight.units.values() if unit.hidden or unit.pilot.fate == "ejected")
    return [offer for unit in units for order in orders(unit) for offer in view.button_if_legal(order)]
