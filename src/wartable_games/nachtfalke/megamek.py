"""BattleTech files in a campaign, for scripts, as `wartable.megamek`. Nothing here changes a game: it makes orders."""

from os import PathLike
from pathlib import Path
from typing import Any

import msgspec

from wartable.engine.parsing import plain
from wartable.engine.refusals import Refused, did_you_mean
from wartable.engine.words import listed, quoted
from wartable.formats.text import RULE
from wartable.library import Game
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.files.megamek import catalogue, going_out
from wartable_games.nachtfalke.files.megamek.archives import read_limited, read_path
from wartable_games.nachtfalke.files.megamek.coming_back import draft_report
from wartable_games.nachtfalke.files.megamek.enlisting import as_ordered, can_be_priced, recruits_from
from wartable_games.nachtfalke.files.megamek.files import read_force
from wartable_games.nachtfalke.files.megamek.mul import read_one_list
from wartable_games.nachtfalke.rules.battle_state import Battle, UnitReport
from wartable_games.nachtfalke.rules.forces import BuyForce
from wartable_games.nachtfalke.rules.reports import Report
from wartable_games.nachtfalke.rules.shop import Buy

File = str | PathLike[str]


class Catalogue:
    """The designs in unit files and Alpha Strike lists, or in zips or folders of them."""

    def __init__(self, *paths: File) -> None:
        self._catalogue = catalogue.Catalogue()
        self.skipped: list[str] = []
        for path in paths:
            contents = read_path(Path(path))
            self._catalogue = self._catalogue.adding(contents.designs)
            self.skipped += contents.skipped

    def search(self, text: str = "") -> list[dict[str, Any]]:
        """The designs whose `name` holds every word."""
        return [{"name": name} | self._catalogue.designs[name].facts() for name in self._catalogue.search(text)]

    def card(self, name: str) -> dict[str, Any]:
        """A design's Mech Operations card."""
        if not (card := self._catalogue.card(self._known(name))):
            raise Refused(f"The catalogue has no Alpha Strike values of a ground unit for {name}.", RULE)
        return dict(plain(card))

    def buy(self, name: str) -> dict[str, Any]:
        """The order that buys a design."""
        if not can_be_priced(design := self._catalogue.designs[self._known(name)]):
            raise Refused(f"{name} can't be priced: its tonnage is unknown, or the campaign has no such unit.", RULE)
        return Buy(**as_ordered(design)).as_dict()

    def buy_force(self, path: File) -> dict[str, Any]:
        """The order that buys every unit of a .mul list or of MekBay's export, with its pilot."""
        force = read_force(_as_upload(path))
        if force.skipped:
            raise Refused(force.skipped[0], RULE)
        recruits = recruits_from(force, self._catalogue)
        if unknown := [each.design.name for each in recruits if not (each.is_described and can_be_priced(each.design))]:
            raise Refused(f"{path}: the catalogue has no price for {listed(dict.fromkeys(unknown))}.", RULE)
        return BuyForce([each.bought() for each in recruits]).as_dict()

    def _known(self, name: str) -> str:
        if name not in (known := self._catalogue.designs):
            raise Refused(f"The catalogue has no {quoted(name)}.{did_you_mean(str(name), known)}", RULE)
        return name


def unit_list(game: Game, node: str, seat: str, catalogue: Catalogue | None = None) -> bytes:
    """The .mul file of a player's side in the battle at a node."""
    state, battle = _battle(game, node)
    if seat not in battle.seats:
        raise Refused(f"{quoted(seat)} has no part in the battle of {node}.", "referee.seats")
    return going_out.unit_list(state, battle, battle.side_of(seat), (catalogue or Catalogue())._catalogue)


def read_report(
    game: Game, node: str, path: File, catalogue: Catalogue | None = None, matches: dict[int, str] | None = None
) -> dict[str, Any]:
    """A report drafted from the file saved after a battle: {"order", "questions", "unmatched"}."""
    (state, battle), record = _battle(game, node), read_one_list(_as_upload(path))
    draft = draft_report(state, battle, record, (catalogue or Catalogue())._catalogue, matches or {})
    told = {unit: report for unit, report in draft.reports.items() if report != UnitReport() or unit in draft.questions}
    return {
        "order": {"units": {}} | Report(node, units=told, kills=draft.kills).as_dict(),
        "questions": plain(draft.questions),
        "unmatched": [
            {"place": place, "name": record.units[place].name, "pilot": record.units[place].pilot}
            for place in draft.matching.strangers
            if place not in draft.matching.pairs.values()
        ],
    }


def _as_upload(path: File) -> list[tuple[str, bytes]]:
    return [(str(path), read_limited(Path(path)))]


def _battle(game: Game, node: str) -> tuple[LinkedCampaign, Battle]:
    """As a spectator sees it, so that no secret can get into a file."""
    view = game.view()
    if "nodes" not in view or node not in view["battles"]:
        raise Refused(f"There is no Nachtfalke battle at {quoted(node)}.", RULE)
    state = msgspec.convert(view, LinkedCampaign, str_keys=True)
    return state, state.battles[node]
