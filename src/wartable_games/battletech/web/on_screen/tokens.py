"""The units, wrecks and pilots on the map, as far as this seat knows where they are."""

from collections.abc import Iterator

from django.utils.html import format_html
from django.utils.safestring import mark_safe
from msgspec.structs import replace

from wartable.web.hexes.view import Token
from wartable.web.photos import photo_url
from wartable_games.battletech.rules import turn
from wartable_games.battletech.rules.state import Battle, Place, Unit
from wartable_games.battletech.web.battle_viewer import BattleViewer
from wartable_games.battletech.web.map_view import token
from wartable_games.battletech.web.on_screen.overlay import Overlay

TWISTS = {"": 0, "left": -1, "right": 1}
WALKER = mark_safe('<circle cy="-9" r="4"/><path d="M-7-4H7v9H4v10H1V7h-2v8h-3V5h-3z"/>')


def tokens(view: BattleViewer, overlay: Overlay, walkers: dict[str, str]) -> Iterator[Token]:
    """`walkers` has the address of each pilot's panel, by unit."""
    battle = view.fight
    up = {unit.name for unit in turn.units_up(battle)}
    for number, unit in enumerate(battle.units.values()):
        if place := battle.place_of(unit):
            style = _style(battle, unit, overlay, is_up=unit.name in up)
            drawn = _token(unit, str(number), place, style, overlay.links.get(unit.name, ""), prone=unit.prone)
            yield drawn.with_photo(photo_url(view.viewer, unit.name, view.thread), _twist_mark(unit))
        if where := unit.pilot.hex:
            name, url = f"{unit.pilot.name}, on foot in {where}", walkers.get(unit.name, "")
            style = "ready" if url else ""
            yield Token(
                key=f"pilot-{number}", name=name, seat=unit.seat, place=where, figure=WALKER, style=style, url=url
            )
    if (chosen := overlay.chosen) and (planned := overlay.planned):
        yield replace(_token(chosen, "planned", planned, "ghost chosen"), health=None, caption="")


def _token(unit: Unit, key: str, place: Place, style: str, url: str = "", *, prone: bool = False) -> Token:
    twist = TWISTS[unit.turn.twist]
    drawn = token(unit, key, place.hex, place.facing, prone=prone, twist=twist, style=style, url=url)
    if unit.status != "fighting":
        return replace(drawn, name=f"{drawn.name}, {unit.status}", health=None, caption="")
    notes = {f"elevation {place.elevation}": place.elevation, "hidden": unit.hidden}
    name = ", ".join([drawn.name, *(note for note, holds in notes.items() if holds)])
    return replace(drawn, name=name, caption=drawn.caption + f" ↑{place.elevation}" * bool(place.elevation))


def _twist_mark(unit: Unit) -> str:
    """Over a photo, where the torso points."""
    twist = TWISTS[unit.turn.twist]
    return format_html('<path d="M0-22 7-10H-7z" transform="rotate({})"/>', 60 * twist) if twist else ""


def _style(battle: Battle, unit: Unit, overlay: Overlay, *, is_up: bool) -> str:
    if unit.status != "fighting":
        return "wreck"
    styles = {
        "chosen": unit is overlay.chosen,
        "target": unit is overlay.target,
        "ready": is_up and unit is not overlay.chosen,
        "done": battle.phase == "movement" and unit.phase.acted,
        "ghost": unit.hidden,
        "prone": unit.prone,
    }
    return " ".join(style for style, holds in styles.items() if holds)
