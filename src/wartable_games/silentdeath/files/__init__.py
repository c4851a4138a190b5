"""Silent Death's spreadsheets: fleets and catalogues."""

from collections.abc import Collection, Iterable, Iterator

from msgspec.structs import replace

from wartable.engine.orders import Order
from wartable.engine.parsing import plain
from wartable.engine.refusals import Refusal
from wartable.engine.sheets import Sheet
from wartable.engine.state import ORGANISER
from wartable.formats.layouts import Entry, GameFiles, Layout, Roster
from wartable.formats.spelling import respelt
from wartable.formats.tables import Row
from wartable_games.silentdeath.rules.catalogue import Catalogue, faults_of, sample, why_not_a_catalogue
from wartable_games.silentdeath.rules.position import ShipRow, added
from wartable_games.silentdeath.rules.setup import why_unplayable
from wartable_games.silentdeath.rules.shipyard import RATIO_RULE, RULE, BuyShips, Purchase
from wartable_games.silentdeath.rules.state import Campaign, Ship


class Fleets(Roster[ShipRow, Campaign]):
    kind, noun, shape = "silentdeath-fleet", "ship", ShipRow
    headings = {
        "Player": "player",
        "Ship": "name",
        "Class": "ship_class",
        "Piloting": "piloting",
        "Gunnery": "gunnery",
        "Gunners' skills": "gunners",
        "Damage": "damage",
        "Hulk": "hulk",
    }
    all_for = ("position.ships",)
    synonyms = {"Owner": "Player"}

    def examples(self) -> Iterable[object]:
        ships = {"Hornet": "Dart", "Wasp": "Dart", "Gnat": "Midge", "Flea": "Midge"}
        return [{"name": name, "ship_class": each, "piloting": 5, "gunnery": 4} for name, each in ships.items()]

    def why_not(self, record: ShipRow) -> Refusal | None:
        if (record.piloting is None) != (record.gunnery is None):
            return Refusal("A pilot needs both Piloting and Gunnery.", RULE)
        return None

    def orders(
        self, state: Campaign, seat: str, entries: list[Entry[ShipRow]]
    ) -> Iterator[tuple[Row | None, Order[Campaign]]]:
        if seat == ORGANISER:
            yield from ((entry.row, order) for entry in entries for order in _added(state, entry))
        else:  # one order, since the share of limited ships is judged on the whole
            yield None, BuyShips([_purchase(state, entry) for entry in entries])


def _purchase(state: Campaign, entry: Entry[ShipRow]) -> Purchase:
    ship = entry.record
    if ship.damage or ship.hulk:
        raise entry.row.wrong("the yard sells new ships. Clear Damage and Hulk, or have the organiser add this one.")
    purchase = Purchase(respelt(ship.ship_class, state.classes), ship.name, ship.skills)
    refusal = BuyShips([purchase]).why_not(state, entry.owner)
    if refusal and refusal.rule != RATIO_RULE:
        raise entry.row.wrong(refusal.reason)
    return purchase


def _added(state: Campaign, entry: Entry[ShipRow]) -> Iterator[Order[Campaign]]:
    return added(state, replace(entry.record, ship_class=respelt(entry.record.ship_class, state.classes)), entry.owner)


def _ship_row(ship: Ship) -> ShipRow:
    pilot, *gunners = ship.crew
    return ShipRow(
        name=ship.name,
        ship_class=ship.ship_class,
        piloting=pilot.piloting if pilot else None,
        gunnery=pilot.gunnery if pilot else None,
        gunners=tuple(each.gunnery for each in gunners if each),
        damage=ship.damage,
        hulk=ship.hulk,
    )


class Catalogues(Layout[Catalogue]):
    kind, noun, shape = "silentdeath-catalogues", "catalogue", Catalogue
    headings = {
        "Catalogue": "name",
        "Class": "classes.name",
        "Category": "classes.category",
        "Base points": "classes.points",
        "Damage boxes": "classes.boxes",
        "Damage control": "classes.damage_control",
        "Frame": "classes.frame",
        "Gunners": "classes.gunners",
        "EW seats": "classes.ew",
        "Engineers": "classes.engineers",
        "Public": "classes.public",
        "Ammunition": "classes.ammunition.item",
        "Count": "classes.ammunition.count",
        "Size": "classes.ammunition.size",
        "Defensive value": "classes.defensive_value",
        "Track": "classes.track",
        "Weapon": "classes.weapons.name",
        "Fired by gunner": "classes.weapons.gunner",
        "Arc": "classes.weapons.arc",
        "Die": "classes.weapons.die",
        "To hit": "classes.weapons.to_hit",
        "Damage die": "classes.weapons.damage",
        "Damage bonus": "classes.weapons.bonus",
        "Short": "classes.weapons.ranges.0",
        "Medium": "classes.weapons.ranges.1",
        "Long": "classes.weapons.ranges.2",
        "Uses": "classes.weapons.uses",
        "Uses size": "classes.weapons.size",
        "Salvo": "classes.weapons.salvo",
        "Speed": "classes.weapons.speed",
        "House": "houses.name",
        "Unlimited": "houses.unlimited",
        "Limited": "houses.limited",
        "Hires from": "houses.hires",
    }
    synonyms = {
        "Name": "Class",
        "Points": "Base points",
        "Boxes": "Damage boxes",
        "Damage track": "Track",
        "DV": "Defensive value",
        "Defense": "Defensive value",
        "EW": "EW seats",
        "Hires": "Hires from",
    }
    defaults = {"name": "Our catalogue"}
    second_sheet = "houses"
    one_for = ("catalogue",)

    def examples(self) -> Iterable[object]:
        return [plain(sample())]

    def why_not(self, record: Catalogue) -> Refusal | None:
        return why_unplayable(record)

    def refusals(self, record: Catalogue) -> Iterable[Refusal]:
        return faults_of(record) if why_not_a_catalogue(record) else super().refusals(record)

    def refusals_of_the_rest(self, record: Catalogue, left_out: Collection[str]) -> Iterable[Refusal]:
        return faults_of(record, left_out)


FLEETS, CATALOGUES = Fleets(), Catalogues()


class Files(GameFiles[Campaign]):
    layouts = (FLEETS, CATALOGUES)
    ledger, money = ("session", "points"), "Points"

    def shipped_names(self) -> Iterable[str]:
        return [*(house.name for house in sample().houses), *(design.name for design in sample().classes)]

    def units(self, state: Campaign, seat: str) -> list[ShipRow]:
        return [_ship_row(ship) for ship in state.ships_of(seat)]

    def standings(self, state: Campaign) -> Sheet:
        rows = []
        for seat in sorted(
            state.seats, key=lambda seat: (seat in state.playing, state.fleet_value(seat)), reverse=True
        ):
            player, ships = state.players[seat], len(state.ships_of(seat))
            rows.append((seat, player.house, state.fleet_value(seat), ships, player.purse, "yes" if player.out else ""))
        return Sheet("Standings", ("Player", "House", "TPV", "Ships", "Points", "Out"), rows)


FILES = Files()
