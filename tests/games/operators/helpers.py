"""Small missions with typed dice, and short ways to play them. Everything goes through the gate.

The table is 48 by 36 and bare. Bases are 1 inch across, so two centres are 1 inch further apart than their bases.
Red attacks, has the near edge, and wins every initiative that a test doesn't roll itself.
"""

from functools import partial
from types import SimpleNamespace

import pytest

import wartable
from tests.playing import Playing
from tests.refusing import refused_in
from wartable_games.operators.rules import RULES
from wartable_games.operators.rules.state import Mission

ORGANISER = "organiser"
RIFLE = {"name": "Rifle", "range": 12, "mp": 3, "uses": 2, "power": 1}
KNIFE = {"name": "Knife", "mp": 2}
SOLDIER = {"pv": 20, "mp": 8, "base_mm": 25.4, "ranged": 6, "close": 4, "armor": 5, "weapons": [RIFLE, KNIFE]}
KILL = 1, 10  # a hit, and a failed save

refused = partial(refused_in, "operators")
both_ways = pytest.mark.parametrize("play", ["screen", "companion"])


def red(name, *at, **profile):
    return SimpleNamespace(seat="Red", name=name, at=at, profile=SOLDIER | profile | {"name": name})


def blue(name, *at, **profile):
    return SimpleNamespace(**vars(red(name, *at, **profile)) | {"seat": "Blue"})


def piece(kind, left, bottom, right, top):
    return {"kind": kind, "points": [[left, bottom], [right, bottom], [right, top], [left, top]]}


def setup(*models, scenario="confrontation", races=("Raiders", "Guards"), terrain=(), numbers=None, **options):
    models = models or (red("Ann"), red("Abe"), blue("Bob"), blue("Bea"))
    forces = {
        seat: {"name": f"{seat} team", "race": race, "models": [m.profile for m in models if m.seat == seat]}
        for seat, race in zip(("Red", "Blue"), races, strict=True)
    }
    return {
        "dice": "typed",
        "scenario": scenario,
        "attacker": "Red",
        "sides": [{"seat": seat, "force": force} for seat, force in forces.items()],
        "table": {"name": "Test range", "width": 48, "height": 36, "pieces": list(terrain)},
        "options": {"combat": "quick"} | options,
        "numbers": numbers or {},
    }


def undeployed(*models, **more):
    """A Confrontation in which Blue deploys first."""
    return Game(setup(*models, **more), 10, 1)


def confrontation(*models, **more):
    return undeployed(*models, **more).deployed(models)


def before_the_raid(*models, **more):
    """Smash and Grab, of 6 turns."""
    return Game(setup(*models, scenario="smash_and_grab", **more), 5)


def raid(*models, prisoners=1, **more):
    """The holding area runs from 21, 24 to 27, 28. Prisoner 1 stands at 24, 24.5."""
    game = before_the_raid(*models, **more)
    game.do("place_holding_area", 2 * prisoners, **game.either({"x": 24}))
    return game.deployed([*models, red("Prisoner 1", 24, 24.5)])


def before_the_kidnap(*models, **more):
    """Ransom, of 7 turns."""
    return Game(setup(*models, scenario="ransom", **more), 5)


def kidnap(*models, **more):
    """Ann holds Bob. Unless placed, she stands at 18.5, 18, which is 18 inches from the left edge."""
    game = before_the_kidnap(*models, **more)
    game.do("seize_hostage", hostage="Bob", taker="Ann", **game.either({"x": 18.5, "y": 18}))
    return game.deployed(models)


class Game(Playing):
    state_type = Mission

    def __init__(self, setup, *dice):
        self.game = wartable.new("operators", setup)
        self.roll(*dice)

    def __getitem__(self, name):
        return self.state.figures[name]

    @property
    def summary(self):
        return "\n".join(" | ".join(map(str, row)) for sheet in RULES.summary(self.state, None) for row in sheet.rows)

    @property
    def waiting(self):
        (seat,) = self.game.waiting
        return seat

    @property
    def outcome(self):
        """The winners and the kind of victory, once it is over."""
        state = self.state
        return state.result and (*state.result.winners, state.victory)

    def at(self, name):
        return pytest.approx(self[name].base.centre, abs=1e-3)

    def mp(self, name):
        return pytest.approx(self.state.mp_left(self[name]))

    def either(self, on_screen, called=None):
        return on_screen if self.view["options"]["play"] == "screen" else called or {}

    def roll(self, *dice):
        """The dice must be just those that the order calls for."""
        super().roll(*dice)
        while call := self.view["roll"]:
            assert call["why"] == "initiative"
            self.game.submit(call["seat"], {"type": "roll", "total": 10 if call["seat"] == "Red" else 1})

    def deployed(self, models):
        while self.view["phase"] == "deployment":
            self.do("deploy_the_rest")
        for model in self.either(models):
            if model.at:
                self.place(model.name, *model.at)
        return self

    def correct(self, what, *dice, **fields):
        self.do(f"correct_{what}", *dice, by=ORGANISER, **fields)

    def place(self, model, x, y):
        self.do("place_model", by=ORGANISER, model=model, x=x, y=y)

    def move(self, model, *to, **called):
        """To a place on screen, and as called beside miniatures."""
        self.do("move", model=model, **self.either(dict(zip("xy", to, strict=False)), called))

    def attack(self, model, target, *dice, weapon="Rifle", **called):
        self.do("attack", *dice, model=model, target=target, weapon=weapon, **called)

    def report(self, model, target, mp=3, close=False, **wounds):
        harm = [{"model": name, "wounds": count} for name, count in wounds.items()]
        self.do("report_attack", model=model, target=target, mp=mp, close=close, harm=harm)

    def end(self, model):
        self.do("end_activation", model=model)

    def hold(self, turns=1):
        """Nobody activates any more, in so many turns, or until the prisoners or the end come."""
        until = self.view["turn"] + turns
        while (view := self.view)["phase"] == "activations" and view["turn"] < until and not view["result"]:
            self.do("hold_the_rest")

    def highest_hit(self, model, target, **fields):
        """The highest D10 that hits, found by trying them."""
        for rolled in range(10, 0, -1):
            with self.trying():
                order = {"type": "attack", "model": model, "target": target, "weapon": "Rifle"} | fields
                self.game.submit(self[model].seat, order)
                self.game.submit(self.waiting, {"type": "roll", "total": rolled})
                if not self.view["roll"]:
                    continue
                while self.view["roll"]:
                    self.game.submit(self.waiting, {"type": "roll", "total": 1})
                return rolled
        return None
