"""What the player who is waited for is doing on the map. Their choices so far are in the page's address."""

from collections.abc import Collection, Mapping, Sequence

from msgspec import Struct

from wartable.hexes.grid import Hex
from wartable.web.hexes.view import Area, Arrow, Line, Token
from wartable.web.pages import Context
from wartable.web.viewer import OrderButton

SLUG = "tonight"


class Task(Struct, frozen=True, kw_only=True):
    template: str = ""  # at the top of the panel, with `context`
    context: Context = {}
    steps: Sequence[OrderButton] = ()  # beside the prompt
    shown: str = ""  # the ship whose display is in the panel
    styles: Mapping[str, str] = {}  # of ships' tokens
    urls: Mapping[str, str] = {}  # where they lead, if not to their displays
    ghosts: Sequence[Token] = ()
    areas: Sequence[Area] = ()
    lines: Sequence[Line] = ()
    arrows: Sequence[Arrow] = ()
    focus: Collection[Hex] = ()
    pick_url: str = ""
    pickable: Collection[Hex] = ()


def chosen(query: Mapping[str, str], key: str, among: Collection[str]) -> str:
    """What the address names, or else the first."""
    return query[key] if query.get(key) in among else next(iter(among))
