"""A bot that plays for nodes, and looks no further than what the enemy could do this turn."""

from typing import Any, ClassVar

from wartable.bots.bot import Bot, Choices, Decision, Ideas, IdeasBot
from wartable.engine.hops import hops_from
from wartable_games.battletech.bots.heuristic import HeuristicBot as BattleTechBot
from wartable_games.mechops.bots.heuristic import HeuristicBot as MechopsBot
from wartable_games.nachtfalke.bots import crews, diplomacy
from wartable_games.nachtfalke.bots.combat import combat
from wartable_games.nachtfalke.bots.doctrine import Doctrine
from wartable_games.nachtfalke.bots.fights import fight_on
from wartable_games.nachtfalke.bots.front import Front, turns_left
from wartable_games.nachtfalke.bots.marching import leftover_orders, march
from wartable_games.nachtfalke.bots.spending import Quartermaster
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.rules.geography import NodeType
from wartable_games.nachtfalke.rules.opening import ChooseBase
from wartable_games.nachtfalke.rules.terms import Phase
from wartable_games.nachtfalke.rules.turn import Done


class HeuristicBot(IdeasBot[LinkedCampaign]):
    doctrine: ClassVar[Doctrine] = Doctrine()
    has_own_routine = True

    def ideas(self, state: LinkedCampaign, choices: Choices[LinkedCampaign]) -> Ideas[LinkedCampaign]:
        seat = choices.seat
        match state.phase:
            case Phase.COMBAT:
                yield from fight_on(state, choices, self.doctrine, self.fight_bot)
                yield from combat(state, seat, self.doctrine)
            case Phase.MOVEMENT:
                yield leftover_orders(state, seat) or march(Front(state, seat, self.doctrine))
            case Phase.MUSTER | Phase.ALLOCATION:
                yield from self._allocate(state, seat)
            case Phase.RESOURCES:
                yield from diplomacy.review_alliances(state, seat)
                yield Decision(Done(), "Our alliances still serve against the leader.")
            case Phase.BASES:
                yield from self._bases(state)

    def fight_bot(self, state: LinkedCampaign, seat: str, node: str) -> Bot[Any]:
        return MechopsBot(self.chance) if node in state.links else BattleTechBot(self.chance)

    def _allocate(self, state: LinkedCampaign, seat: str) -> Ideas[LinkedCampaign]:
        if turns_left(state) <= 0:
            yield Decision(Done(), "This is the last turn, so nothing that we buy could take a node.")
        yield from diplomacy.negotiate(state, seat)
        yield from diplomacy.ransoms(state, seat)
        yield from crews.look_after(state, seat)
        yield from Quartermaster(Front(state, seat, self.doctrine)).ideas()

    def _bases(self, state: LinkedCampaign) -> Ideas[LinkedCampaign]:
        """The base with the most land that is nearer to it than to any rival's."""
        neighbours = {name: node.routes for name, node in state.nodes.items()}.__getitem__
        rivals = hops_from((name for name, node in state.nodes.items() if node.owner), neighbours)
        land = {
            base: sum(hops < rivals.get(node, len(state.nodes)) for node, hops in hops_from([base], neighbours).items())
            for base, node in state.nodes.items()
            if node.place.type is NodeType.MILITARY_BASE
        }
        for base in sorted(land, key=lambda base: -land[base] - self.chance.random()):
            reason = f"{land[base]} nodes are nearer to {base} than to any rival."
            yield Decision(ChooseBase(base), reason if rivals else "Nobody has a base yet, so any will do.")
