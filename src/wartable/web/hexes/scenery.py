"""What the scenery files of all hex maps have in common."""

from wartable.hexes.grid import rectangle
from wartable.web.hexes.grid import centre, extent, stamped


def scenery(columns: int, rows: int, ground: str, ink: str) -> str:
    """The file: a game's drawing, with no styles or references, and the hexes' numbers. It is a picture too."""
    width, height = extent(columns, rows)
    places = ((place, *centre(place)) for place in rectangle(columns, rows))
    numbers = "".join(f'<text x="{x}" y="{y - 18}">{place}</text>' for place, x, y in places)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">'
        '<g id="ground" stroke-linecap="round" stroke-linejoin="round" font-family="sans-serif" text-anchor="middle">'
        f"{ground}</g>"
        f'<g id="numbers" fill="{ink}" font-family="sans-serif" font-size="7.5" text-anchor="middle">{numbers}</g>'
        "</svg>"
    )


def hexsides(columns: int, rows: int) -> str:
    """The path of the grid: each hex's upper half. The rim of the map is left to the game."""
    return stamped("m-30 0 15-26h30l15 26", map(centre, rectangle(columns, rows)))
