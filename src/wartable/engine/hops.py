"""Distances over a map of places and the ways between them."""

from collections.abc import Callable, Iterable


def hops_from(starts: Iterable[str], neighbours: Callable[[str], Iterable[str]]) -> dict[str, int]:
    """How far each place is from the nearest of `starts`."""
    hops = dict.fromkeys(starts, 0)
    reached = list(hops)
    for place in reached:
        for beyond in neighbours(place):
            if beyond not in hops:
                hops[beyond] = hops[place] + 1
                reached.append(beyond)
    return hops
