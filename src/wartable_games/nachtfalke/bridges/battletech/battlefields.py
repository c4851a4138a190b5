"""The ground on which a node's battles are fought on screen."""

import zlib
from functools import lru_cache
from typing import Annotated

import msgspec
from msgspec import Meta

from wartable.engine.corrections import Correction
from wartable.engine.refusals import Refusal, Refused, why_unknown
from wartable.engine.table import Table
from wartable_games.battletech.rules.ground.boards import SHEET_HEIGHT, SHEET_WIDTH, Board
from wartable_games.battletech.rules.ground.mapsheets import MOST_SHEETS, Site, battlefield, laid_out
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.rules.battle_state import Battle
from wartable_games.nachtfalke.rules.briefing import mapsheets_for
from wartable_games.nachtfalke.rules.geography import NodeType

RULE = "nachtfalke.battletech.on_screen"
SITES: dict[NodeType, Site] = {
    NodeType.SMALL_CITY: "small_city",
    NodeType.LARGE_CITY: "large_city",
    NodeType.INDUSTRIAL_COMPLEX: "industrial_complex",
    NodeType.MILITARY_BASE: "base",
    NodeType.PRODUCE_FIELD: "produce_field",
    NodeType.MINE: "mine",
    NodeType.RIVER_CROSSING: "river_crossing",
    NodeType.MOUNTAIN_PASS: "mountain_pass",
    NodeType.HPG: "hpg",
}


def _packed(board: Board) -> bytes:
    return zlib.compress(msgspec.json.encode(board))


@lru_cache(maxsize=64)
def _unpacked(kept: bytes) -> Board:
    return msgspec.json.decode(zlib.decompress(kept), type=Board)


def sheets_needed(state: LinkedCampaign, battle: Battle) -> int:
    return min(mapsheets_for(state.tables, len(battle.units)), MOST_SHEETS)


def ground_of(state: LinkedCampaign, node: str, sheets: int) -> Board:
    """The organiser's, or what was used here before, or else sheets that suit the node."""
    if kept := state.chosen_boards.get(node) or state.used_boards.get(node, {}).get(str(sheets)):
        return _unpacked(kept)
    place = state.nodes[node].place
    return battlefield(SITES[place.type], place.terrain.value, zlib.crc32(node.encode()), sheets)


def keep_ground(state: LinkedCampaign, battle: Battle) -> Board:
    sheets = sheets_needed(state, battle)
    board = ground_of(state, battle.node, sheets)
    if battle.node not in state.chosen_boards:
        state.used_boards.setdefault(battle.node, {})[str(sheets)] = _packed(board)
    return board


class CorrectMapsheets(Correction[LinkedCampaign]):
    """Give a node boards for all its later battles on screen or, with none, its generated sheets again."""

    node: str
    boards: Annotated[list[Board], Meta(max_length=MOST_SHEETS)] = []

    def why_not(self, state: LinkedCampaign, seat: str) -> Refusal | None:
        if refusal := why_unknown(self.node, state.nodes, "node", RULE):
            return refusal
        if not self.boards:
            return None if self.node in state.chosen_boards else Refusal(f"{self.node} has no such board.", RULE)
        try:
            board = laid_out(self.boards)
        except Refused as refused:
            return Refusal(refused.reason, refused.rule)
        if board.width * board.height < SHEET_WIDTH * SHEET_HEIGHT:
            return Refusal(f"A battle needs the room of a mapsheet: {SHEET_WIDTH} by {SHEET_HEIGHT} hexes.", RULE)
        return None

    def carry_out(self, state: LinkedCampaign, seat: str, table: Table) -> None:
        if self.boards:
            state.chosen_boards[self.node] = _packed(laid_out(self.boards))
            self.announce(table, f"{self.node} has a board of the organiser's choice")
        else:
            del state.chosen_boards[self.node]
            self.announce(table, f"{self.node} has its generated mapsheets again")
