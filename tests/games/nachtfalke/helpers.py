"""A small campaign, and short ways to put it in a position. Everything goes through the gate.

The map has Nifleheim in the middle. Every node of the ring leads to it, and has a base behind it.

    base        ring                  from Nifleheim
    Redfort     Northtown  SC         north
    Bluefort    Southtown  SC         south
    Goldfort    Ford       RC         east
    Greenfort   Pass       MP         west
    Greyfort    Works      IC         north by east
    Pinkfort    Farm       PF         south by west

Northtown also leads to Mine, and Mine on to Relay, an HPG. Redfort also leads to Suburb, a dead end.
"""

from functools import partial
from types import SimpleNamespace

import msgspec

import wartable
from tests.refusing import refused_in
from wartable.engine.table import total
from wartable_games.nachtfalke.rules.briefing import initiative_modifiers, suggested_mapsheets
from wartable_games.nachtfalke.rules.state import Campaign

ORGANISER = "organiser"
SEATS = ["Red", "Blue", "Gold", "Green", "Grey", "Pink"]
RING = {
    "Red": ("Northtown", "SC", 0, -10),
    "Blue": ("Southtown", "SC", 0, 10),
    "Gold": ("Ford", "RC", 10, 0),
    "Green": ("Pass", "MP", -10, 0),
    "Grey": ("Works", "IC", 4, -9),
    "Pink": ("Farm", "PF", -4, 9),
}


def place(name, kind, x, y):
    return {"name": name, "type": kind, "x": x, "y": y}


MAP = {
    "nodes": [
        *(place(f"{seat}fort", "MB", 2 * x, 2 * y) for seat, (_, _, x, y) in RING.items()),
        *(place(*node) for node in RING.values()),
        place("Nifleheim", "LC", 0, 0) | {"terrain": "forest"},
        place("Mine", "M", -10, -10),
        place("Relay", "HPG", -20, -10),
        place("Suburb", "SC", 0, -30),
    ],
    "routes": [
        *([f"{seat}fort", node[0]] for seat, node in RING.items()),
        *([node[0], "Nifleheim"] for node in RING.values()),
        *(["Northtown", "Mine"], ["Mine", "Relay"], ["Redfort", "Suburb"]),
    ],
}


refused = partial(refused_in, "nachtfalke")


def calc(rule, **arguments):
    return wartable.calc("nachtfalke", rule, **arguments)


class Club:
    """A game with typed dice. Unless a test rolls for itself, Red goes first and resources come to 20 WP."""

    def __init__(self, factions=("is", "is"), seed=None, tables=None, **options):
        players = [{"name": name, "faction": faction} for name, faction in zip(SEATS, factions, strict=False)]
        setup = {"players": players, "map": MAP, "dice": "typed", "options": options, "tables": tables or {}}
        self.game = wartable.new("nachtfalke", setup, seed)
        self.seats = self.game.seats

    def submit(self, seat, order, /, **fields):
        """Give an order, and leave any dice that it calls for."""
        self.game.submit(seat, {"type": order, **fields})

    def roll(self, *totals):
        for rolled in totals:
            self.submit(self.waiting[0], "roll", total=rolled)

    def roll_as_usual(self):
        while call := self.view()["roll"]:
            place = self.seats.index(call["seat"])
            self.roll(12 - place if "bases" in call["why"] else 2 if "resources" in call["why"] else 2 + place)

    def do(self, seat, order, /, **fields):
        self.submit(seat, order, **fields)
        self.roll_as_usual()

    def correct(self, order, /, **fields):
        self.do(ORGANISER, order, **fields)

    # Setting a scene

    def add(self, owner, node, kind="mech", tons=50, *, damage=None, **fields):
        """Place a unit, and return its id."""
        tons = tons if kind in ("mech", "vehicle") else None
        self.correct("add_unit", owner=owner, node=node, kind=kind, tons=tons, **fields)
        unit = list(self.view()["units"])[-1]
        if damage:
            self.correct("correct_unit", unit=unit, damage=damage)
        return unit

    def give(self, seat, *nodes):
        for node in nodes:
            self.correct("correct_owner", node=node, owner=seat)

    def fund(self, seat, wp):
        self.correct("correct_treasury", player=seat, wp=wp)

    def ally(self, first, second):
        self.correct("correct_alliance", first=first, second=second, allied=True)

    def start(self, phase, turn=None):
        self.correct("correct_phase", phase=phase, turn=turn or self.view()["turn"] or 1)

    # Playing

    def march(self, unit, *path, **fields):
        """Move step by step, while everybody else passes."""
        seat = self.unit(unit)["owner"]
        for node in path:
            while self.waiting != [seat]:
                self.do(self.waiting[0], "pass")
            self.do(seat, "move", unit=unit, to=node, **fields)

    def finish(self, phase):
        """Everybody passes, or is done, until the phase is over."""
        turn = self.view()["turn"]
        while self.waiting and (self.phase, self.view()["turn"]) == (phase, turn):
            self.do(self.waiting[0], "pass" if phase == "movement" else "done")

    def attack(self, *units, node="Nifleheim"):
        """Play a movement phase in which these units enter the node, in this order."""
        self.start("movement")
        for unit in units:
            self.march(unit, node)
        self.finish("movement")

    def fight(self, winner, units=None, node="Nifleheim"):
        """Report a battle, and have the other sides confirm."""
        self.do(self.battle(node)["sides"][0]["seats"][0], "report", node=node, winner=winner, units=units or {})
        while node in self.view()["battles"]:
            self.do(self.battle(node)["filing"]["unconfirmed"][0], "confirm", node=node)

    def cost(self, seat, order, /, **fields):
        """Give an order, and return what it took from the treasury."""
        before = self.wp(seat)
        self.do(seat, order, **fields)
        return before - self.wp(seat)

    # Looking

    def view(self, seat=None):
        return self.game.view(seat)

    @property
    def waiting(self):
        return self.game.waiting

    @property
    def phase(self):
        return self.view()["phase"]

    def wp(self, seat):
        return self.view()["players"][seat]["treasury"]

    def unit(self, unit):
        return self.view()["units"][unit]

    def pilot(self, unit):
        return self.unit(unit)["pilot"]

    def spares(self, seat):
        return [pilot["id"] for pilot in self.view()["players"][seat]["spares"]]

    def owner(self, node):
        return self.view()["nodes"][node]["owner"]

    def battle(self, node="Nifleheim"):
        return self.view()["battles"][node]

    def sides(self, node="Nifleheim"):
        """Each side with its edge, the defender first: ("Blue+Gold", "south")."""
        return [("+".join(side["seats"]), side["edge"]) for side in self.battle(node)["sides"]]

    def briefing(self, node="Nifleheim"):
        """What a page works out from the view: the mapsheets, and each side's initiative modifier."""
        state = msgspec.convert(self.view(), Campaign)
        battle = state.battles[node]
        initiative = [total(initiative_modifiers(state, battle, side)) for side in battle.sides]
        return SimpleNamespace(mapsheets=suggested_mapsheets(state, battle), initiative=initiative)

    def routes(self, seat):
        return self.view(seat)["sealed"][seat]["routes"]

    def log(self, seat=None):
        return "\n".join(line["text"] for line in self.game.log(seat))


def muster(*factions, **options):
    """Everybody has chosen their own fort, and is about to buy a starting force."""
    club = Club(factions or ("is", "is"), **options)
    club.roll_as_usual()
    for seat in club.seats:
        club.do(seat, "choose_base", node=f"{seat}fort")
    return club


def campaign(*factions, turn=1, wp=1000, **options):
    """An Allocation phase, with no units on the map."""
    club = muster(*factions, **options)
    club.start("allocation", turn)
    for seat in club.seats:
        club.fund(seat, wp)
    return club


def skirmish(*factions, defenders=1, attackers=1, owner="Blue", **options):
    """Red has come from the north to attack Blue at Nifleheim. Red's units are A1, A2..., and Blue's B1, B2..."""
    club = campaign(*factions, **options)
    club.give(owner, "Nifleheim")
    for _ in range(defenders):
        club.add("Blue", "Nifleheim")
    club.attack(*[club.add("Red", "Northtown") for _ in range(attackers)])
    return club


def melee(players, *alliances, factions=None):
    """Each player in turn has sent one 'Mech into a neutral Nifleheim."""
    club = campaign(*(factions or ["is"] * players), turn=4)
    for pair in alliances:
        club.ally(*pair)
    club.attack(*[club.add(seat, RING[seat][0]) for seat in club.seats])
    return club
