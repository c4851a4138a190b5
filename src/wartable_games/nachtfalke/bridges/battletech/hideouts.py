"""Where hidden units are on a board. The campaign's `sealed` holds that, and a linked fight's own stays empty."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import astuple, replace

from wartable_games.battletech.rules.state import Battle, Hideouts, Place
from wartable_games.nachtfalke.bridges.state import LinkedCampaign


def _sealed(state: LinkedCampaign, node: str, seats: list[str]) -> dict[str, Hideouts]:
    return {
        seat: {name: Place(*place) for name, place in state.sealed[seat].hideouts.get(node, {}).items()}
        for seat in seats
        if seat in state.sealed
    }


def as_known(state: LinkedCampaign, node: str, seat: str) -> Battle:
    """It is for reading only."""
    fight = state.battletech_links[node].fight
    return replace(fight, sealed=_sealed(state, node, [seat])) if fight.board and seat in fight.seats else fight


@contextmanager
def unsealed(state: LinkedCampaign, node: str) -> Iterator[Battle]:
    """The fight with every secret in it. They are put away also when an order stops to wait for real dice."""
    fight = state.battletech_links[node].fight
    fight.sealed = _sealed(state, node, fight.seats) if fight.board else {}
    try:
        yield fight
    finally:
        for seat in fight.seats:
            if hideouts := fight.sealed.get(seat):
                state.sealed[seat].hideouts[node] = {name: astuple(place) for name, place in hideouts.items()}
            else:
                state.sealed[seat].hideouts.pop(node, None)
        fight.sealed = {}
