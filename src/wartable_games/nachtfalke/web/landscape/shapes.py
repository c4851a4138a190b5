"""Plane geometry. A spot is a complex number: x + yj, with y growing southward."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import compress, pairwise, product
from math import floor
from random import Random

import shapely
from shapely import LineString, MultiPolygon, Point, Polygon
from shapely.geometry.base import BaseGeometry

Trail = Sequence[complex]


def point(spot: complex) -> Point:
    return Point(spot.real, spot.imag)


def line(trail: Trail) -> LineString:
    return LineString([(spot.real, spot.imag) for spot in trail])


def disc(centre: complex, radius: float) -> Polygon:
    return point(centre).buffer(radius, quad_segs=4)


def trail_of(shape: BaseGeometry) -> list[complex]:
    return [complex(x, y) for x, y in shapely.get_coordinates(shape).tolist()]


def covers(shape: BaseGeometry, spot: complex) -> bool:
    return bool(shapely.intersects_xy(shape, spot.real, spot.imag))


def within(shape: BaseGeometry, spots: Sequence[complex]) -> list[complex]:
    shapely.prepare(shape)
    hits = shapely.intersects_xy(shape, [spot.real for spot in spots], [spot.imag for spot in spots])
    return list(compress(spots, hits))


def pieces(shape: BaseGeometry) -> list[Polygon]:
    """The polygons in a shape, without any stray lines and points."""
    if isinstance(shape, Polygon):
        return [] if shape.is_empty else [shape]
    return [piece for part in getattr(shape, "geoms", ()) for piece in pieces(part)]


def filled(shape: BaseGeometry) -> BaseGeometry:
    """The shape without its holes."""
    return shapely.union_all([Polygon(piece.exterior) for piece in pieces(shape)])


def thinned(shape: BaseGeometry, tolerance: float) -> BaseGeometry:
    return shape.simplify(tolerance, preserve_topology=False)  # several times faster, and still valid


def grown(shape: BaseGeometry, distance: float) -> BaseGeometry:
    """A quick, coarse buffer. A negative distance shrinks the shape."""
    return thinned(shape, 2).buffer(distance, quad_segs=3)


def smoothed(trail: Trail, rounds: int = 2) -> Trail:
    """Chaikin's corner cutting. The ends stay put."""
    for _ in range(rounds):
        cuts = (a + (b - a) * share for a, b in pairwise(trail) for share in (0.25, 0.75))
        trail = [trail[0], *cuts, trail[-1]]
    return trail


class Noise:
    """Smooth random offsets, which turn ruled lines into natural ones."""

    SIZE = 32

    def __init__(self, random: Random) -> None:
        self._lattice = [
            [complex(random.uniform(-1, 1), random.uniform(-1, 1)) for _ in range(self.SIZE)] for _ in range(self.SIZE)
        ]

    def at(self, spot: complex, wavelength: float) -> complex:
        """An offset of at most 1 along each axis."""
        column, east = divmod(spot.real / wavelength, 1)
        row, south = divmod(spot.imag / wavelength, 1)
        x, y = int(column) % self.SIZE, int(row) % self.SIZE
        above, below = self._lattice[y - 1], self._lattice[y]
        top = above[x - 1] + (above[x] - above[x - 1]) * east
        bottom = below[x - 1] + (below[x] - below[x - 1]) * east
        return top + (bottom - top) * south

    def roughen(self, shape: BaseGeometry, wavelength: float, reach: float) -> BaseGeometry:
        """The shape with its edges pushed about by up to `reach`."""
        shape = MultiPolygon(pieces(shape)).segmentize(wavelength / 2.5)
        moved = [spot + reach * self.at(spot, wavelength) for spot in trail_of(shape)]
        if not moved:
            return shape
        rough = shapely.set_coordinates(shape, [(spot.real, spot.imag) for spot in moved])
        return MultiPolygon(pieces(shapely.make_valid(rough)))  # edges may now cross


class Crowd:
    """Circles that don't overlap."""

    def __init__(self, largest_radius: float) -> None:
        self._cell = 2 * largest_radius
        self._near: defaultdict[tuple[int, int], list[tuple[complex, float]]] = defaultdict(list)

    def add(self, centre: complex, radius: float) -> bool:
        """Add the circle if there is room for it."""
        x, y = floor(centre.real / self._cell), floor(centre.imag / self._cell)
        for other, its_radius in self._near[x, y]:
            if abs(centre - other) < radius + its_radius:
                return False
        for cell in product((x - 1, x, x + 1), (y - 1, y, y + 1)):
            self._near[cell].append((centre, radius))
        return True


def numbers(spots: Iterable[complex]) -> str:
    """Coordinates as SVG path data spells them most briefly."""
    return " ".join(f"{round(spot.real)} {round(spot.imag)}" for spot in spots).replace(" -", "-")


def outline(shape: BaseGeometry, per_unit: int = 1) -> str:
    """Path data for a shape's edges, to the nearest 1/`per_unit`."""
    rings = (ring for piece in pieces(shape) for ring in (piece.exterior, *piece.interiors))
    return "".join(_closed_path(ring, per_unit) for ring in rings)


def _closed_path(ring: BaseGeometry, per_unit: int) -> str:
    # Rounded first, so that errors don't add up along the relative steps.
    corners = ((shapely.get_coordinates(ring)[:-1] * per_unit).round() / per_unit).tolist()
    steps = " ".join(f"{x - x0:g} {y - y0:g}" for (x0, y0), (x, y) in pairwise(corners))
    return f"M{corners[0][0]:g} {corners[0][1]:g}l{steps}z".replace(" -", "-")
