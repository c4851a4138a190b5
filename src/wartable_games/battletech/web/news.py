"""What has just happened: the last attacks with their targets' diagrams, or else the last few lines."""

from collections.abc import Sequence
from itertools import dropwhile, takewhile
from typing import Any

from msgspec import Struct

from wartable.engine.table import HEADING, INITIATIVE
from wartable.engine.words import counted, listed
from wartable.web.pages import Context
from wartable_games.battletech.rules.state import Battle, Unit
from wartable_games.battletech.rules.terms import ATTACK, SHOT
from wartable_games.battletech.rules.units.condition import is_destroyed
from wartable_games.battletech.web.battle_viewer import BattleViewer
from wartable_games.battletech.web.sheet_diagram import Diagram, Location, diagram_of
from wartable_games.battletech.web.sheet_rows import slot_name

Line = dict[str, Any]

LINES_READ, STORY_LINES, LATEST_LINES, LATEST_ATTACKS = 150, 40, 2, 3


class AttackNews(Struct, frozen=True):
    attacker: Unit
    target: Unit
    sheet_url: str
    hits: str
    damage: str
    points: int  # of armor and structure
    places: list[str]
    losses: list[str]
    diagram: Diagram
    lines: list[Line]


def context(view: BattleViewer) -> Context:
    lines = view.lines(LINES_READ)
    story = [line for line in lines if line["topic"] != INITIATIVE]
    rolls = takewhile(_is_initiative, dropwhile(lambda line: not _is_initiative(line), reversed(lines)))
    return {
        "story": story[-STORY_LINES:],
        "attacks": _attacks(view, story),
        "lately": [line for line in story if line["topic"] != HEADING][-LATEST_LINES:],
        "initiative_rolls": list(rolls)[::-1],
    }


def followed(view: BattleViewer) -> list[Unit]:
    """The viewer's own units; for somebody who watches, all."""
    units = view.fight.units.values()
    return [unit for unit in units if unit.seat == view.viewer.seat] or list(units)


def _is_initiative(line: Line) -> bool:
    return bool(line["topic"] == INITIATIVE)


def _attacks(view: BattleViewer, story: Sequence[Line]) -> list[AttackNews]:
    """The newest first. A turn's attacks stay in sight until the viewer moves in the next."""
    battle, attacks = view.fight, list[AttackNews]()
    moved_on = battle.phase in ("weapons", "physical") or any(unit.turn.hexes for unit in followed(view))
    turn = battle.turn if moved_on else battle.turn - 1
    before: Battle | None = battle
    after, end, row = battle, len(story), None
    for start in _openings(story)[::-1][:LATEST_ATTACKS]:
        facts = story[start]["facts"]
        if before and story[start]["seq"] != row:  # one order may settle several blows
            row = story[start]["seq"]
            after, before = before, view.before(row)
        if not before or before.turn < turn:
            break
        was, now = before.units[facts["target"]], after.units[facts["target"]]
        told = list(takewhile(lambda line: line["topic"] != HEADING, story[start:end]))
        attacks.append(_news(view, battle.units[facts["unit"]], was, now, told))
        end = start
    return attacks


def _news(view: BattleViewer, attacker: Unit, was: Unit, now: Unit, told: list[Line]) -> AttackNews:
    diagram = diagram_of(now.design, now.sheet, was.sheet)
    places = [_struck(place) for place in diagram.locations if place.armor.fresh or place.structure.fresh]
    hits = _hits(told) or "Waiting for the dice."
    lost = _lost(was, now)
    amounts = listed(f"{points} {what}" for what, points in lost.items())
    damage = f"It loses {amounts}." if amounts else ""
    losses = _losses(was, now)
    return AttackNews(
        attacker, now, view.sheet_url(now), hits, damage, sum(lost.values()), places, losses, diagram, told
    )


def _openings(story: Sequence[Line]) -> list[int]:
    """Where each attack begins. Two punches at one target are one attack."""
    starts, last = [], None
    for at, line in enumerate(story):
        if line["topic"] == HEADING:
            last = None
        elif line["topic"] == ATTACK and (pair := (line["facts"]["unit"], line["facts"]["target"])) != last:
            starts.append(at)
            last = pair
    return starts


def _hits(told: Sequence[Line]) -> str:
    facts = [line["facts"] for line in told if line["topic"] in (ATTACK, SHOT)]
    if shots := [each["outcome"] == "hit" for each in facts if "outcome" in each]:
        return f"{sum(shots)} of {counted(len(shots), 'weapon')} hit."
    return " ".join(f"The {each['blow']} {each['result']}." for each in facts if "blow" in each)


def _struck(place: Location) -> str:
    inside = f", −{place.structure.fresh} structure" if place.structure.fresh else ""
    return f"{place.label} −{place.armor.fresh}{inside}" if place.armor.fresh else place.label + inside[1:]


def _lost(was: Unit, now: Unit) -> dict[str, int]:
    lost = {
        "armor": sum(was.sheet.armor.values()) - sum(now.sheet.armor.values()),
        "structure": sum(was.sheet.structure.values()) - sum(now.sheet.structure.values()),
    }
    return {what: points for what, points in lost.items() if points > 0}


def _losses(was: Unit, now: Unit) -> list[str]:
    design, old, new = now.design, was.sheet, now.sheet
    if is_destroyed(design, new):
        return ["destroyed"]
    locations = [f"{each} lost" for each in new.structure if new.has_lost(each) and not old.has_lost(each)]
    slots = (
        f"{slot_name(design, design.slots[location][slot])} hit"
        for location, hit in new.hit_slots.items()
        for slot in hit
        if slot not in old.hit_slots.get(location, ())
    )
    states = {"falls": now.prone and not was.prone, "pilot hurt": now.pilot.wounds > was.pilot.wounds}
    return [*locations, *dict.fromkeys(slots), *(state for state, holds in states.items() if holds)]
