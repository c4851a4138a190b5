"""Do repairs and reloads pay over a Silent Death campaign?

python benchmarks/upkeep.py [CAMPAIGNS] [SESSIONS]

In the demo, without the early sessions' points, two heuristic bots play two that spend on new ships instead.
"""

import sys
from random import Random

from msgspec import convert

from wartable.bots.bot import Choices, Ideas
from wartable.lab.estimates import Sums
from wartable.lab.match import play_out
from wartable.lab.trial import SEEDS_A_RUN
from wartable_games.silentdeath.bots import PLAYBOOK
from wartable_games.silentdeath.bots.heuristic import HeuristicBot
from wartable_games.silentdeath.rules import RULES
from wartable_games.silentdeath.rules.dockyard import Refit, Repair
from wartable_games.silentdeath.rules.magazines import Reload
from wartable_games.silentdeath.rules.setup import CampaignSetup
from wartable_games.silentdeath.rules.state import Campaign

HOUSES = {"Red": "Ardent", "Blue": "Brine", "Gold": "Corvane", "Green": "Dunmere"}


class NeverRepairs(HeuristicBot):
    def ideas(self, state: Campaign, choices: Choices[Campaign]) -> Ideas[Campaign]:
        return (idea for idea in super().ideas(state, choices) if not isinstance(idea.order, Refit | Repair | Reload))


def main(campaigns: int = 40, sessions: int = 10) -> None:
    players = [{"name": seat, "house": house} for seat, house in HOUSES.items()]
    setup = convert({"players": players, "options": {"session_limit": sessions, "early_sessions": 0}}, CampaignSetup)
    lead, wins = Sums(), Sums()
    for seed in range(SEEDS_A_RUN, SEEDS_A_RUN + campaigns):
        state = RULES.set_up(setup)
        repairers = state.seats[seed % 2 :: 2]
        bots = {seat: (HeuristicBot if seat in repairers else NeverRepairs)(Random(seed)) for seat in state.seats}
        for _ in play_out(RULES, PLAYBOOK, state, bots, seed):
            pass
        assert state.result
        lead.add(sum(tpv if seat in repairers else -tpv for seat, tpv in PLAYBOOK.standing(state).items()) / 2)
        wins.add(all(seat in repairers for seat in state.result.winners))
    ahead, rate = lead.mean(), wins.rate()
    print("A bot that repairs ends {:.0f} TPV ahead ({:.0f} to {:.0f}).".format(ahead.value, *ahead.bounds))
    print("One of them wins {:.1%} ({:.1%} to {:.1%}).".format(rate.value, *rate.bounds))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
