"""Which silhouette a model has. It follows from the profile, so a home-made force needs nothing more."""

from django.utils.html import format_html

from wartable.web.silhouettes import Silhouette
from wartable_games.operators.rules.forces import Profile, is_growler
from wartable_games.operators.rules.state import Mission, Model

LARGE_BASE = 30  # mm, or more
LONG_RANGE = 24  # inches, or more


def of_profile(profile: Profile) -> Silhouette:
    reach = max((weapon.range for weapon in profile.weapons), default=None)
    if profile.vehicle:
        return Silhouette.LIGHT_TANK
    if is_growler(profile.race or ""):
        return Silhouette.CREATURE
    if profile.leader:
        return Silhouette.LEADER
    if reach == 0:
        return Silhouette.MELEE
    if profile.base_mm >= LARGE_BASE:
        return Silhouette.HEAVY
    return Silhouette.MARKSMAN if reach and reach >= LONG_RANGE else Silhouette.TROOPER


def silhouette(state: Mission, model: Model) -> Silhouette:
    captive = model.name in state.prisoners or model.name == state.hostage
    return Silhouette.PRISONER if captive else of_profile(model.profile)


def pictured(state: Mission, model: Model, label: str = "") -> str:
    """Its name, or another label, after its silhouette."""
    return format_html("{}{}", silhouette(state, model).icon, label or model.name)
