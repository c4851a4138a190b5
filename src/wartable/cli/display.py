"""What the commands show to people."""

import json
import re
from collections.abc import Mapping
from fractions import Fraction
from inspect import getdoc
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from wartable.bots.levels import called
from wartable.cli.terminal import print_sheet
from wartable.engine.fields import Field, fields_of
from wartable.engine.ruleset import Calculator, RuleSet
from wartable.engine.sheets import Sheet
from wartable.engine.words import listed, spaced

if TYPE_CHECKING:
    from wartable.referee.referee import Referee
    from wartable.referee.seat_view import SeatView

_TAKES = {
    "switch": "true or false",
    "whole": "a whole number",
    "number": "a number",
    "list": "a,b,c",
    "table": "a JSON object",
    "text": "text",
}


def new_game(referee: "Referee[Any]", file: Path) -> None:
    from wartable.referee.naming import name_of

    print(f"{name_of(referee.journal)} is in {file}.")
    _standing(referee.seat_view(None))
    print_sheet(Sheet("", ("Seat", "Token"), list(referee.tokens().items())))


def _standing(seat_view: "SeatView[Any]") -> None:
    print(f"{seat_view.stage} (step {seat_view.seq}). {seat_view.prompt}")
    if seat_view.bots:
        print(f"Bots: {listed(f'{called(bot)} for {seat}' for seat, bot in seat_view.bots.items())}.")
    for seat, until in seat_view.deadlines.items():
        print(f"{seat} has until {until:%Y-%m-%d %H:%M} UTC.")
    if request := seat_view.undo_request:
        print(f"{request.seat} asks to go back to before {request.what} Yet to answer: {listed(request.unanswered)}.")


def position(name: str, seat_view: "SeatView[Any]") -> None:
    print(name if seat_view.seat is None else f"{name}, as seen by {seat_view.seat}")
    _standing(seat_view)
    for sheet in seat_view.summary():
        if sheet.rows:
            print_sheet(sheet)


def choices(seat_view: "SeatView[Any]") -> None:
    _standing(seat_view)
    if seat_view.choices:
        rows = [(number, seat_view.describe(choice)) for number, choice in enumerate(seat_view.choices, 1)]
        print_sheet(Sheet("", ("No.", "Order"), rows))
    if seat_view.choices and seat_view.call:
        print('\nReal dice go in as {"type": "roll", "faces": [...]} or {"type": "roll", "total": N}.')
        if seat_view.call.then:
            rolls = [(number, each.why, each.dice.name) for number, each in enumerate(seat_view.call.each, 1)]
            print_sheet(Sheet("", ("No.", "Roll", "Dice"), rolls))
            print('These can go in at once, as {"type": "roll", "totals": [N, null, ...]}. The referee rolls a null.')


def suggestion(suggested: Mapping[str, Any]) -> None:
    print(f"The {called(suggested['bot'])} bot suggests: {suggested['text']}", suggested["reason"], sep="\n")
    print(json.dumps(suggested["order"]))


def outcome(lines: list[dict[str, Any]], seat_view: "SeatView[Any]") -> None:
    for line in lines:
        print(_marked(line))
    _standing(seat_view)


def log(lines: list[dict[str, Any]]) -> None:
    """A log runs to many thousands of lines, so it is printed plainly."""
    print("Step  Time (UTC)        What happened")
    for line in lines:
        print(f"{line['seq']:>4}  {line['at'][:16].replace('T', ' ')}  {_marked(line)}")


def talk(remarks: list[dict[str, Any]]) -> None:
    for remark in remarks:
        to = f", only to {listed(remark['to'])}" if remark["to"] else ""
        print(f"{remark['at'][:16].replace('T', ' ')}  {remark['seat']}{to}: {remark['text']}")
    if not remarks:
        print("Nothing has been said.")


def _marked(line: dict[str, Any]) -> str:
    return " ".join([*(f"[{mark}]" for mark in ("undone", "private") if line[mark]), line["text"]])


def about_calculator(shape: type[Calculator]) -> dict[str, Any]:
    return {"about": getdoc(shape), "arguments": msgspec.to_builtins(fields_of(shape))}


def calculators(rules: RuleSet[Any]) -> None:
    print(f"wartable calc {rules.id} RULE key=value...")
    for name, shape in rules.calculators.items():
        rows = [_argument(field) for field in fields_of(shape)]
        print_sheet(Sheet(f"{name}: {getdoc(shape)}", ("Key", "Meaning", "Value", "Default"), rows))


def _argument(field: Field) -> tuple[str, ...]:
    meaning = f"{field.title}. {field.help}" if field.help else field.title
    default = "" if field.default is None else json.dumps(field.default).strip('"')
    takes = listed(field.choices, "or") if field.kind == "choice" else _TAKES[field.kind]
    return field.name, meaning, takes, "required" if field.required else default


def answer(result: Mapping[str, Any], indent: str = "") -> None:
    width = max(map(len, result), default=0)
    for key, value in result.items():
        if isinstance(value, Mapping):
            print(f"{indent}{spaced(key)}")
            answer(value, indent + "  ")
        else:
            print(f"{indent}{spaced(key):<{width}}  {_in_words(value)}")


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(map(_in_words, value))
    if isinstance(value, str) and re.fullmatch(r"-?\d+/\d+", value):
        return f"{value} (about {float(Fraction(value)):.4g})"
    return "none" if value is None else str(value)
