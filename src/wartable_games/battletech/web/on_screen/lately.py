"""What has just happened, on the map: the latest moves' trails, lines of fire, and mishaps."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from msgspec import Struct

from wartable.hexes.grid import Hex, distance, neighbours
from wartable.web.hexes import view as drawn
from wartable_games.battletech.rules.terms import ATTACK, MISHAP, MOVE
from wartable_games.battletech.web.battle_viewer import BattleViewer
from wartable_games.battletech.web.news import AttackNews, Line, followed
from wartable_games.battletech.web.on_screen.overlay import Overlay

MOST_CAPTIONS, KEPT_IN_VIEW = 3, 2
NEARBY = 6  # hexes, within which an event shares the screen with the unit in play


class Event(Struct, frozen=True):
    """A caption on the map."""

    seq: int
    seat: str
    text: str
    places: list[Hex]
    url: str  # with more about it


def draw(view: BattleViewer, overlay: Overlay, attacks: Sequence[AttackNews], story: Sequence[Line]) -> list[Event]:
    """Gives the latest events, the oldest first."""
    moves = [_trail(view, overlay, line) for line in _latest_moves(view, story)[::-1]]
    events = [_line_of_fire(view, overlay, attack, is_latest=attack is attacks[0]) for attack in attacks[::-1]]
    events += [move for move in moves if not events or move.seq > events[-1].seq]
    events = sorted([*events, *_mishaps(view, story)], key=lambda event: event.seq)
    lost = Counter[Hex]()
    for attack in attacks:
        if attack.points and (struck := view.fight.units[attack.target.name].place):
            lost[struck.hex] += attack.points
    overlay.labels += [drawn.Label(place, f"−{points}", "bt-damage") for place, points in lost.items()]
    places = [place for event in events[-KEPT_IN_VIEW:] for place in event.places]
    if view.viewer.read_only:
        overlay.focus = [*places, *(unit.place.hex for unit in view.fight.fighting if unit.place)]
    elif not overlay.focus:
        overlay.focus = [*places, *(near for place in places[-1:] for near in neighbours(place))]
    elif "unit" not in view.query:
        overlay.focus = [*overlay.focus, *(place for place in places if distance(overlay.focus[0], place) <= NEARBY)]
    return events[-MOST_CAPTIONS:]


def _trail(view: BattleViewer, overlay: Overlay, line: Line) -> Event:
    unit = view.fight.units[line["facts"]["unit"]]
    trail = list(unit.turn.trail or line["facts"]["trail"])  # a fall may have cut it short
    overlay.lines.insert(0, drawn.Line(trail, f"trail {view.viewer.seat_styles[unit.seat].colour}"))
    return Event(line["seq"], unit.seat, line["text"], trail, "" if view.viewer.read_only else view.url(unit=unit.name))


def _line_of_fire(view: BattleViewer, overlay: Overlay, attack: AttackNews, *, is_latest: bool) -> Event:
    attacker, target = attack.attacker, attack.target
    ends = [unit.place.hex for unit in (attacker, target) if unit.place]
    overlay.lines.append(
        drawn.Line(ends, view.viewer.seat_styles[attacker.seat].colour + " bt-faint" * (not is_latest))
    )
    url = "" if view.viewer.read_only else attack.sheet_url
    return Event(attack.lines[0]["seq"], attacker.seat, _summed_up(attack), ends, url)


def _mishaps(view: BattleViewer, story: Sequence[Line]) -> list[Event]:
    """Since the viewer's last move or attack."""
    names = {unit.name for unit in followed(view)}
    acts = (line["seq"] for line in story if line["topic"] in (MOVE, ATTACK) and line["facts"]["unit"] in names)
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


def _summed_up(attack: AttackNews) -> str:
    damage = f"{attack.points} damage" if attack.points else ""
    effects = ", ".join(filter(None, [damage, *attack.losses[:2]]))
    return f"{attack.attacker.name} → {attack.target.name}: {attack.hits} {effects}".rstrip()
