"""A campaign battle as a BattleTech battle."""

from wartable.engine.table import Table
from wartable_games.battletech.rules import state as battletech
from wartable_games.battletech.rules.ground.mapsheets import Mapsheets
from wartable_games.battletech.rules.harm.wounds import FATAL
from wartable_games.battletech.rules.options import Options
from wartable_games.battletech.rules.setup import BattleSetup, Entrant, Party, set_up
from wartable_games.battletech.rules.units.designs import Design
from wartable_games.battletech.rules.units.record_sheet import RecordSheet
from wartable_games.nachtfalke.bridges.battletech.battlefields import keep_ground
from wartable_games.nachtfalke.bridges.battletech.credibility import could_be_built
from wartable_games.nachtfalke.bridges.battletech.link import BattleTechLink
from wartable_games.nachtfalke.bridges.battletech.sheets import is_scrap, ready_to_fight, sheets_of
from wartable_games.nachtfalke.bridges.names import name_in_fight
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.rules.battle_state import Battle, Side
from wartable_games.nachtfalke.rules.battles import forget_hidden_units
from wartable_games.nachtfalke.rules.briefing import initiative_modifiers, tactical_genius
from wartable_games.nachtfalke.rules.terms import Kind
from wartable_games.nachtfalke.rules.units import Pilot, Unit


def fielded_design(state: LinkedCampaign, battle: Battle, unit: Unit) -> Design:
    """Against those who take nothing on trust, one that can't have been built gives way to a stand-in."""
    design = state.design_of(unit)
    if battle.standard_cards and not could_be_built(design, unit.tech):
        return state.stand_in_for(unit)
    return design


def announce_stand_ins(state: LinkedCampaign, table: Table, battle: Battle) -> None:
    for unit in state.units_in(battle):
        if (design := fielded_design(state, battle, unit)) != state.design_of(unit):
            template = "Nobody could build {unit}'s design, so against a bot it fights as a {design}."
            table.say(template, unit=unit.name, design=design.name)


def _members(design: Design, unit: Unit, sheets: list[RecordSheet]) -> list[int]:
    """Those of a point that are left."""
    if unit.kind is not Kind.PROTOMECH:
        return [0]
    return [member for member, sheet in enumerate(sheets) if not is_scrap(design, sheet)]


def pilot_of(state: LinkedCampaign, pilot: Pilot) -> battletech.Pilot:
    weapons = (state.weapon_named(talent.weapon) for talent in pilot.abilities if talent.weapon)
    return battletech.Pilot(
        name=pilot.name,
        gunnery=pilot.skills.gunnery,
        piloting=pilot.skills.piloting,
        abilities=list(dict.fromkeys(talent.ability.value for talent in pilot.abilities)),
        specialities=[weapon for weapon in weapons if weapon],
        wounds=min(pilot.wounds, FATAL - 1),
    )


def _entrant(
    state: LinkedCampaign, unit: Unit, design: Design, name: str, sheet: RecordSheet, member: int, leads: bool
) -> Entrant:
    """A point's pilot leads it. The others have the same skills and abilities, and no wounds."""
    assert unit.pilot
    pilot = pilot_of(state, unit.pilot)
    return Entrant(
        design=design,
        name=f"{name} ({member + 1})" if unit.kind is Kind.PROTOMECH else name,
        pilot=pilot.name if leads else f"{pilot.name} {member + 1}",
        gunnery=pilot.gunnery,
        piloting=pilot.piloting,
        abilities=pilot.abilities,
        specialities=pilot.specialities,
        wounds=pilot.wounds if leads else 0,
        sheet=sheet,
        seat=unit.owner,
    )


def link(state: LinkedCampaign, battle: Battle, thread: str) -> BattleTechLink:
    fighters = [unit for side in battle.sides for unit in state.fighters_of(battle, side)]
    names = {unit.id: name_in_fight(unit, fighters) for unit in fighters}
    designs = {unit.id: fielded_design(state, battle, unit) for unit in fighters}
    sheets = {
        unit.id: [ready_to_fight(designs[unit.id], sheet) for sheet in sheets_of(unit, designs[unit.id])]
        for unit in fighters
    }
    members = {unit.id: _members(designs[unit.id], unit, sheets[unit.id]) for unit in fighters}

    def party(side: Side) -> Party:
        entrants = [
            _entrant(state, unit, designs[unit.id], names[unit.id], sheets[unit.id][member], member, leads=not place)
            for unit in state.fighters_of(battle, side)
            for place, member in enumerate(members[unit.id])
        ]
        modifiers = [each for each in initiative_modifiers(state, battle, side) if each != tactical_genius(state)]
        return Party(
            side.seats,
            entrants,
            edge=side.edge.value if side.edge else None,
            initiative={each.label: each.value for each in modifiers},
            allies=[seat for other in battle.sides if _at_peace(state, side, other) for seat in other.seats],
            may_hide=battle.on_screen and side is battle.sides[0],
        )

    tables = {"abilities": {"tactical_genius": tactical_genius(state).value}}
    setup = BattleSetup(sides=list(map(party, battle.sides)), tables=tables)
    if battle.on_screen:
        setup.options, setup.mapsheets = Options(play="screen"), Mapsheets(boards=(keep_ground(state, battle),))
        forget_hidden_units(state, battle.node)  # the defender hides them on the map instead
    fight = set_up(setup)
    named = dict(zip(fight.units, [(unit, member) for unit in fighters for member in members[unit.id]], strict=True))
    for name, (unit, _) in named.items():
        fight.units[name].hidden = unit.id in state.sealed[unit.owner].hidden.get(battle.node, {})
    return BattleTechLink(
        fight=fight,
        thread=thread,
        units={name: unit.id for name, (unit, _) in named.items()},
        members={name: member for name, (_, member) in named.items() if member},
        sheets=sheets,
        wounds={name: unit.pilot.wounds for name, unit in fight.units.items()},
        before_any_attack=True,
    )


def _at_peace(state: LinkedCampaign, side: Side, other: Side) -> bool:
    return other is not side and all(state.allied(seat, theirs) for seat in side.seats for theirs in other.seats)
