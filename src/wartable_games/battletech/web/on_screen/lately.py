"""What has just happened, on the map: the latest moves' trails, lines of fire, and mishaps."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from msgspec import Struct

from wartable.engine.attacks import ATTACK_ROLL, read_attack
from wartable.hexes.grid import Hex, distance, neighbours
from wartable.web.hexes import view as drawn
from wartable.web.playing.attacks import Volley
from wartable_games.battletech.rules.terms import MISHAP, MOVE
from wartable_games.battletech.web.battle_viewer import BattleViewer
from wartable_games.battletech.web.damage_reports import DamageReport
from wartable_games.battletech.web.on_screen.overlay import Overlay

Line = dict[str, Any]

MOST_CAPTIONS, KEPT_IN_VIEW = 3, 2
NEARBY = 6  # hexes, within which an event shares the screen with the unit in play


class Event(Struct, frozen=True):
    """Something to keep in view on the map."""

    seq: int
    seat: str
    text: str  # its caption; an attack has the card instead
    places: list[Hex]
    url: str  # with more about it


def draw(view: BattleViewer, overlay: Overlay, reports: Sequence[DamageReport], story: Sequence[Line]) -> list[Event]:
    """Gives the latest events that have a caption, the oldest first."""
    moves = [_trail(view, overlay, line) for line in _latest_moves(view, story)[::-1]]
    events = [_line_of_fire(view, overlay, volley) for volley in view.attacks[::-1]]
    events += [move for move in moves if not events or move.seq > events[-1].seq]
    events = sorted([*events, *_mishaps(view, story)], key=lambda event: event.seq)
    overlay.labels += [
        drawn.Label(report.target.place.hex, f"−{sum(report.lost.values())}", "bt-damage")
        for report in reports
        if report.target.place and report.lost
    ]
    places = [place for event in events[-KEPT_IN_VIEW:] for place in event.places]
    if view.viewer.read_only:
        overlay.focus = [*places, *(unit.place.hex for unit in view.fight.fighting if unit.place)]
    elif not overlay.focus:
        overlay.focus = [*places, *(near for place in places[-1:] for near in neighbours(place))]
    elif "unit" not in view.query:
        overlay.focus = [*overlay.focus, *(place for place in places if distance(overlay.focus[0], place) <= NEARBY)]
    return [event for event in events if event.text][-MOST_CAPTIONS:]


def _trail(view: BattleViewer, overlay: Overlay, line: Line) -> Event:
    unit = view.fight.units[line["facts"]["unit"]]
    trail = list(unit.turn.trail or line["facts"]["trail"])  # a fall may have cut it short
    overlay.lines.insert(0, drawn.Line(trail, f"trail {view.viewer.seat_styles[unit.seat].colour}"))
    return Event(line["seq"], unit.seat, line["text"], trail, "" if view.viewer.read_only else view.url(unit=unit.name))


def _line_of_fire(view: BattleViewer, overlay: Overlay, volley: Volley) -> Event:
    seat, units = volley.attacker.seat, [view.fight.units[each.key] for each in (volley.attacker, volley.target)]
    ends = [unit.place.hex for unit in units if unit.place]
    faint = " bt-faint" * (volley is not view.attacks[0])
    overlay.lines.append(drawn.Line(ends, view.viewer.seat_styles[seat].colour + faint))
    return Event(volley.seq, seat, "", ends, "")


def _actor(line: Line) -> str:
    """The unit whose move or attack the line tells of, if any."""
    if line["topic"] == ATTACK_ROLL:
        return read_attack(line["facts"]).attacker.key
    return line["facts"]["unit"] if line["topic"] == MOVE else ""


def _mishaps(view: BattleViewer, story: Sequence[Line]) -> list[Event]:
    """Since the viewer's last move or attack; for somebody who watches, since anybody's."""
    units = view.fight.units
    followed = {name for name, unit in units.items() if unit.seat == view.viewer.seat} or set(units)
    acts = (line["seq"] for line in story if _actor(line) in followed)
    since, events = max(acts, default=0), []
    for line in story:
        if line["topic"] == MISHAP and line["seq"] >= since:
            unit = view.fight.units[line["facts"]["unit"]]
            url = "" if view.viewer.read_only else view.sheet_url(unit)
            events.append(Event(line["seq"], unit.seat, line["text"], [unit.place.hex] if unit.place else [], url))
    return events


def _latest_moves(view: BattleViewer, story: Sequence[Line]) -> list[Line]:
    """The others' last run of moves; for somebody who watches, the last side's."""
    battle, seat = view.fight, view.viewer.seat

    def mover(line: Line) -> str:
        return battle.units[line["facts"]["unit"]].seat

    moves = [line for line in reversed(story) if line["topic"] == MOVE]
    theirs = [line for line in moves if mover(line) != seat]
    if not theirs:
        return []
    return list(takewhile(lambda line: mover(line) == mover(theirs[0]), moves[moves.index(theirs[0]) :]))
