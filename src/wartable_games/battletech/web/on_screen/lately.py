"""What has just happened, on the map: the trails of the latest moves, and the latest lines of fire."""

from collections.abc import Sequence
from itertools import takewhile

from wartable.web.hexes import view as drawn
from wartable_games.battletech.rules.terms import MOVE
from wartable_games.battletech.web.battle_viewer import BattleViewer
from wartable_games.battletech.web.news import AttackNews, Line
from wartable_games.battletech.web.on_screen.overlay import Overlay

MOST_CAPTIONS = 3


def draw(
    view: BattleViewer, overlay: Overlay, attacks: Sequence[AttackNews], story: Sequence[Line]
) -> list[tuple[str, str]]:
    """Gives a caption for each thing that is drawn, with its seat, the oldest first."""
    units, styles = view.fight.units, view.viewer.seat_styles
    events: list[tuple[int, str, str, list[str]]] = []
    for line in _latest_moves(view, story):
        unit = units[line["facts"]["unit"]]
        seat, trail = unit.seat, list(unit.turn.trail or line["facts"]["trail"])  # a fall may have cut it short
        overlay.lines.insert(0, drawn.Line(trail, f"trail {styles[seat].colour}"))
        events.append((line["seq"], seat, line["text"], trail))
    lost: dict[str, int] = {}
    for attack in attacks[::-1]:
        seat, ends = attack.attacker.seat, [unit.place.hex for unit in (attack.attacker, attack.target) if unit.place]
        overlay.lines.append(drawn.Line(ends, styles[seat].colour))
        if attack.points and (struck := units[attack.target.name].place):
            lost[struck.hex] = lost.get(struck.hex, 0) + attack.points
        events.append((attack.lines[0]["seq"], seat, _summed_up(attack), ends))
    overlay.labels += [drawn.Label(place, f"−{points}", "bt-damage") for place, points in lost.items()]
    events.sort(key=lambda event: event[0])
    if not overlay.focus:
        overlay.focus = [place for *_, places in events[-2:] for place in places]
    return [(seat, text) for _, seat, text, _ in events[-MOST_CAPTIONS:]]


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
