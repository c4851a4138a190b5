"""Keeping units fit to fight: pilots in their seats, wounds healed and bins filled."""

from wartable.bots.bot import Decision, Ideas
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.rules.checks import why_besieged, why_no_room
from wartable_games.nachtfalke.rules.pilots import Crew, Dismount, Heal
from wartable_games.nachtfalke.rules.units import Pilot, Unit
from wartable_games.nachtfalke.rules.workshop import Reload

LOW_ON_AMMUNITION = 0.25  # tons spent; only on a record sheet do the guns run dry


def _skill(pilot: Pilot) -> tuple[int, int]:
    return -pilot.skills.gunnery, len(pilot.abilities)


def _best_spare(state: LinkedCampaign, unit: Unit) -> Pilot | None:
    spares = state.players[unit.owner].spares
    free = [pilot for pilot in spares if pilot.kind is unit.kind and pilot.dismounted_at in (None, unit.node)]
    return max(free, key=_skill, default=None)


def look_after(state: LinkedCampaign, seat: str) -> Ideas[LinkedCampaign]:
    """The dearest units come first, and so get the best pilots."""
    units = sorted((unit for unit in state.units_of(seat) if not unit.wrecked), key=lambda unit: -unit.price)
    for unit in units:
        if not unit.pilot and (spare := _best_spare(state, unit)):
            yield Decision(Crew(unit.id, spare.id), f"{spare.name} is the best spare pilot for {unit.name}.")
        elif not unit.pilot:
            yield Decision(Crew(unit.id), f"Even a free recruit makes {unit.name} fit to take nodes.")
    for unit in units:
        if not (pilot := unit.pilot):
            continue
        spare = _best_spare(state, unit) if state.players[seat].spares else None
        if spare and _skill(spare) > _skill(pilot) and _can_be_crewed(state, unit):
            yield Decision(Dismount(unit.id), f"{spare.name}, who has no unit, is a better pilot than {pilot.name}.")
        is_frail = 2 * pilot.wounds >= state.tables.lethal_wounds
        if is_frail and Heal(pilot.id).cost(state) <= state.tables.ratings[pilot.rating].wp:
            yield Decision(Heal(pilot.id), f"Another bad wound would kill {pilot.name}.")
        if state.options.battles == "battletech" and max(unit.ballistic, unit.missile) >= LOW_ON_AMMUNITION:
            yield Decision(Reload(unit.id), f"{unit.name} is low on ammunition.")


def _can_be_crewed(state: LinkedCampaign, unit: Unit) -> bool:
    return not (why_besieged(state, unit.owner, unit.node, "") or why_no_room(state, unit.owner, more=0))
