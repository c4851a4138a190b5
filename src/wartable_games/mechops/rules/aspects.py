"""Aspects, and tagging them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from wartable.engine.parsing import Note
from wartable.engine.refusals import Refusal, did_you_mean
from wartable.engine.table import Modifier, Table
from wartable.engine.words import counted, listed, quoted
from wartable_games.mechops.rules.state import Fight, TagMade, Unit

RULE = "mechops.ruling.15"
PRONE = "Prone"
WITH_A_MODIFIER = ("flanked", "outmaneuvered", "blocking", "jump")

Holder = Literal["unit", "zone", "scene", "target"]


class Tag(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    aspect: str
    line: Note = ""
    of: Holder | None = None  # needed only where two holders have the same aspect


Tags = Annotated[list[Tag], Meta(max_length=20)]


def is_weapon(aspect: str) -> bool:
    return aspect.replace(" ", "").lower().startswith("weapon:")


def is_jump(aspect: str) -> bool:
    return aspect.strip().lower() == "jump"


@lru_cache(maxsize=1024)
def has_its_own_rule(aspect: str) -> bool:
    """Such an aspect is a field of the unit. As a mere name it would look real, and do nothing."""
    return aspect.strip().lower() in (*WITH_A_MODIFIER, PRONE.lower())


def aspects_of(unit: Unit) -> list[str]:
    return [*unit.aspects, *unit.systems, PRONE] if unit.prone else unit.aspects + unit.systems


def _within_reach(fight: Fight, target: Unit) -> dict[Holder, list[str]]:
    unit = fight.actor
    ground = fight.zones[unit.zone]
    return {
        "unit": aspects_of(unit),
        "zone": ground.aspects + ground.systems,
        "scene": fight.aspects,
        "target": [] if target is unit else aspects_of(target),
    }


def taggable(fight: Fight, target: Unit) -> list[Tag]:
    """What the acting unit could tag."""
    return [
        Tag(aspect, of=holder)
        for holder, aspects in _within_reach(fight, target).items()
        for aspect in aspects
        if aspect.lower() not in WITH_A_MODIFIER
    ]


def _holder(tag: Tag, fight: Fight, target: Unit) -> Holder | None:
    for holder, aspects in _within_reach(fight, target).items():
        if tag.aspect in aspects and tag.of in (None, holder):
            return holder
    return None


def why_cant_tag(fight: Fight, target: Unit, tags: Sequence[Tag]) -> Refusal | None:
    if not tags:
        return None
    unit = fight.units[fight.to_act[0]]
    if len(tags) > unit.operations:
        return Refusal(f"{unit.name} has {counted(unit.operations, 'tag')} left, not {len(tags)}.", "mechops.aspects")
    first = tags[0].aspect
    if len(tags) == 1 and first in unit.aspects and tags[0].of in (None, "unit") and not has_its_own_rule(first):
        return None  # the usual case
    used = set()
    for tag in tags:
        if tag.aspect.lower() in WITH_A_MODIFIER:
            return Refusal(f"{tag.aspect} gives a modifier already, and can't be tagged.", RULE)
        if not (holder := _holder(tag, fight, target)):
            others = [each.aspect for each in taggable(fight, target) if each.aspect != tag.aspect]
            hint = did_you_mean(tag.aspect, others)
            return Refusal(f"{unit.name} has no aspect {quoted(tag.aspect)} within reach.{hint}", RULE)
        if (holder, tag.aspect) in used:
            return Refusal(f"{tag.aspect} can be tagged only once a roll.", RULE)
        used.add((holder, tag.aspect))
    return None


def bonuses(tags: Sequence[Tag], each: int) -> list[Modifier]:
    return [Modifier(f"“{tag.aspect}”", each) for tag in tags]


def spend(fight: Fight, table: Table, tags: Sequence[Tag], purpose: str) -> None:
    unit = fight.units[fight.to_act[0]]
    for tag in tags:
        unit.operations -= 1
        fight.tags.append(TagMade(unit.name, tag.aspect, tag.line, purpose, fight.actions_taken))
        if table.keeps_log:
            template = "{unit} tags {aspect} for the {purpose}" + (": “{line}”" if tag.line else ".")
            table.say(template, unit=unit.name, aspect=tag.aspect, purpose=purpose, line=tag.line)


def weapon_tagged(fight: Fight) -> bool:
    """In the attack that is being settled."""
    for tag in reversed(fight.tags):
        if tag.action != fight.actions_taken:
            break
        if not tag.struck and is_weapon(tag.aspect):
            return True
    return False


def tagging(tags: Sequence[Tag]) -> str:
    """The end of an order's description."""
    return f", tagging {listed(tag.aspect for tag in tags)}" if tags else ""
