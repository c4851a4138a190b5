"""Mech Operations on paper."""

from wartable.engine.house_tables import Changes
from wartable.engine.ruleset import RuleSet
from wartable.engine.sheets import Sheet
from wartable.engine.words import listed
from wartable.web.printouts.printer import (
    Printer,
    Printout,
    Section,
    UnitCard,
    boxes,
    choices,
    house_rules,
    joined,
    track,
)
from wartable.web.viewer import Viewer
from wartable_games.mechops.rules import sheets
from wartable_games.mechops.rules.cards import Range, range_across
from wartable_games.mechops.rules.state import Fight, Unit
from wartable_games.mechops.rules.tables import HOUSE_TABLES, Tables, tables_with
from wartable_games.mechops.web.crib import crib


def _tracks(unit: Unit) -> dict[str, str]:
    card = unit.card
    return {
        "Armor": track(card.armor, unit.armor),
        "Structure": track(card.structure, unit.structure),
        "Tags": boxes(unit.operations) if unit.operations > 0 else "none left",
    }


def _units(units: list[Unit]) -> Sheet:
    rows = [
        (
            joined(unit.name, unit.pilot, *sheets.conditions(unit)),
            unit.zone,
            f"{unit.gunnery}/{unit.piloting}",
            f"{unit.card.walk}{'j' * unit.card.jump}",
            "/".join(map(str, unit.card.damages)),
            *_tracks(unit).values(),
        )
        for unit in units
    ]
    return Sheet("", ("Unit", "Zone", "Gun/Pilot", "Walk", "Damage", "Armor", "Structure", "Tags"), rows)


def _cutout(unit: Unit, tables: Tables) -> UnitCard:
    card = unit.card
    kind = (card.name != unit.name and card.name, f"{card.weight} weight", f"{card.pace} speed")
    damage = {str(band).capitalize(): card.printed(band) for band in Range}
    return UnitCard(
        unit.seat,
        unit.name,
        joined(unit.pilot, *kind, card.jump and "jumps", card.melee_weapon and "melee weapon"),
        {
            "Gun": unit.gunnery,
            "Pilot": unit.piloting,
            "Walk": card.walk,
            **damage,
            "Phys": tables.damage.physical[card.weight],
        },
        _tracks(unit) | {"State": choices("Outmaneuvered", "Flanked", "Prone")},
        [joined(*unit.aspects, *unit.systems)],
    )


class FightPrinter(Printer[Fight]):
    def briefings(self, viewer: Viewer[Fight]) -> list[Printout]:
        fight = viewer.state
        zones = [
            (name, *(range_across(ground.distance[other], fight.tables) for other in fight.zones))
            for name, ground in fight.zones.items()
        ]
        limit = f" It is a draw after round {fight.options.round_limit}." if fight.options.round_limit else ""
        scene = Section(
            "The scene",
            [f"The last side with a unit in the fight wins.{limit}"],
            [sheets.position(fight)[1], Sheet("Ranges", ("From", *fight.zones), zones)],
        )
        sides = [
            Section(
                f"from {side.home}",
                sheets=[_units([unit for unit in fight.units.values() if unit.side == name])],
                seats=side.seats,
            )
            for name, side in fight.sides.items()
        ]
        own = house_rules(figures=HOUSE_TABLES.in_words(fight.house_tables))
        return [Printout(fight.scene, listed(fight.sides, "against"), [scene, *own, *sides])]

    def roster(self, viewer: Viewer[Fight], seat: str) -> Printout:
        units = [unit for unit in viewer.state.units.values() if unit.seat == seat]
        aspects = [(unit.name, unit.card.name, joined(*unit.aspects, *unit.systems)) for unit in units]
        tables = [_units(units), Sheet("Aspects", ("Unit", "Card", "To tag"), aspects)]
        return Printout(seat, "Roster", [Section(sheets=tables)])

    def cards(self, viewer: Viewer[Fight], seat: str) -> list[UnitCard]:
        return [_cutout(unit, viewer.state.tables) for unit in viewer.state.fighting if unit.seat == seat]

    def reference_with(self, rules: RuleSet[Fight], state: Fight | None, changes: Changes) -> list[Section]:
        return (house_rules(state.options) if state else []) + crib(tables_with(changes))


PRINTER = FightPrinter()
