"""Nachtfalke's spreadsheets."""

from collections.abc import Iterable

from wartable.engine.sheets import Sheet
from wartable.formats.layouts import GameFiles
from wartable.formats.nachtfalke.maps import MAPS
from wartable.formats.nachtfalke.rosters import ROSTERS, rows_of
from wartable.rulesets.nachtfalke.ending import standing
from wartable.rulesets.nachtfalke.geography import shipped_maps
from wartable.rulesets.nachtfalke.roster import UnitRow
from wartable.rulesets.nachtfalke.state import Campaign
from wartable.rulesets.nachtfalke.tables import HOUSE_TABLES


class Files(GameFiles[Campaign]):
    layouts = (ROSTERS, MAPS)
    ledger, money = ("turn", "wp"), "WP"
    tables = HOUSE_TABLES.shipped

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
