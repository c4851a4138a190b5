"""Ships, torpedoes, wrecks and life pods, as pieces on the map."""

from collections.abc import Iterator

from wartable.engine.words import listed
from wartable.hexes.arcs import direction
from wartable.hexes.grid import COMPASS
from wartable.web.hexes.view import Token
from wartable_games.silentdeath.rules.display import display_of
from wartable_games.silentdeath.rules.fight.state import Fight, Place
from wartable_games.silentdeath.rules.state import Campaign
from wartable_games.silentdeath.web.fight.starfield import figure
from wartable_games.silentdeath.web.scoreboard import plight


def ship_token(state: Campaign, ship: str, place: Place, style: str = "", url: str = "") -> Token:
    display = display_of(state, own := state.ships[ship])
    condition = plight(display) or f"{display.boxes_left} of {display.design.boxes} boxes"
    return Token(
        key=ship,
        name=f"{own.owner}'s {own.name}, in {place.hex}, facing {COMPASS[place.facing]}, {condition}",
        seat=own.owner,
        place=place.hex,
        facing=place.facing,
        figure=figure(display.design.category),
        caption=own.name,
        health=display.boxes_left / display.design.boxes,
        style=f"craft {style} {'adrift' * bool(plight(display))}",
        url=url,
    )


def torpedoes(state: Campaign, fight: Fight) -> Iterator[Token]:
    for number, torpedo in enumerate(fight.torpedoes):
        target, at = state.ships[torpedo.target], fight.places.get(torpedo.target)
        yield Token(
            key=f"torpedo-{torpedo.ship}-{state.session.turn + torpedo.fuel}-{number}",
            name=f"{torpedo.weapon}, in {torpedo.hex}, chasing {target.owner}'s {target.name}",
            seat=state.ships[torpedo.ship].owner,
            place=torpedo.hex,
            facing=direction(torpedo.hex, at.hex) if at else 0,
            figure=figure("torpedo"),
            style="craft small torpedo",
        )


def remains(state: Campaign, fight: Fight) -> Iterator[Token]:
    """Life pods lie where their crew ejected. A wreck without any is shown until a ship covers it."""
    for key, place in (fight.wrecks | {key: each.hex for key, each in fight.places.items()}).items():
        display = display_of(state, ship := state.ships[key])
        if crew := [member.name for member in ship.aboard if display.report.crew.get(member.id) == "ejected"]:
            name, shape, style = f"Life pods, in {place}: {ship.owner}'s {listed(crew)}", "pod", "pod"
        elif key in fight.wrecks and not fight.ship_at(place):
            name, shape, style = (
                f"The wreck of {ship.owner}'s {ship.name}, in {place}",
                display.design.category,
                "wreck",
            )
        else:
            continue
        yield Token(
            key=f"remains-{key}",
            name=name,
            seat=ship.owner,
            place=place,
            figure=figure(shape),
            style=f"craft small {style}",
        )
