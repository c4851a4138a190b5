"""Dice, drawn as dice, as template tags. The shapes are in dice.svg."""

import re

from django.template import Library
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from wartable.engine.dice import FATE, Dice, Roll

SHAPES = ("d4", "d8", "d10", "d12", "d20")
FATE_FACES = {-1: "minus", 0: "blank", 1: "plus"}

Choice = tuple[int, str, str]  # a value, its label and its picture

register = Library()


@register.simple_tag(name="dice")
def drawn(roll: Roll) -> SafeString:
    """Each die of a roll, or blank dice and their total if no more was typed in."""
    if shown := roll.faces or ((roll.total,) if roll.dice.startswith("1d") else ()):
        return format_html_join("", "{}", ((_die(roll.dice, face),) for face in shown))
    count, kind = re.findall(r"(\d*)(.*)", roll.dice)[0]
    blank = _picture(kind if kind in SHAPES else "cube", "")
    return format_html(
        '<span class="dice-blank" aria-hidden="true">{}</span><b class="dice-total" title="{}">{}</b>',
        *(format_html_join("", "{}", [(blank,)] * int(count or 1)), roll.dice, _total(roll.dice, roll.total)),
    )


@register.filter
def faces(dice: Dice) -> list[Choice]:
    """As they are printed on the die: a d10 has a 0 for its 10."""
    printed = {-1: "−", 1: "+"} if dice == FATE else {10: "0"} if max(dice.faces) == 10 else {}
    labels = {face: printed.get(face, str(face)) for face in dice.faces}
    return [(face, label, _die(dice.name, face, label)) for face, label in labels.items()]


@register.filter
def totals(dice: Dice) -> list[Choice]:
    if dice.count == 1:
        return faces(dice)
    return [(total, label := _total(dice.name, total), label) for total in dice.totals]


def _total(dice: str, total: int) -> str:
    return (f"{total:+}" if dice == FATE.name and total else str(total)).replace("-", "−")


def _die(dice: str, face: int, printed: str = "") -> SafeString:
    """One of the dice of this name."""
    kind = dice.lstrip("0123456789")
    if dice == FATE.name:
        return _picture(f"fate{face}", FATE_FACES[face])
    if kind == "d6":
        return _picture(f"pips{face}", face)
    numeral = format_html('<text x="20" y="{}">{}</text>', 31 if kind == "d4" else 26, printed or face)
    return _picture(kind if kind in SHAPES else "cube", face, numeral)


def _picture(shape: str, spoken: object, numeral: str = "") -> SafeString:
    return format_html(
        '<svg class="die-face" viewBox="0 0 40 40" role="img" aria-label="{}">'
        '<use href="/static/wartable/dice.svg#{}"/>{}</svg>',
        *(spoken, shape, numeral),
    )
