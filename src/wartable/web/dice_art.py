"""Dice, drawn as dice. The shapes are in dice.svg."""

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from wartable.engine.dice import FATE, Roll

SHAPES = ("d4", "d8", "d10", "d12", "d20")
FATE_FACES = {-1: "minus", 0: "blank", 1: "plus"}


def drawn(roll: Roll) -> SafeString:
    """Each die of a roll, or only the total if no more was typed in."""
    faces = roll.faces or ((roll.total,) if roll.dice.startswith("1d") else ())
    if not faces:
        return format_html('<b class="dice-total" title="{}">{}</b>', roll.dice, total_shown(roll.dice, roll.total))
    return format_html_join("", "{}", ((die(roll.dice, face),) for face in faces))


def total_shown(dice: str, total: int) -> str:
    return (f"{total:+}" if dice == FATE.name and total else str(total)).replace("-", "−")


def die(dice: str, face: int) -> SafeString:
    """One of the dice of this name."""
    kind = dice.lstrip("0123456789")
    if dice == FATE.name:
        return _die(f"fate{face}", FATE_FACES[face])
    if kind == "d6":
        return _die(f"pips{face}", face)
    numeral = format_html('<text x="20" y="{}">{}</text>', 31 if kind == "d4" else 26, face)
    return _die(kind if kind in SHAPES else "cube", face, numeral)


def _die(shape: str, spoken: object, numeral: str = "") -> SafeString:
    return format_html(
        '<svg class="die-face" viewBox="0 0 40 40" role="img" aria-label="{}">'
        '<use href="/static/wartable/dice.svg#{}"/>{}</svg>',
        *(spoken, shape, numeral),
    )
