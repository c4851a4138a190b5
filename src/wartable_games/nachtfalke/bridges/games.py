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
    return MECHOPS if node in state.links else BATTLETECH if node in state.battletech_links else None


def under_way(state: LinkedCampaign) -> list[tuple[str, Bridge[Any], list[str]]]:
    """Each fight that isn't over: its node, its bridge, and the seats that it waits for."""
    found: list[tuple[str, Bridge[Any], list[str]]] = []
    for node, link in state.links.items():
        if not link.fight.result:
            found.append((node, MECHOPS, MECHOPS.rules.waiting(link.fight)))
    for node, battle in state.battletech_links.items():
        if not battle.fight.result:
            found.append((node, BATTLETECH, BATTLETECH.rules.waiting(battle.fight)))
    return found


def acting(state: LinkedCampaign, seat: str) -> dict[str, Bridge[Any]]:
    """The nodes whose fights wait for a seat, each with its bridge."""
    return {node: bridge for node, bridge, seats in under_way(state) if seat in seats}
