"""Silent Death on paper."""

from collections.abc import Mapping

from django.template.loader import render_to_string

from wartable.engine.house_tables import Changes
from wartable.engine.ruleset import RuleSet
from wartable.engine.sheets import Sheet
from wartable.engine.words import counted, listed
from wartable.web.printouts.printer import (
    MOST_BOXES,
    Printer,
    Printout,
    Section,
    UnitCard,
    blank,
    boxes,
    choices,
    house_rules,
    joined,
    track,
)
from wartable.web.viewer import Viewer
from wartable_games.silentdeath.rules import battle, operations, sheets
from wartable_games.silentdeath.rules.display import Display, display_of
from wartable_games.silentdeath.rules.state import Campaign, Phase, Ship
from wartable_games.silentdeath.rules.tables import tables_with
from wartable_games.silentdeath.web.crib import crib
from wartable_games.silentdeath.web.tracks import about_weapon, cells


def _crew(ship: Ship, fates: Mapping[str, str] = {}) -> str:
    return joined(
        *(
            f"{member.name}: {fates.get(member.id, member.skills)}".replace(" ", "\xa0") if member else "empty seat"
            for member in ship.crew
        )
    )


def _display(state: Campaign, ship: Ship) -> Display:
    """Once the battle is settled, the ship itself has what its display showed."""
    is_settled = state.phase is Phase.AFTERWARDS
    return Display(state.design(ship), ship) if is_settled else display_of(state, ship)


def _damage(state: Campaign, ship: Ship) -> str:
    return boxes(state.design(ship).boxes, _display(state, ship).marked)


def _track(display: Display) -> str:
    design, marked = display.design, display.marked
    if design.boxes > MOST_BOXES:
        return boxes(design.boxes, marked)
    drawn = cells(design, display.ship.damage, marked, display.report.patched)
    return render_to_string("silentdeath/track.html", {"track": drawn, "label": f"{marked} of {design.boxes} ticked"})


def _cutout(state: Campaign, ship: Ship) -> UnitCard:
    display = _display(state, ship)
    design, report = display.design, display.report
    ratings = {"Drive": display.reported_drive, "DR": display.dr, "Defence": design.defence}
    escort = {"EW": design.ew, "Engineers": design.engineers} if design.technicians else {}
    magazines = {name: track(full, display.rounds(name)) for name, full in design.loaded.items()}
    weapons = [
        f"{weapon.name}: {'lost' if weapon.name in report.weapons_lost else about_weapon(weapon, ship)}"
        for weapon in design.armament
    ]
    return UnitCard(
        ship.owner,
        ship.name,
        joined(
            design.name,
            design.category,
            design.frame and f"{design.frame} frame",
            not design.track and "stand-in track",
        ),
        {"TPV": state.tpv(ship), **ratings, "Dmg control": design.damage_control, **escort},
        {"Damage": _track(display), **magazines},
        [*weapons, _crew(ship, report.crew)],
    )


def _force(state: Campaign, seat: str) -> Section:
    """A player's part of the briefing, with room for what their report will ask."""
    night = state.session
    operation, ships = night.operations[seat], [state.ships[ship] for ship in night.forces[seat]]
    rows = [
        (
            ship.name,
            night.values[ship.id],
            joined(*(member.skills for member in ship.aboard)),
            _damage(state, ship),
            choices("left", "destroyed"),
            blank(),
        )
        for ship in ships
    ]
    die = battle.initiative_die(state, seat)
    return Section(
        joined(f"side {night.side_of(seat) + 1}", operation.label, f"{sum(night.values[s.id] for s in ships)} TPV"),
        [
            f"It {operations.deployment(operation)}. {battle.leaving(state, seat)}"
            + (f" Initiative: {die.name}." if die else "")
        ],
        [Sheet("", ("Ship", "TPV", "Crew", "Damage", "Fate", "Ammunition, crew lost"), rows)],
        [seat],
    )


class CampaignPrinter(Printer[Campaign]):
    stylesheets = ("silentdeath/display.css",)
    no_battle = "The briefing is ready once every player has committed their ships, and until the reports are in."

    def briefings(self, viewer: Viewer[Campaign]) -> list[Printout]:
        state, night = viewer.state, viewer.state.session
        if state.result or state.phase not in (Phase.BATTLE, Phase.REPORTS):
            return []
        turns = battle.length(state)
        clock = Section(
            counted(turns, "turn"), ["The sides have opposite short edges.", boxes(turns, max(night.turn - 1, 0))]
        )
        sides = listed(map(listed, night.sides), "against")
        return [Printout(f"Session {state.number}", sides, [clock, *(_force(state, seat) for seat in night.players)])]

    def roster(self, viewer: Viewer[Campaign], seat: str) -> Printout:
        state, player = viewer.state, viewer.state.players[seat]
        ships = [
            (
                s.name,
                s.ship_class,
                state.tpv(s),
                _crew(s),
                listed(sheets.condition(state, s)),
                boxes(1),
            )
            for s in state.ships_of(seat)
        ]
        tables = [
            Sheet("", ("Ship", "Class", "TPV", "Crew", "Condition", "Flies"), ships),
            Sheet("Spare crew", ("Name", "Skills", "Last flew"), [(c.name, c.skills, c.frame) for c in player.spares]),
            Sheet("In store", ("Ammunition", "Count"), [each for each in player.stores.items() if each[1]]),
        ]
        about = joined(
            player.house and f"House {player.house}", f"{state.fleet_value(seat)} TPV", f"{player.purse} points"
        )
        last = player.last_operation and f"Last went {player.last_operation.label}."
        return Printout(seat, about, [Section(lines=[last or ("" if ships else "No ships.")], sheets=tables)])

    def cards(self, viewer: Viewer[Campaign], seat: str) -> list[UnitCard]:
        """During a battle, those of the ships that are in it."""
        state = viewer.state
        flying = state.session.forces.get(seat) if state.phase in (Phase.BATTLE, Phase.REPORTS) else None
        return [_cutout(state, s) for s in state.ships_of(seat) if not flying or s.id in flying]

    def reference_with(self, rules: RuleSet[Campaign], state: Campaign | None, changes: Changes) -> list[Section]:
        own = house_rules(state.options) if state else []
        return own + crib(tables_with(changes))


PRINTER = CampaignPrinter()
