"""The position and the rule tables, laid out for people."""

from wartable.engine.sheets import Sheet
from wartable.engine.words import counted, listed
from wartable.hexes.grid import COMPASS
from wartable_games.silentdeath.rules import ammunition
from wartable_games.silentdeath.rules.ammunition import Item, Load
from wartable_games.silentdeath.rules.display import display_of
from wartable_games.silentdeath.rules.fight.state import Fight
from wartable_games.silentdeath.rules.limits import Operation
from wartable_games.silentdeath.rules.magazines import room_for
from wartable_games.silentdeath.rules.state import Campaign, Ship
from wartable_games.silentdeath.rules.tables import Tables


def condition(state: Campaign, ship: Ship) -> list[str]:
    empty = ship.crew.count(None)
    facts = (
        ship.hulk and "hulk",
        ship.damage and f"{ship.damage} damage",
        empty and counted(empty, "empty seat"),
        any(room_for(state, ship, name) for name in ship.ammunition) and "needs reloading",
    )
    return [fact for fact in facts if fact]


def secrets(state: Campaign) -> list[str]:
    operations = {seat: chosen for orders in state.sealed.values() for seat, chosen in orders.operations.items()}
    return [
        *(f"{seat} will go {operation.label}." for seat, operation in operations.items()),
        *(
            f"{seat} commits {listed(state.ships[ship].name for ship in orders.ships)}."
            for seat, orders in state.sealed.items()
            if orders.ships
        ),
    ]


def _on_the_map(state: Campaign, fight: Fight) -> Sheet:
    shown = [(display_of(state, state.ships[ship]), place) for ship, place in fight.places.items()]
    rows = [
        (each.ship.id, each.ship.name, place.hex, COMPASS[place.facing], each.drive, each.dr, each.boxes_left)
        for each, place in shown
    ]
    return Sheet("On the map", ("Id", "Name", "Hex", "Facing", "Drive", "DR", "Boxes left"), rows)


def position(state: Campaign) -> list[Sheet]:
    night = state.session
    houses = [
        (
            seat,
            player.house or "",
            "out" if player.out else state.fleet_value(seat),
            player.purse,
            player.last_operation or "",
        )
        for seat, player in state.players.items()
    ]
    ships = [
        (
            ship.id,
            seat,
            ship.name,
            ship.ship_class,
            state.tpv(ship),
            ", ".join(f"{member.id} {member.skills}" for member in ship.aboard),
            listed(condition(state, ship)),
        )
        for seat in state.playing
        for ship in state.ships_of(seat)
    ]
    spares = [
        (each.id, seat, each.name, each.skills, each.frame)
        for seat in state.playing
        for each in state.players[seat].spares
    ]
    sides = [
        (
            night.side_of(seat) + 1,
            seat,
            night.operations.get(seat, ""),
            " ".join(night.forces.get(seat, ())),
            "-".join(map(str, night.groups.get(seat, ()))),
        )
        for seat in night.players
    ]
    return [
        Sheet("Houses", ("Player", "House", "TPV", "Points", "Last operation"), houses),
        Sheet("Ships", ("Id", "Player", "Name", "Class", "TPV", "Crew", "Condition"), ships),
        Sheet("Spare crew", ("Id", "Player", "Name", "Skills", "Frame"), spares),
        Sheet("Tonight", ("Side", "Player", "Operation", "Force", "Moves by round"), sides),
        *([_on_the_map(state, state.fight)] if state.fight else []),
        Sheet("Your secrets", ("Secret",), [(secret,) for secret in secrets(state)]),
    ]


def rule_tables(tables: Tables) -> dict[str, list[Sheet]]:
    operations = [
        (each.label, f"{tables.percent[each]}%", f"{tables.full_house_percent[each]}%", tables.points.operation[each])
        for each in Operation
    ]
    reloads = tables.reloads
    prices = [
        (Item.TORPEDO.label, f"its mark ÷ {reloads.marks_per_point}"),
        *((Item(item).label, f"{price} for {ammunition.PACK}") for item, price in reloads.per_pack.items()),
        *((Item(item).label, f"{price:g}") for item, price in reloads.per_round.items()),
    ]
    ratings = ammunition.PDS_RATINGS
    pds = [(rounds, *(Load(Item.PDS, rounds, rating).price(reloads) for rating in ratings)) for rounds in range(1, 7)]
    fight, skills = tables.fight, range(len(tables.fight.evasion))
    gunnery = [(at + 1, f"d{fight.gunnery_die[at]}", f"{fight.gunnery_damage[at]:+}") for at in skills]
    evasion = [(at + 1, f"{fight.close_evasion[at]:+}", f"{fight.evasion[at]:+}") for at in skills]
    turning = [(at + 1, fight.turn_cost[at]) for at in skills]
    return {
        "silentdeath.fight.flying": [Sheet("Turning", ("Piloting", "Drive for a hexside"), turning)],
        "silentdeath.operations": [
            Sheet("Operations", ("Operation", "Most of the fleet", "Full house", "Points"), operations)
        ],
        "silentdeath.fight.firing": [
            Sheet("Gunnery", ("Skill", "Gunnery die", "Damage"), gunnery),
            Sheet("Evasion", ("Piloting", "At short range", "Beyond it, or against a torpedo"), evasion),
        ],
        "silentdeath.reloads": [
            Sheet("Points for each", ("Item", "Points"), prices),
            Sheet("C-torp clusters", ("Size", "Points"), list(reloads.per_cluster.items())),
            Sheet("PDS rounds, by rating", ("Rounds", *map(str, ratings)), pds),
        ],
    }
