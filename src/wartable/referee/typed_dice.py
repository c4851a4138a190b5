"""Reading the real dice that a player has typed in."""

from wartable.engine.dice import Call, Dice, Roll
from wartable.engine.refusals import Refused
from wartable.engine.words import counted, listed
from wartable.referee import orders
from wartable.referee.parking import RULE


def read_rolls(call: Call, typed: orders.Roll) -> list[Roll | None]:
    """One roll at least, in the order in which they are called for. None is one that is left to the referee."""
    if typed.totals is None:
        return [_read_dice(call.dice, typed)]
    if typed.faces is not None or typed.total is not None:
        raise Refused("Give either the totals of several rolls, or the faces or total of one.", RULE)
    if len(typed.totals) > len(call.whys):
        raise Refused(f"That is {len(typed.totals)} totals for {counted(len(call.whys), 'roll')}.", RULE)
    asked = zip(call.each, typed.totals, strict=False)
    return [None if total is None else _read_total(each.dice, total) for each, total in asked]


def _read_dice(dice: Dice, typed: orders.Roll) -> Roll | None:
    if typed.faces is None:
        return None if typed.total is None else _read_total(dice, typed.total)
    faces = tuple(_read_face(dice, face) for face in typed.faces)
    if len(faces) != dice.count:
        raise Refused(f"{dice.name} is {counted(dice.count, 'die', 'dice')}, not {len(faces)}.", RULE)
    if typed.total is not None and typed.total != sum(faces):
        raise Refused(f"Those dice add up to {sum(faces)}, not {typed.total}.", RULE)
    return Roll(dice.name, sum(faces), faces)


def _read_face(dice: Dice, face: int) -> int:
    if face == 0 and dice.faces == tuple(range(1, 11)):
        return 10
    if face not in dice.faces:
        raise Refused(f"These dice show {listed(dice.faces, 'or')}, never {face}.", RULE)
    return face


def _read_total(dice: Dice, total: int) -> Roll:
    if dice.count == 1:
        total = _read_face(dice, total)
    if total not in dice.totals:
        raise Refused(f"{dice.name} gives {dice.totals[0]} to {dice.totals[-1]}, never {total}.", RULE)
    return Roll(dice.name, total)
