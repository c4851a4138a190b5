"""The games in which a battle can be fought, and finding a campaign's fights among them."""

from typing import Any

from wartable_games.nachtfalke.bridges.battletech.bridge import BATTLETECH
from wartable_games.nachtfalke.bridges.bridge import Bridge
from wartable_games.nachtfalke.bridges.link import Link
from wartable_games.nachtfalke.bridges.mechops.bridge import MECHOPS
from wartable_games.nachtfalke.bridges.state import LinkedCampaign

BRIDGES: dict[str, Bridge[Any]] = {bridge.rules.id: bridge for bridge in (MECHOPS, BATTLETECH)}


def fights(state: LinkedCampaign) -> dict[str, tuple[Bridge[Any], Link[Any]]]:
    """By node."""
    return {node: (bridge, link) for bridge in BRIDGES.values() for node, link in bridge.links(state).items()}


def bridge_at(state: LinkedCampaign, node: str) -> Bridge[Any] | None:
    """Of the game that is being fought there, or whose report is waiting."""
    for bridge in BRIDGES.values():
        if node in bridge.links(state):
            return bridge
    return None


def acting(state: LinkedCampaign, seat: str) -> dict[str, Bridge[Any]]:
    """The nodes whose fights wait for a seat, each with its bridge."""
    return {
        node: bridge
        for bridge in BRIDGES.values()
        for node, link in bridge.links(state).items()
        if not link.fight.result and seat in bridge.rules.waiting(link.fight)
    }
