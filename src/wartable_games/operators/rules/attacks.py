"""Attacks in quick combat: what a weapon can reach, and what it needs to hit."""

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Modifier, Table
from wartable.engine.words import counted, listed, quoted
from wartable.tabletop import bases
from wartable.tabletop.companion import why_no_call
from wartable.tabletop.inches import in_inches
from wartable_games.operators.rules import activation, melee, quick, rolling, tape
from wartable_games.operators.rules.checks import why_cant_act, why_cant_afford
from wartable_games.operators.rules.forces import Weapon
from wartable_games.operators.rules.state import Mission, Model

RULE = "operators.ruling.14"
ENGAGED = "operators.ruling.15"


def uses_left(state: Mission, model: Model, weapon: Weapon) -> int:
    acting = state.activation
    return weapon.uses - (acting.used.count(weapon.name) if acting and acting.model == model.name else 0)


def weapons_at_hand(state: Mission, model: Model) -> list[Weapon]:
    """Those that it has the MP and a use left for: close ones if it is engaged, and otherwise ranged ones."""
    mp, close, found = state.mp_left(model), bool(model.engaged), []
    for weapon in model.profile.weapons:
        if (not weapon.range) is close and weapon.mp <= mp and uses_left(state, model, weapon):
            found.append(weapon)
    return found


def reaches(weapon: Weapon, inches: float, engaged: bool) -> bool:
    """A ranged weapon can't be fired from a melee, and a close one needs base contact."""
    return not engaged and inches <= weapon.range if weapon.range else inches <= bases.CONTACT


def why_cant_use(state: Mission, model: Model, weapon: Weapon) -> Refusal | None:
    if weapon.range and model.engaged:
        return Refusal(f"{model.name} is engaged with {listed(model.engaged)}, and makes only close attacks.", ENGAGED)
    if not uses_left(state, model, weapon):
        return Refusal(f"The {weapon.name} has had its {counted(weapon.uses, 'use')} this turn.", RULE)
    return why_cant_afford(state, model, weapon.mp, f"The {weapon.name}")


def why_out_of_reach(state: Mission, model: Model, target: Model, weapon: Weapon) -> Refusal | None:
    """Range and line of sight, which players judge for themselves at a real table."""
    if not (weapon.range and model.base and target.base):
        return None
    inches = bases.distance(model.base, target.base)
    if not reaches(weapon, inches, engaged=False):
        return Refusal(f"{target.name} is {in_inches(inches)} away; the {weapon.name} reaches {weapon.range:g}.", RULE)
    return why_out_of_sight(state, model, target)


def why_out_of_sight(state: Mission, model: Model, target: Model) -> Refusal | None:
    if model.base and target.base and not tape.can_see(state.layout, model.base, target.base):
        return Refusal(f"{model.name} has no line of sight to {target.name}.", "operators.cover")
    return None


def can_attack(state: Mission, model: Model, target: Model, weapon: Weapon) -> bool:
    """With a weapon at hand. Quicker than asking why not, since it puts no distance into words."""
    if melee.why_not_a_target(state, model, target.name, close=not weapon.range):
        return False
    if not (weapon.range and (here := model.base) and (there := target.base)):
        return True
    return reaches(weapon, bases.distance(here, there), engaged=False) and tape.can_see(state.layout, here, there)


def aim(state: Mission, model: Model, target: Model, weapon: Weapon, cover: bool, led: bool) -> quick.Shot:
    numbers, profile = state.numbers, model.profile
    at_risk = melee.melee_round(state, target) if weapon.range else [target]
    to_hit = [Modifier("Ranged", profile.ranged) if weapon.range else Modifier("Close", profile.close)]
    if cover:
        to_hit.append(Modifier("cover", numbers.cover))
    if led:
        to_hit.append(Modifier("leader", numbers.leader))
    if len(at_risk) > 1:
        to_hit.append(Modifier("into melee", numbers.into_melee))
    return quick.Shot(tuple(to_hit), {each.name: each.profile.armor - weapon.power for each in at_risk})


class Attack(Order[Mission]):
    """Beside real miniatures, say if the target has `cover`, and if the model is `near_leader`."""

    model: str
    target: str
    weapon: str
    cover: bool = False
    near_leader: bool = False

    def arms(self, state: Mission) -> Weapon | None:
        for weapon in state.models[self.model].profile.weapons:
            if weapon.name == self.weapon:
                return weapon
        return None

    def why_not(self, state: Mission, seat: str) -> Refusal | None:
        if not state.is_quick:
            return Refusal("This game's attacks are settled from the book, and reported.", "operators.reported")
        if refusal := why_cant_act(state, seat, self.model):
            return refusal
        if (self.cover or self.near_leader) and state.on_screen:
            return why_no_call(state.on_screen, tape.COMPANION, True)
        model, weapon = state.models[self.model], self.arms(state)
        if not weapon:
            return Refusal(f"{model.name} has no weapon {quoted(self.weapon)}.", RULE)
        if self.near_leader and not tape.leaders_of(state, model):
            return Refusal(f"No leader of {model.name}'s squad is in the fight.", "operators.leaders")
        return (
            why_cant_use(state, model, weapon)
            or melee.why_not_a_target(state, model, self.target, close=not weapon.range)
            or why_out_of_reach(state, model, state.models[self.target], weapon)
        )

    def shot(self, state: Mission) -> quick.Shot:
        model, target, weapon = state.models[self.model], state.models[self.target], self.arms(state)
        assert weapon
        cover, led = self.cover, self.near_leader
        if model.base and target.base:
            cover = tape.has_cover(state.field, model.base.centre, target.base)
            led = bool(tape.leaders_in_reach(state, model))
        return aim(state, model, target, weapon, cover, led)

    def carry_out(self, state: Mission, seat: str, table: Table) -> None:
        self._make(state, table, self.shot(state), 1)

    def repeat(self, state: Mission, table: Table, attacks: int) -> int:
        """Make so many, or fewer if one of them kills. Returns how many weren't made."""
        shot = self.shot(state)
        at_risk = [state.models[name] for name in shot.saves]
        while attacks and all(each.status == "active" for each in at_risk):
            sure = 1 if at_risk[1:] else min(attacks, at_risk[0].wounds)  # these are made, however the dice fall
            self._make(state, table, shot, sure)
            attacks -= sure
        return attacks

    def _make(self, state: Mission, table: Table, shot: quick.Shot, attacks: int) -> None:
        model, weapon = state.models[self.model], self.arms(state)
        assert weapon
        activation.spend(state, model, weapon.mp * attacks).used += [weapon.name] * attacks
        rolling.roll_attacks(state, table, model, weapon, shot, attacks)

    def describe(self, state: Mission) -> str:
        return f"Attack {self.target} with {self.model}'s {self.weapon}"
