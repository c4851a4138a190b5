"""X-Wing TCS on paper."""

from wartable.engine.house_tables import Changes
from wartable.engine.ruleset import RuleSet
from wartable.engine.sheets import Sheet
from wartable.engine.words import listed, spaced
from wartable.web.printouts.printer import (
    Printer,
    Printout,
    Section,
    UnitCard,
    boxes,
    house_rules,
    joined,
    track,
)
from wartable.web.tabletop.contents import Area
from wartable.web.tabletop.printouts import table_plan
from wartable.web.tabletop.view import drawn_areas
from wartable.web.tags import signed
from wartable.web.viewer import Viewer
from wartable_games.tcs.rules import deployment
from wartable_games.tcs.rules.damage import ROLES
from wartable_games.tcs.rules.maneuvers import Shape
from wartable_games.tcs.rules.profiles import Group, Profile
from wartable_games.tcs.rules.state import Battle, Unit
from wartable_games.tcs.rules.tables import tables_with
from wartable_games.tcs.rules.turn import turn_limit
from wartable_games.tcs.web.cards import card
from wartable_games.tcs.web.crib import crib

COLOUR_MARKS = {"green": "g", "white": "", "red": "r"}


def _units_of(state: Battle, seat: str) -> list[Unit]:
    return [unit for unit in state.units.values() if unit.seat == seat]


def _strength(unit: Unit) -> dict[str, str]:
    """A squad's groups, each with the rolls that fall on it; or else shields and hull."""
    profile = unit.profile
    if not unit.is_infantry:
        shields = {"Shields": track(profile.shields, unit.shields)} if profile.shields else {}
        return shields | {"Hull": track(profile.hull, unit.hull)}
    groups = zip(profile.personnel, unit.alive, strict=True)
    return {f"{ROLES[group.role]} {_rolls(group)}": track(group.count, left) for group, left in groups}


def _rolls(group: Group) -> str:
    return f"{group.lowest}–{group.highest}" if group.lowest < group.highest else str(group.lowest)


def _values(state: Battle, unit: Unit) -> dict[str, object]:
    profile, shown = unit.profile, card(state, unit)
    ground = {"Move": f"{profile.movement:g}″", "Moved": signed(profile.movement_bonus)}
    return {
        "Acc": shown["accuracy"],
        "Agi": shown["agility"],
        **({"Skill": profile.pilot_skill} if unit.is_aerial else ground),
        **({"Morale": state.morale_of(unit)} if unit.is_infantry else {"Crit": profile.critical_threshold}),
        "By range": "/".join(map(signed, profile.range_modifiers[: max(profile.reach, 1)])),
    }


def _dial(profile: Profile) -> str:
    speeds = {
        shape: [f"{each.speed}{COLOUR_MARKS[each.colour]}" for each in profile.dial if each.shape is shape]
        for shape in Shape
    }
    flown = [f"{shape.label} {' '.join(each)}" for shape, each in speeds.items() if each]
    return f"Dial (g green, r red): {joined(*flown)}" if flown else ""


def _cutout(state: Battle, unit: Unit) -> UnitCard:
    profile, shown = unit.profile, card(state, unit)
    kind = (profile.name != unit.name and profile.name, f"{profile.points} points", shown["stand_in"] and "a stand-in")
    traits = (profile.plastoid_armor and "Plastoid Armor", profile.fanatical_devotion and "Fanatical Devotion")
    shots = {each.name: boxes(each.uses, unit.used.get(each.name, 0)) for each in unit.weapons if each.uses}
    actions = f"Actions: {', '.join(map(spaced, profile.actions))}" if profile.actions else ""
    notes = [joined(*shown["weapons"]), joined(actions, *traits), _dial(profile)]
    return UnitCard(unit.seat, unit.name, joined(*kind), _values(state, unit), _strength(unit) | shots, notes)


def _force(state: Battle, seat: str, *, weapons: bool) -> Sheet:
    rows = [
        (
            unit.name,
            unit.profile.points,
            joined(*(f"{name}\xa0{value}" for name, value in _values(state, unit).items())),
            *[joined(*card(state, unit)["weapons"])] * weapons,
            track(unit.profile.strength, 0 if unit.has_fallen else unit.strength),
        )
        for unit in _units_of(state, seat)
    ]
    return Sheet("", ("Unit", "Points", "Profile", *["Weapons"] * weapons, "Troopers, or shields and hull"), rows)


def _points(state: Battle, seat: str) -> str:
    return f"{sum(unit.profile.points for unit in _units_of(state, seat))} points"


class BattlePrinter(Printer[Battle]):
    def briefings(self, viewer: Viewer[Battle]) -> list[Printout]:
        state, limit = viewer.state, turn_limit(viewer.state)
        zones = [Area(deployment.zone(state, seat), seat[:24], viewer.seat_styles[seat]) for seat in state.seats]
        lines = [
            f"Each side sets up within {deployment.depth(state):g} inches of its own edge.",
            state.initiative and f"{state.initiative} has the initiative.",
            "Whoever alone has units left wins.",
        ]
        if limit:
            lines += [
                f"After turn {limit}, whoever has destroyed more points wins.",
                boxes(limit, max(state.turn - 1, 0)),
            ]
        sections = [
            table_plan(state.field, drawn_areas(state.field, zones), lines, state.on_screen),
            *(Section(_points(state, s), sheets=[_force(state, s, weapons=False)], seats=[s]) for s in state.seats),
        ]
        where = "in space" if state.mode == "space" else "over the ground"
        return [Printout(state.field.name, f"{listed(state.seats, 'against')}, {where}", sections)]

    def roster(self, viewer: Viewer[Battle], seat: str) -> Printout:
        return Printout(seat, _points(viewer.state, seat), [Section(sheets=[_force(viewer.state, seat, weapons=True)])])

    def cards(self, viewer: Viewer[Battle], seat: str) -> list[UnitCard]:
        return [_cutout(viewer.state, unit) for unit in _units_of(viewer.state, seat) if not unit.has_fallen]

    def reference_with(self, rules: RuleSet[Battle], state: Battle | None, changes: Changes) -> list[Section]:
        return (house_rules(state.options) if state else []) + crib(tables_with(changes), state)


PRINTER = BattlePrinter()
