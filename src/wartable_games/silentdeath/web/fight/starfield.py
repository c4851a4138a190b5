"""The map's background, and the shapes of what flies on it."""

from random import Random

from django.utils.safestring import SafeString, mark_safe

from wartable.web.hexes.grid import extent
from wartable.web.hexes.scenery import hexsides, scenery

STARS = ((2.5, 0.9, "#8fa5c4"), (0.7, 1.6, "#dbe6ff"), (0.1, 2.6, "#ffe9c2"))  # to a hex; width; colour
NEBULAE = ("#3d5fc4", "#7d45ad", "#1f8c9c")
VEILS = 14  # faint ellipses in each nebula, which add up to a glow

SHAPES = {
    "fighter": "M0-22 3-10 4-2 16 8v8l-11-5-2 5h-6l-2-5-11 5V8L-4-2l1-8zM0-9l-1.6 6h3.2z",
    "gunboat": "M0-22 6-13v10h5v-9l3-4 3 4v27h-6v-4H7l-2 7H-5l-2-7h-4v4h-6v-27l3-4 3 4v9h5v-10z"
    "M0-1a3.5 3.5 0 1 0 .01 0z",
    "escort": "M0-26 7-19l2 12 5 2v-6h3l3 14v12h-7v5H6v-3H3v5h-6v-5h-3v3h-7v-5h-7V3l3-14h3v6l5-2 2-12z"
    "M-2-15v7h4v-7zM-4-2v11h8V-2z",
    "torpedo": "M0-14q4 4 4 9V5l4 6H-8l4-6V-5q0-5 4-9z",
    "pod": "M0-9a9 9 0 1 0 .01 0zM-1.5-5v3.5H-5v3h3.5V5h3V1.5H5v-3H1.5V-5z",
}


def figure(shape: str) -> SafeString:
    return mark_safe(f'<path fill-rule="evenodd" d="{SHAPES[shape]}"/>')


def _nebula(chance: Random, colour: str, width: int, height: int) -> str:
    reach = min(width, height) // 3
    x, y = chance.randint(reach, width - reach), chance.randint(reach, height - reach)
    veils = (
        f'<ellipse rx="{size}" ry="{size * 3 // 5}" transform="translate({x} {y}) rotate({chance.randrange(70)})"/>'
        for size in range(reach, 0, -reach // VEILS)
    )
    return f'<g fill="{colour}" fill-opacity=".028">{"".join(veils)}</g>'


def draw(sky: tuple[int, int, int]) -> str:
    """Of so many columns and rows. The third figure gives each session a sky of its own."""
    columns, rows, session = sky
    (width, height), chance = extent(columns, rows), Random(session)
    parts = [f'<rect width="{width}" height="{height}" fill="#080d18"/>']
    parts += (_nebula(chance, colour, width, height) for colour in NEBULAE)
    for density, size, colour in STARS:
        spots = (
            f"M{chance.randrange(width)} {chance.randrange(height)}h0" for _ in range(int(density * columns * rows))
        )
        parts.append(f'<path d="{"".join(spots)}" stroke="{colour}" stroke-width="{size}"/>')
    parts.append(f'<path d="{hexsides(columns, rows)}" fill="none" stroke="#7fa6d633"/>')
    return scenery(columns, rows, "".join(parts), "#62799a")
