"""Random play, mixed with every order that `choices` leaves out, checking the position after each.

For a long run: python -m tests.games.nachtfalke.chaos FIRST_SEED LAST_SEED
"""

import sys
from collections import Counter
from random import Random

import wartable
from tests.games.nachtfalke.helpers import MAP, ORGANISER

DAMAGES = ["none", "none", "damaged", "crippled", "destroyed"]
KINDS = ["mech", "mech", "vehicle", "vtol", "battle_armor", "protomech"]
FATES = ["fine", "fine", "fine", "escaped", "captured", "killed"]
PHASES = ["resources", "movement", "combat", "combat", "allocation"]


def random_options(rng):
    return {
        "turn_limit": rng.choice([None, 8, 20]),
        "movement": rng.choice(["alternate", "queued"]),
        "starred_units": rng.choice(["wob", "all"]),
        "sell_at": rng.choice(["anywhere", "base"]),
    }


def random_setup(rng, players):
    return {
        "players": [{"name": f"P{n}", "faction": rng.choice(["is", "comstar", "wob", "clan"])} for n in range(players)],
        "map": MAP if players <= 6 else "auto",
        "options": random_options(rng),
    }


def pilots_in(view):
    return [
        *(unit["pilot"] for unit in view["units"].values() if unit["pilot"]),
        *(pilot for player in view["players"].values() for pilot in player["spares"]),
        *(prisoner["pilot"] for prisoner in view["prisoners"].values()),
    ]


def can_fight(unit):
    return unit["pilot"] and not unit["headless"] and unit["damage"] != "destroyed"


def check(game):
    view = game.view()
    players, units, pilots = view["players"], view["units"], pilots_in(view)
    gone = {seat for seat, player in players.items() if player["resigned"]}
    assert all(player["treasury"] >= 0 for player in players.values())
    assert all(count <= 24 for count in Counter(u["owner"] for u in units.values() if can_fight(u)).values())
    assert len({pilot["id"] for pilot in pilots}) == len(pilots)
    assert all(pilot["wounds"] < 6 and len(pilot["abilities"]) <= 2 for pilot in pilots)
    assert all(seat in players[ally]["allies"] for seat, player in players.items() for ally in player["allies"])
    assert not gone & {each["owner"] for each in (*units.values(), *view["nodes"].values())}
    assert not gone & {prisoner[end] for prisoner in view["prisoners"].values() for end in ("owner", "captor")}
    for node, battle in view["battles"].items():
        assert all(units[unit]["node"] == node and can_fight(units[unit]) for unit in battle["units"])
        assert {units[u]["owner"] for u in battle["units"]} == {s for side in battle["sides"] for s in side["seats"]}
        if battle["stage"] == "fight":
            edges = [side["edge"] for side in battle["sides"]]
            assert edges[0] is None and 2 <= len(set(edges)) == len(edges) <= 5
    assert game.result or game.waiting
    assert not gone & set(game.waiting)


class Chaos:
    def __init__(self, seed, players, **setup):
        self.rng = Random(seed)
        self.game = wartable.new("nachtfalke", random_setup(self.rng, players) | setup, seed=seed)
        self.accepted = Counter()

    def play(self, steps):
        for _ in range(steps):
            if self.game.result:
                return
            draw = self.rng.random()
            if draw < 0.005:
                self.pile_in()
            elif draw < 0.45:
                self.attempt(*self.any_order())
            else:
                self.choose()
            check(self.game)

    def choose(self):
        for seat in self.game.waiting:
            assert self.game.view(seat)["prompt"]
            assert self.game.choices(seat), f"{seat} is waited for, and has no choice"
        seat = self.rng.choice(self.game.waiting)
        choices = self.game.choices(seat)
        kind = self.rng.choice(choices)["type"] if self.rng.random() < 0.7 else choices[-1]["type"]
        self.game.submit(seat, self.rng.choice([choice for choice in choices if choice["type"] == kind]))
        self.accepted[kind] += 1

    def attempt(self, seat, kind, fields):
        try:
            self.game.submit(seat, {"type": kind, **fields})
        except wartable.Refused as refused:
            assert refused.citation, refused.rule
        else:
            self.accepted[kind] += 1

    def pile_in(self):
        """Bring everybody to one node, for a battle of many sides."""
        node = self.rng.choice(list(self.game.view()["nodes"]))
        for seat in self.game.seats:
            self.attempt(ORGANISER, "add_unit", {"owner": seat, "node": node, "kind": "mech", "tons": 30})
        self.attempt(ORGANISER, "correct_phase", {"turn": self.game.view()["turn"] or 4, "phase": "combat"})

    def any_order(self):
        """An order that is well formed and names real things, but is often illegal."""
        rng, view = self.rng, self.game.view()
        pick = rng.choice
        battle = pick(list(view["battles"].values())) if view["battles"] else None
        near = battle and rng.random() < 0.8
        node = battle["node"] if near else pick(list(view["nodes"]))
        units = battle["units"] if near else list(view["units"]) or ["none"]
        unit, rider = pick(units), pick([None, pick(units)])
        seat = view["units"][unit]["owner"] if unit in view["units"] else pick(view["seats"])
        other = pick(view["seats"])
        pilot = pick(pilots_in(view) or [{"id": "none"}])["id"]
        path = [view["units"][unit]["node"] if unit in view["units"] else node]
        for _ in range(rng.randint(1, 3)):
            path.append(pick(view["nodes"][path[-1]]["routes"]))
        harm = {each: self.any_harm(other) for each in units[:8] if rng.random() < 0.5}
        account = {"node": node, "winner": pick([None, seat, other]), "units": harm}
        design = {"kind": pick(KINDS), "tons": pick([20, 50, 105]), "omni": rng.random() < 0.3}
        change = pick([{"node": node}, {"owner": other}, {"damage": pick(DAMAGES)}, {"moves": 0}, {"missile": 1.5}])
        place = pick([{}, {"unit": unit}, {"captor": other}, {"dead": True}])
        yes = rng.random() < 0.7
        orders = [
            (seat, "queue_route", {"unit": unit, "path": path[1:], "rider": rider}),
            (seat, "queue_route", {"unit": unit, "path": path[1:]}),
            (seat, "move", {"unit": unit, "to": path[1], "rider": rider}),
            (seat, "finish_moving", {"finish": yes}),
            *((seat, kind, {"unit": unit}) for kind in ("cancel_route", "sell", "dismount", "crew", "repair")),
            *((seat, kind, {"node": node}) for kind in ("dispute", "dispute", "withdraw", "stand_aside")),
            *((seat, "report", account), (seat, "report", account), (ORGANISER, "settle", account)),
            (seat, "hide_units", {"node": node, "units": {unit: "in the woods"}}),
            (seat, "record_mapsheets", {"node": node, "sheets": ["Woodland"]}),
            (seat, "buy", design),
            (seat, "offer_alliance", {"to": other}),
            *((seat, kind, {"player": other}) for kind in ("accept_alliance", "accept_alliance", "decline_alliance")),
            (seat, "end_alliance", {"ally": other}),
            (seat, "permit", {"ally": other, "passage": yes}),
            (seat, "share", {"ally": other, "wp": rng.randint(0, 60)}),
            *((seat, kind, {"pilot": pilot, "wp": 10}) for kind in ("demand_ransom", "pay_ransom")),
            (seat, "execute", {"pilot": pilot}),
            (seat, "resign", {}) if rng.random() < 0.2 else (seat, "wish_to_stop", {"stop": not yes}),
            *((seat, "undo", {}), (other, "undo", {}), (ORGANISER, "undo", {})),
            (ORGANISER, "rewind", {"before": self.game.seq - rng.randint(0, 6)}),
            (ORGANISER, "look_at_secrets", {}),
            (ORGANISER, "correct_treasury", {"player": other, "change": rng.randint(-200, 400)}),
            (ORGANISER, "correct_owner", {"node": node, "owner": pick([None, other])}),
            (ORGANISER, "correct_alliance", {"first": seat, "second": other, "allied": yes}),
            (ORGANISER, "add_unit", {"owner": other, "node": node, **design}),
            (ORGANISER, "remove_unit", {"unit": unit}),
            (ORGANISER, "correct_unit", {"unit": unit, **change}),
            (ORGANISER, "add_pilot", {"owner": other}),
            (ORGANISER, "correct_pilot", {"pilot": pilot, "wounds": rng.randint(0, 5)}),
            (ORGANISER, "place_pilot", {"pilot": pilot, **place}),
            (ORGANISER, "correct_phase", {"turn": rng.randint(1, 7), "phase": pick(PHASES)}),
            (ORGANISER, "correct_options", {"options": random_options(rng)}),
        ]
        return pick(orders)

    def any_harm(self, captor):
        rng = self.rng
        return {
            "damage": rng.choice(DAMAGES),
            "headless": rng.random() < 0.1,
            "ballistic": rng.choice([0, 0.1, 1]),
            "wounds": rng.choice([0, 0, 1, 4]),
            "left": rng.random() < 0.2,
            "pilot": rng.choice(FATES),
            "captor": captor if rng.random() < 0.1 else None,
        }


if __name__ == "__main__":
    accepted = Counter()
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        print("Seed", seed, end="\r", flush=True)
        chaos = Chaos(seed, players=2 + seed % 7, dice="typed" if seed % 5 == 0 else "server")
        chaos.play(800)
        accepted += chaos.accepted
    print(dict(accepted.most_common()))
