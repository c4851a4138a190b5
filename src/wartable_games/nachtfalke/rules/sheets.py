"""The position and the rule tables, laid out for people."""

from wartable.engine.sheets import Sheet
from wartable.engine.words import counted, listed, spaced
from wartable_games.nachtfalke.rules.battle_state import Battle
from wartable_games.nachtfalke.rules.briefing import hiding_places, suggested_mapsheets
from wartable_games.nachtfalke.rules.routes import route_in_words
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.tables import Tables
from wartable_games.nachtfalke.rules.terms import Damage, Faction, in_tons
from wartable_games.nachtfalke.rules.units import Pilot, Unit


def condition(unit: Unit) -> list[str]:
    facts = (
        unit.damage is not Damage.NONE and unit.damage.value,
        unit.headless and "headless",
        not unit.pilot and "no pilot",
        unit.ballistic and f"{in_tons(unit.ballistic)} ballistic spent",
        unit.missile and f"{in_tons(unit.missile)} missiles spent",
        unit.in_workshop and "in the workshop",
    )
    return [fact for fact in facts if fact]


def about_pilot(pilot: Pilot) -> str:
    wounds = [counted(pilot.wounds, "wound")] if pilot.wounds else []
    return ", ".join([pilot.name, str(pilot.skills), *map(str, pilot.abilities), *wounds])


def secrets(state: Campaign) -> list[str]:
    told = []
    for seat, plans in state.sealed.items():
        told += [f"{seat} has queued {route_in_words(state, route)}." for route in plans.routes]
        told += [f"{seat} will pass after their routes."] if plans.finishing else []
        told += [f"{seat} hides at {node}: {hiding_places(state, note)}." for node, note in plans.hidden.items()]
        for node, hideouts in plans.hideouts.items():
            told += [f"{seat} hides {name} at {node}, in hex {place[0]}." for name, place in hideouts.items()]
    return told


def _about_sides(battle: Battle) -> str:
    return " against ".join(listed(side.seats) + (f" ({side.edge})" if side.edge else "") for side in battle.sides)


def position(state: Campaign) -> list[Sheet]:
    players = [
        (
            seat,
            p.faction.label,
            p.treasury,
            len(state.force(seat)),
            listed(n.place.name for n in state.nodes_of(seat)),
            listed(p.allies),
        )
        for seat, p in state.players.items()
    ]
    units = [
        (u.id, u.owner, u.name, u.design, u.node, about_pilot(u.pilot) if u.pilot else "", listed(condition(u)))
        for seat in state.seats
        for u in state.units_of(seat)
    ]
    spares = [(p.id, seat, about_pilot(p), "spare") for seat, each in state.players.items() for p in each.spares]
    spares += [(id_, p.owner, about_pilot(p.pilot), f"held by {p.captor}") for id_, p in state.prisoners.items()]
    battles = [(node, _about_sides(b), listed(suggested_mapsheets(state, b))) for node, b in state.battles.items()]
    return [
        Sheet("Players", ("Player", "Faction", "WP", "Units", "Nodes", "Allies"), players),
        Sheet("Units", ("Id", "Player", "Name", "Type", "At", "Pilot", "Condition"), units),
        Sheet("Pilots without a unit", ("Id", "Player", "Pilot", "Where"), spares),
        Sheet("Battles", ("Node", "Sides", "Mapsheets"), battles),
        Sheet("Your secrets", ("Secret",), [(secret,) for secret in secrets(state)]),
    ]


def _row_name(row: str) -> str:
    if row.startswith("mech_"):
        return f"'Mech, {row.removeprefix('mech_')} t"
    return spaced(row).capitalize().replace(" mech", " 'Mech").replace("Protomech", "ProtoMech point")


def rule_tables(tables: Tables) -> dict[str, list[Sheet]]:
    prices = [
        (
            _row_name(row),
            " or ".join(sorted({str(wp) for f, wp in by.items() if f is not Faction.CLAN})),
            by.get(Faction.CLAN, "none"),
        )
        for row, by in tables.prices.items()
    ]
    moves = [(_row_name(name), row.wp, row.limit) for name, row in tables.movement.items()]
    repairs = [(weight.capitalize(), *row.values()) for weight, row in tables.repairs.items()]
    ratings = [(row.name, f"{row.piloting}/{row.gunnery}", row.wp) for row in tables.ratings.values()]
    abilities = [(row.name, row.wp, f"{row.effect} ({row.type})") for row in tables.abilities.values()]
    nodes = [(f"{row.name} ({code})", row.tax, row.benefit) for code, row in tables.nodes.items()]
    return {
        "nachtfalke.construction": [Sheet("Prices in WP", ("Unit", "Inner Sphere", "Clan"), prices)],
        "nachtfalke.movement": [Sheet("Movement", ("Unit", "WP a node", "Moves a turn"), moves)],
        "nachtfalke.repairs": [Sheet("Repairs in WP", ("'Mech", "Damaged", "Crippled", "Destroyed"), repairs)],
        "nachtfalke.mechwarriors": [Sheet("Ratings", ("Rating", "Piloting/Gunnery", "WP"), ratings)],
        "nachtfalke.abilities": [Sheet("Abilities", ("Ability", "WP", "Effect"), abilities)],
        "nachtfalke.nodes": [Sheet("Nodes", ("Node", "Tax", "Benefit"), nodes)],
    }
