"""Nachtfalke's spreadsheets, and MegaMek's files."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from wartable.engine.sheets import Sheet
from wartable.formats.layouts import GameFiles
from wartable_games.nachtfalke.files.maps import MAPS
from wartable_games.nachtfalke.files.megamek.archives import read_path
from wartable_games.nachtfalke.files.megamek.mekbay_rosters import FOREIGN_TABLES
from wartable_games.nachtfalke.files.rosters import ROSTERS, rows_of
from wartable_games.nachtfalke.rules.ending import standing
from wartable_games.nachtfalke.rules.geography import shipped_maps
from wartable_games.nachtfalke.rules.roster import UnitRow
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.tables import HOUSE_TABLES


class Files(GameFiles[Campaign]):
    layouts = (ROSTERS, MAPS)
    foreign_tables = FOREIGN_TABLES
    ledger, money = ("turn", "wp"), "WP"
    tables = HOUSE_TABLES.shipped

    def read(self, path: Path) -> dict[str, Any]:
        contents = read_path(path)
        return {"units": contents.facts()} | ({"skipped": contents.skipped} if contents.skipped else {})

    def shipped_names(self) -> Iterable[str]:
        return ["auto", *shipped_maps(), *(node.name for chart in shipped_maps().values() for node in chart.nodes)]

    def units(self, state: Campaign, seat: str) -> list[UnitRow]:
        return rows_of(state, seat)

    def standings(self, state: Campaign) -> Sheet:
        scores = {seat: standing(state, seat) for seat in state.seats}
        rows = []
        for seat in sorted(scores, key=lambda seat: (seat in state.playing, scores[seat]), reverse=True):
            player, score, units = state.players[seat], scores[seat], len(state.force(seat))
            figures = score.nodes, score.taxes, units, player.treasury, score.worth
            rows.append((seat, player.faction.label, *figures, "yes" if player.resigned else ""))
        return Sheet("Standings", ("Player", "Faction", "Nodes", "Tax", "Units", "WP", "Worth", "Resigned"), rows)


FILES = Files()
