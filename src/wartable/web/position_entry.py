"""What the campaigns share of typing in a position: each player's holdings, then their units, and last the turn."""

from collections.abc import Mapping
from typing import Any

from wartable.web.pages import Context
from wartable.web.viewer import LinkButton, Viewer

SLUG = "position"


def with_position(form: dict[str, Any]) -> dict[str, Any]:
    """The new-game form's choice of where to start, as a setup has it."""
    return form | {"position": {}} if form.pop("start", None) == "position" else form


def units_url(viewer: Viewer[Any], player: str) -> str:
    return viewer.url(SLUG, player=player, step="units")


def steps(viewer: Viewer[Any], entered: Mapping[str, bool]) -> Context:
    """For wartable/position.html, given whose part is typed in. It opens on the first player whose part isn't."""
    players, query = list(entered), viewer.query
    to_do = None if "step" in query else next((seat for seat in players if not entered[seat]), None)
    player = query["player"] if query.get("player") in players else to_do
    urls = {seat: viewer.url(SLUG, player=seat) for seat in players}
    last = LinkButton("Check, and play on", viewer.url(SLUG, step="last"))
    page: Context = {"sheets": [(seat, urls[seat], entered[seat]) for seat in players], "last": last, "shown": player}
    if not player:
        return page | {"step": "last"}
    following = [LinkButton(f"Next: {seat}", urls[seat]) for seat in players[players.index(player) + 1 :]]
    return page | {
        "step": "units" if query.get("step") == "units" else "holdings",
        "holdings_url": urls[player],
        "units_url": units_url(viewer, player),
        "onward": [*following, last][0],
    }
