"""What the host's pages call the shelf's files."""

from wartable.engine.words import spaced
from wartable.registry import rule_set, working_games
from wartable.web.pages import collections_of
from wartable.web.shelf.drafts import drafts_kind


def shelf_title(kind: str) -> str:
    """A kind that is one game's begins with its id. Any other file goes by its name."""
    games, nouns = working_games(), dict[str, str]()
    for game in games:
        if kind == f"lab-{game}":
            return f"{rule_set(game).title}: the lab's setups"
        for each in collections_of(game):
            nouns |= {each.kind: f"{each.noun}s", drafts_kind(each.kind): f"drafts of {each.noun}s"}
    what = nouns.get(kind) or spaced(kind).replace("-", " ")
    owner = next((game for game in games if kind.startswith(f"{game}-")), None)
    return f"{rule_set(owner).title}: {what}" if owner else what.capitalize()
