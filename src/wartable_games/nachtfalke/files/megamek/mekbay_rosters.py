"""MekBay's exports in place of a Nachtfalke roster or of Mech Operations' cards. The units come undamaged."""

from msgspec.structs import asdict, replace

from wartable.formats.layouts import ForeignTable
from wartable.formats.tables import Row, Table
from wartable.formats.totals import without_closing_total
from wartable_games.mechops.files import CARDS, CardRow
from wartable_games.nachtfalke.bridges.mechops.cards import LONGEST_NAME, card_from
from wartable_games.nachtfalke.bridges.mechops.going_in import SKILL_BASE
from wartable_games.nachtfalke.files.megamek.catalogue import Catalogue
from wartable_games.nachtfalke.files.megamek.enlisting import can_be_priced, recruits_from
from wartable_games.nachtfalke.files.megamek.entities import UnitList
from wartable_games.nachtfalke.files.megamek.mekbay import ALPHA_STRIKE, CLASSIC, CONDITION, unit_in
from wartable_games.nachtfalke.files.rosters import ROSTERS
from wartable_games.nachtfalke.rules.roster import UnitRow


def _cards(table: Table) -> list[tuple[Row, CardRow]]:
    return [(row, _card(row, table)) for row in _some_rows(table)]


def _card(row: Row, table: Table) -> CardRow:
    unit = unit_in(row, table)
    if not (card := unit.design and card_from(unit.name, unit.design.values, unit.design.tons)):
        raise row.wrong(f"{unit.name} has no Alpha Strike values of a ground unit. Delete its row.")
    crew, record = unit.crew, CardRow(**asdict(card), pilot=unit.pilot[:LONGEST_NAME] or None)
    if not crew or crew.gunnery is None or crew.piloting is None:
        return record
    piloting = SKILL_BASE - crew.piloting
    return replace(record, gunnery=SKILL_BASE - crew.gunnery, piloting=piloting, operations=piloting)


def _roster(table: Table) -> list[tuple[Row, UnitRow]]:
    units = [(row, unit_in(row, table)) for row in _some_rows(table)]
    row_of, roster = {id(unit): row for row, unit in units}, []
    for recruit in recruits_from(UnitList([unit for _, unit in units]), Catalogue()):
        row, design = row_of[id(recruit.entry)], recruit.design
        if not design.kind:
            raise row.wrong(f"the campaign has no such unit as {design.name}. Delete its row.")
        if not can_be_priced(design):
            raise row.wrong(f"{design.name} has no tonnage. Give the file to the shop, which asks for it.")
        order = recruit.bought()
        cells = {name: getattr(order, name) for name in ("name", "kind", "tons", "omni", "pilot", "rating")}
        rides = None if order.rides else False
        roster.append((row, UnitRow(**cells, rides=rides, chassis=design.chassis, model=design.model or None)))
    return roster


def _some_rows(table: Table) -> list[Row]:
    if rows := without_closing_total(table.rows):
        return rows
    raise table.header.wrong("there is no unit under these headings.")


FOREIGN_TABLES = (
    ForeignTable(CARDS.kind, ALPHA_STRIKE, _cards, CONDITION),
    ForeignTable(ROSTERS.kind, ALPHA_STRIKE, _roster, CONDITION),
    ForeignTable(ROSTERS.kind, CLASSIC, _roster, CONDITION),
)
