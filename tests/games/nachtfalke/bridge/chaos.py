"""The campaign's random play, with battles that cross the bridge.

For a long run: python -m tests.games.nachtfalke.bridge.chaos FIRST_SEED LAST_SEED
"""

import sys
from collections import Counter

from tests.games.nachtfalke import chaos
from tests.games.nachtfalke.bridge.helpers import CARD
from tests.games.nachtfalke.helpers import ORGANISER


def check_links(view):
    assert set(view["cards"]) <= set(view["units"])
    assert {node for node, battle in view["battles"].items() if battle["stage"] == "away"} <= set(view["links"])
    for node, link in view["links"].items():
        battle = view["battles"][node]
        assert sorted(link["units"].values()) == sorted(battle["units"])
        assert [side["seats"] for side in link["fight"]["sides"].values()] == [
            side["seats"] for side in battle["sides"]
        ]
        assert bool(link["fight"]["result"]) == bool(battle["filing"]) == (battle["stage"] == "fight")


class Chaos(chaos.Chaos):
    def play(self, steps):
        for _ in range(steps):
            view, draw = self.game.view(), self.rng.random()
            if view["result"]:
                return
            if not view["roll"]:  # otherwise the view is of an order half done
                check_links(view)
                chaos.check(self.game)
            ready = [b for b in view["battles"].values() if b["stage"] == "fight" and not b["filing"]]
            if ready and draw < 0.6:
                for side in ready[0]["sides"]:
                    for seat in side["seats"]:
                        self.attempt(seat, "agree_to_mechops", {"node": ready[0]["node"]})
            elif not view["battles"] and draw < 0.2:
                self.pile_in()
            elif draw > 0.85:
                self.attempt(*self.any_order())
            elif view["links"] and draw > 0.7:
                self.attempt(*self.any_bridge_order(view))
            else:
                self.choose()

    def any_bridge_order(self, view):
        pick = self.rng.choice
        node, link = pick(list(view["links"].items()))
        name, unit = pick(list(link["fight"]["units"].items()))
        seat = pick([unit["seat"], pick(view["seats"])])
        status = pick(["fighting", "taken_out", "fled", "conceded"])
        card = CARD | {"walk": pick([0, 4]), "armor": pick([0, 1]), "aspects": pick([[], ["Jump"], ["Flanked"]])}
        orders = [{"type": "concede", "concede": pick([True, True, False])}, {"type": "flee"}]
        corrections = [
            {"type": "correct_unit", "unit": name, **pick([{"status": status}, {"armor": 0}, {"seat": seat}])},
            {"type": "correct_round", "round": self.rng.randint(1, 12)},
            {"type": "strike_tag", "number": len(link["fight"]["tags"])},
        ]
        return pick(
            [
                *((seat, "in_fight", {"node": node, "order": order}) for order in orders),
                *((ORGANISER, "correct_fight", {"node": node, "order": order}) for order in corrections),
                (seat, "set_card", {"unit": pick(list(view["units"])), "card": card}),
                (seat, "rename", {"unit": link["units"][name], "name": "Atlas"}),
                (ORGANISER, "correct_generic_card", {"card": card | {"name": "Light 'Mech"}}),
            ]
        )


if __name__ == "__main__":
    accepted = Counter()
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        print("Seed", seed, end="\r", flush=True)
        game = Chaos(seed, players=2 + seed % 5, dice="typed" if seed % 4 == 0 else "server")
        game.play(500)
        accepted += game.accepted
    print(dict(accepted.most_common()))
