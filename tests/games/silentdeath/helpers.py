"""A small campaign with typed dice, and short ways to play it. Everything goes through the gate.

Unless told otherwise, each player starts with five Wasps of 50 TPV, and so has a fleet of 250 and a purse of 250.
Red's ships are A1 to A5 and their pilots cA1 to cA5; Blue's begin with B, and so on.
"""

from contextlib import contextmanager
from fractions import Fraction
from functools import partial

import wartable
from tests.refusing import refused_in

ORGANISER = "organiser"
SEATS = ["Red", "Blue", "Gold", "Green", "Violet", "Sky", "Rust", "Jade"]
MISSILE, TORPEDO = "Missile", "Mk 15 torpedo"


def design(name, points=44, category="fighter", **fields):
    return {"name": name, "points": points, "category": category, "boxes": 20, "damage_control": 1} | fields


LOADS = [{"item": "missile", "count": 10}, {"item": "torpedo", "count": 4, "size": 15}]
CATALOGUE = {
    "name": "For tests",
    "classes": [
        design("Wasp", public=True, frame="Wasp", ammunition=LOADS),
        design("Wasp II", public=True, frame="Wasp", ammunition=[{"item": "torpedo", "count": 4, "size": 20}]),
        design("Gnat", 4, public=True, damage_control=0),
        design("Barge", 41, "gunboat", public=True, gunners=1),
        design("Tower", 38, "escort", public=True, gunners=2, ew=1, engineers=1),
        design("Giant", 994, public=True),
        *(design(name, 4) for name in ("Oak", "Rare Oak", "Elm", "Rare Elm")),
        design("Rare Barge", 4, "gunboat"),
    ],
    "houses": [
        {"name": "Oak", "unlimited": ["Oak"], "limited": ["Rare Oak", "Rare Barge"], "hires": ["Elm"]},
        {"name": "Elm", "unlimited": ["Elm"], "limited": ["Rare Elm"]},
    ],
}
GUNNERS = {each["name"]: each.get("gunners", 0) for each in CATALOGUE["classes"]}


def ship(name="Wasp", *skills):
    """For a starting fleet. Every skill is 3 unless given."""
    return {"ship_class": name, "skills": list(skills) or [3] * (2 + GUNNERS[name])}


def setup(players=2, **options):
    entrants = [{"name": seat, "house": ("Oak", "Elm")[place % 2]} for place, seat in enumerate(SEATS[:players])]
    return {"dice": "typed", "catalogue": CATALOGUE, "players": entrants, "options": {"early_sessions": 0} | options}


refused = partial(refused_in, "silentdeath")


def founded(players=2, fleets=None, tables=None, **options):
    club = Club(setup(players, **options) | {"tables": tables or {}})
    for seat in club.game.seats:
        club.do(seat, "buy_ships", ships=(fleets or {}).get(seat, [ship()] * 5))
        club.do(seat, "done")
    return club


def battle(red="sweep", blue="sweep", fleet=None, force=None, **options):
    """Red against Blue, on turn 1."""
    club = founded(fleets=fleet and {"Red": fleet}, **options)
    club.meet({"Red": red}, {"Blue": blue})
    club.commit(**({"Red": force} if force else {}))
    return club


def afterwards(reports=None, fleet=None, **options):
    """After two Sweeps of two ships each, in which Blue was unharmed."""
    club = battle(fleet=fleet, **options)
    club.report(reports)
    return club


class Club:
    def __init__(self, setup, seed=1):
        self.game = wartable.new("silentdeath", setup, seed=seed)

    @property
    def view(self):
        return self.game.view()

    @property
    def night(self):
        return self.view["session"]

    @property
    def ships(self):
        return self.view["ships"]

    def player(self, seat="Red"):
        return self.view["players"][seat]

    def purse(self, seat="Red"):
        return Fraction(self.player(seat)["purse"])

    def earned(self, seat="Red"):
        return sum(award["value"] for award in self.night["reckoning"]["awards"][seat])

    def skills(self, ship):
        return [member and (member["piloting"], member["gunnery"]) for member in self.ships[ship]["crew"]]

    def log(self, seat=None):
        return "\n".join(line["text"] for line in self.game.log(seat) if not line["undone"])

    def offered(self, seat, order, field):
        return [choice.get(field) for choice in self.game.choices(seat) if choice["type"] == order]

    def do(self, seat, order, /, *dice, **fields):
        self.game.submit(seat, {"type": order, **fields})
        self.roll(*dice)

    def correct(self, order, **fields):
        self.do(ORGANISER, order, **fields)

    def roll(self, *dice):
        for total in dice:
            self.game.submit(self.game.waiting[0], {"type": "roll", "total": total})

    def roll_any(self):
        while call := self.view["roll"]:
            self.do(call["seat"], "roll")

    @contextmanager
    def paying(self, price, seat="Red"):
        before = self.purse(seat)
        yield
        assert before - self.purse(seat) == Fraction(price)

    def meet(self, first, second):
        """Start a session with these sides: each player's operation, by name."""
        self.correct("call_session", sides=[list(first), list(second)])
        for seat, operation in (first | second).items():
            self.do(seat, "choose_operation", operation=operation)

    def commit(self, roll=True, **forces):
        """By default a player's first ship for Defensive, or on a larger side, and otherwise the first two."""
        view = self.view
        sides, operations = view["session"]["sides"], view["session"]["operations"]
        for seat in self.game.waiting:
            own = [key for key, each in view["ships"].items() if each["owner"] == seat and all(each["crew"])]
            outnumbers = len(sides[seat in sides[1]]) > len(sides[seat in sides[0]])
            usual = own[: 1 if outnumbers or operations[seat] == "defensive" else 2]
            self.do(seat, "commit_ships", ships=forces.get(seat, usual))
        if roll:
            self.roll_any()

    def until_turn(self, turn):
        while (now := self.night["turn"]) < turn:
            self.do("Red", "end_turn", turn=now)
            self.roll_any()

    def report(self, reports=None):
        """Play the battle out, and have each ship's owner report it."""
        if self.view["phase"] == "battle":
            self.do(self.game.waiting[0], "stop_the_clock")
        for seat, force in self.night["forces"].items():
            self.do(seat, "report_ships", ships={key: told for key, told in (reports or {}).items() if key in force})
        self.confirm()

    def confirm(self):
        for side in self.night["sides"]:
            self.do(side[0], "confirm_reports")

    def go_home(self):
        for seat in self.game.waiting:
            self.do(seat, "done", accept_elimination=True)

    def quiet_night(self, first, second):
        self.meet(first, second)
        self.commit()
        night = self.night
        raiders = [
            key for seat, force in night["forces"].items() if night["operations"][seat] == "offensive" for key in force
        ]
        self.report({key: {"fate": "left"} for key in raiders})
        self.go_home()
