"""The shape of the land: coast, islets and terrain regions."""

from cmath import rect
from collections import defaultdict
from math import tau
from random import Random

import shapely
from shapely.geometry.base import BaseGeometry

from wartable_games.nachtfalke.rules.geography import NodeType, Terrain
from wartable_games.nachtfalke.web.landscape.shapes import Noise, disc, filled, grown, pieces, point, thinned, trail_of
from wartable_games.nachtfalke.web.landscape.survey import Survey

REGION_REACH = 170  # how far a node's terrain extends if no other node is nearer


def mainland(survey: Survey, noise: Noise, random: Random) -> BaseGeometry:
    """Land under every node, label and road, with capes and bays around them."""
    homes = [disc(site.spot + 14j, 62) for site in survey.sites.values()]  # low, to take in the label
    core = filled(shapely.union_all([*homes, *(road.buffer(22, quad_segs=1) for road in survey.courses)]))
    # Crossings get more land, so that their rivers have some way to run.
    deltas = [disc(site.spot, 92) for site in survey.of_type(NodeType.RIVER_CROSSING)]
    shore = grown(core, 10)
    capes = [disc(spot, random.uniform(18, 44)) for spot in _along_the_shore(shore, 95) if random.random() < 0.4]
    land = noise.roughen(shapely.union_all([shore, *deltas, *capes]), 70, 34)
    land = noise.roughen(filled(thinned(land.union(core), 2)), 27, 13)
    land = filled(noise.roughen(land, 11, 4.5))
    return shapely.MultiPolygon([piece for piece in pieces(land) if piece.area > 100])  # without splinters


def islets(land: BaseGeometry, noise: Noise, random: Random) -> BaseGeometry:
    """A few small groups offshore, in the waters that the picture shows anyway."""
    rocks = []
    frame = grown(land.envelope, -20)
    for spot in _along_the_shore(grown(land, 42), 230):
        if random.random() < 0.6 and frame.contains(point(spot)):
            rocks.append(disc(spot, random.uniform(8, 19)))
            rocks += [disc(spot + rect(30, random.uniform(0, tau)), random.uniform(3, 9)) for _ in range(2)]
    rough = noise.roughen(noise.roughen(shapely.union_all(rocks), 24, 10), 10, 3.5)
    return shapely.MultiPolygon([rock for rock in pieces(rough) if rock.area > 25 and rock.distance(land) > 6])


def _along_the_shore(land: BaseGeometry, step: int) -> list[complex]:
    shores = [piece.exterior for piece in pieces(land)]
    stops = [shore.interpolate(along) for shore in shores for along in range(0, int(shore.length), step)]
    return trail_of(shapely.MultiPoint(stops))


def regions(survey: Survey, noise: Noise) -> dict[Terrain, BaseGeometry]:
    """Each node's surroundings, gathered by terrain. They may reach out to sea."""
    sites = list(survey.sites.values())
    centres = shapely.MultiPoint([point(site.spot) for site in sites])
    cells = pieces(shapely.voronoi_polygons(centres, extend_to=centres.envelope.buffer(REGION_REACH)))
    index = shapely.STRtree(cells)
    patches: defaultdict[Terrain, list[BaseGeometry]] = defaultdict(list)
    for site in sites:
        cell = cells[index.nearest(point(site.spot))]
        patches[site.terrain].append(cell.intersection(disc(site.spot, REGION_REACH)))
    return {terrain: _region(patches[terrain], noise) for terrain in Terrain if terrain in patches}


def _region(patches: list[BaseGeometry], noise: Noise) -> BaseGeometry:
    return noise.roughen(grown(shapely.union_all(patches), 3), 50, 22)
