"""A bot that plays for nodes."""

from wartable.bots.bot import Choices, Decision, Ideas, IdeasBot
from wartable_games.nachtfalke.bots import diplomacy
from wartable_games.nachtfalke.bots.combat import combat
from wartable_games.nachtfalke.bots.front import hops_from
from wartable_games.nachtfalke.bots.marching import march
from wartable_games.nachtfalke.bots.spending import allocate
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.rules.geography import NodeType
from wartable_games.nachtfalke.rules.opening import ChooseBase
from wartable_games.nachtfalke.rules.terms import Phase
from wartable_games.nachtfalke.rules.turn import Done


class HeuristicBot(IdeasBot[LinkedCampaign]):
    def ideas(self, state: LinkedCampaign, choices: Choices[LinkedCampaign]) -> Ideas[LinkedCampaign]:
        seat = choices.seat
        match state.phase:
            case Phase.BASES:
                yield from self._bases(state)
            case Phase.RESOURCES:
                yield from diplomacy.review_alliances(state, seat)
                yield Decision(Done(), "Our alliances still serve against the leader.")
            case Phase.MOVEMENT:
                yield march(state, seat)
            case Phase.COMBAT:
                yield from combat(state, seat, self.chance, fights_on=choices.fights_on)
            case Phase.MUSTER | Phase.ALLOCATION:
                yield from diplomacy.negotiate(state, seat)
                yield from diplomacy.ransoms(state, seat)
                yield from allocate(state, seat)

    def _bases(self, state: LinkedCampaign) -> Ideas[LinkedCampaign]:
        """The base with the most land that is nearer to it than to any rival's."""
        rivals = hops_from(state, (name for name, node in state.nodes.items() if node.owner))
        land = {
            base: sum(hops < rivals.get(node, len(state.nodes)) for node, hops in hops_from(state, [base]).items())
            for base, node in state.nodes.items()
            if node.place.type is NodeType.MILITARY_BASE
        }
        for base in sorted(land, key=lambda base: -land[base] - self.chance.random()):
            reason = f"{land[base]} nodes are nearer to {base} than to any rival."
            yield Decision(ChooseBase(base), reason if rivals else "Nobody has a base yet, so any will do.")
