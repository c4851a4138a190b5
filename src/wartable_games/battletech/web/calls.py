"""What a player says that they see on the table: range, side and cover. It travels in the page's address."""

from collections.abc import Iterable
from typing import get_args

from django.utils.html import format_html_join

from wartable.engine.table import Modifier
from wartable.web.pages import Context
from wartable.web.tags import signed
from wartable_games.battletech.rules.ground.line_of_sight import Woods
from wartable_games.battletech.rules.shooting import fire_control
from wartable_games.battletech.rules.shooting.shots import ByHand
from wartable_games.battletech.rules.state import Unit
from wartable_games.battletech.rules.tape import Call
from wartable_games.battletech.rules.terms import Side
from wartable_games.battletech.web.battle_viewer import BattleViewer
from wartable_games.battletech.web.modifier_rules import TERMS

SIDES: dict[Side, str] = {side: side.capitalize() for side in get_args(Side)}
TARGET_WOODS: dict[Woods, str] = {"none": "Open", "light": "Light woods", "heavy": "Heavy woods"}
BETWEEN = {"Clear": (0, 0), "1 light": (1, 0), "2 light": (2, 0), "1 heavy": (0, 1)}  # any more blocks the line
LEVELS = {-1: "1 lower", 0: "Level with me", 1: "1 higher"}
FARTHEST, MOST_BY_HAND, LONGEST_LABEL = 200, 20, 80
FIELDS = (*Call.__struct_fields__, "between", "modifier", "modifier_for")


def call_of(view: BattleViewer, hexes: int) -> Call | None:
    """On screen there is none: the referee measures."""
    if view.fight.board:
        return None
    light, heavy = BETWEEN[view.one_of("between", BETWEEN)]
    return Call(
        hexes,
        side=view.one_of("side", SIDES),
        arc=view.one_of("arc", SIDES),
        light_woods=light,
        heavy_woods=heavy,
        target_woods=view.one_of("target_woods", TARGET_WOODS),
        partial_cover=view.is_on("partial_cover"),
        through_ecm=view.is_on("through_ecm"),
        spotter_hexes=view.number("spotter_hexes", 0, FARTHEST),
        in_water=view.is_on("in_water"),
        above=view.one_of("above", (0, *LEVELS)),
    )


def by_hand(view: BattleViewer) -> tuple[ByHand, ...]:
    value = view.number("modifier", -MOST_BY_HAND, MOST_BY_HAND)
    label = " ".join(view.query.get("modifier_for", "").split())[:LONGEST_LABEL]
    return (ByHand(label or "agreed", value),) if value else ()


def linked(modifiers: Iterable[Modifier], skill: Modifier | None = None) -> str:
    """Spelled out after the skill that they add to, with each label a link to its rule."""
    terms = [(TERMS.link(each.label), signed(each.value)) for each in modifiers]
    return format_html_join(", ", "{} {}", [(TERMS.link(skill.label), skill.value), *terms] if skill else terms)


def ranges(unit: Unit) -> range:
    """As far as any of its weapons reaches, and at least to the next hex."""
    design = unit.design
    reaches = [weapon.ranges[-1] for weapon in design.armament.values()]
    reaches += [held.ranges[-1] for held in design.bins.values() if held.ranges]
    return range(design.kind != "battle_armor", (1 if unit.turn.point_blank else max([1, *reaches])) + 1)


def context(view: BattleViewer, unit: Unit, target: Unit, call: Call | None) -> Context:
    if not call:
        return {}
    return {
        "call": call,
        "sides": SIDES,
        "levels": LEVELS,
        "target_woods": TARGET_WOODS,
        "between": [(label, woods == (call.light_woods, call.heavy_woods)) for label, woods in BETWEEN.items()],
        "may_be_covered": target.design.kind == "mech" and not target.prone,
        "extra_calls": fire_control.extra_calls(view.fight, unit, target),
    }
