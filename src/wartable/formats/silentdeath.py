"""Silent Death's spreadsheets: fleets and catalogues."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec import Meta, Struct

from wartable.engine.orders import Order
from wartable.engine.parsing import Name, plain
from wartable.engine.refusals import Refusal
from wartable.engine.sheets import Sheet
from wartable.engine.state import ORGANISER
from wartable.engine.words import counted
from wartable.formats.layouts import Entry, GameFiles, Layout, Roster
from wartable.formats.spelling import respelt
from wartable.formats.tables import Row
from wartable.rulesets.silentdeath.catalogue import Catalogue, sample
from wartable.rulesets.silentdeath.corrections import AddShip, CorrectCrew, CorrectShip, Level
from wartable.rulesets.silentdeath.setup import why_unplayable
from wartable.rulesets.silentdeath.shipyard import RATIO_RULE, RULE, BuyShips, Purchase
from wartable.rulesets.silentdeath.state import Boxes, Campaign, Ship


class ShipRow(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    player: Name | None = None
    name: Name | None = None
    ship_class: Name
    piloting: Level | None = None
    gunnery: Level | None = None
    gunners: Annotated[tuple[Level, ...], Meta(max_length=30)] = ()
    # Only for the organiser:
    damage: Boxes = 0
    hulk: bool = False

    @property
    def skills(self) -> list[int]:
        return [skill for skill in (self.piloting, self.gunnery, *self.gunners) if skill]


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
    """Seats that the row gives no skill for stay empty."""
    given = entry.record
    yield AddShip(entry.owner, respelt(given.ship_class, state.classes), given.name, min(given.skills, default=None))
    ship = state.ships_of(entry.owner)[-1]
    if given.gunners[len(ship.crew) - 1 :]:
        raise entry.row.wrong(f"a {ship.ship_class} has {counted(len(ship.crew) - 1, 'gunner')}.")
    posts = [(given.piloting, given.gunnery), *((0, skill) for skill in given.gunners)]
    for post, member in enumerate(ship.aboard):
        piloting, gunnery = posts[post] if post < len(posts) else (None, None)
        if not gunnery:
            yield CorrectCrew(member.id, removed=True)
        elif piloting and (piloting, gunnery) != (member.piloting, member.gunnery):
            yield CorrectCrew(member.id, piloting=piloting, gunnery=gunnery)
        elif gunnery != member.gunnery:
            yield CorrectCrew(member.id, gunnery=gunnery)
    if given.damage or given.hulk:
        yield CorrectShip(ship.id, damage=given.damage, hulk=given.hulk)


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
        "House": "houses.name",
        "Unlimited": "houses.unlimited",
        "Limited": "houses.limited",
        "Hires from": "houses.hires",
    }
    synonyms = {
        "Name": "Class",
        "Points": "Base points",
        "Boxes": "Damage boxes",
        "EW": "EW seats",
        "Hires": "Hires from",
    }
    defaults = {"name": "Our catalogue"}
    one_for = ("catalogue",)

    def examples(self) -> Iterable[object]:
        return [plain(sample())]

    def why_not(self, record: Catalogue) -> Refusal | None:
        return why_unplayable(record)


FLEETS, CATALOGUES = Fleets(), Catalogues()


class Files(GameFiles[Campaign]):
    layouts = (FLEETS, CATALOGUES)
    ledger, money = ("session", "points"), "Points"

    def shipped_names(self) -> Iterable[str]:
        return [house.name for house in sample().houses]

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
