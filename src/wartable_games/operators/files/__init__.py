"""VOR Operators' spreadsheets: forces and tables."""

from collections.abc import Iterable

from msgspec.structs import replace

from wartable.engine.parsing import plain
from wartable.engine.refusals import Refusal
from wartable.formats.layouts import GameFiles, Layout
from wartable.formats.terrain import FIELDS
from wartable.tabletop.fields import shipped_fields
from wartable_games.operators.rules.forces import Force, samples, why_not_a_force
from wartable_games.operators.rules.state import Mission


class Forces(Layout[Force]):
    kind, noun, shape = "operators-forces", "force", Force
    headings = {
        "Force": "name",
        "Race": "race",
        "Models per Independent": "models_per_independent",
        "Model": "models.name",
        "How many": "models.count",
        "PV each": "models.pv",
        "MP": "models.mp",
        "Wounds": "models.wounds",
        "Base, in mm": "models.base_mm",
        "Squad": "models.squad",
        "Own race": "models.race",
        "Vehicle": "models.vehicle",
        "Independent": "models.independent",
        "Leader": "models.leader",
        "Benefit": "models.benefit",
        "Ranged": "models.ranged",
        "Close": "models.close",
        "Armor": "models.armor",
        "Weapon": "models.weapons.name",
        "Range": "models.weapons.range",
        "MP to use": "models.weapons.mp",
        "Uses a turn": "models.weapons.uses",
        "Power": "models.weapons.power",
    }
    synonyms = {"Name": "Model", "Count": "How many", "PV": "PV each", "Armour": "Armor", "Uses": "Uses a turn"}
    defaults = {"name": "Our force"}
    namesakes = ("models",)
    one_for = ("sides.force",)

    def examples(self) -> Iterable[object]:
        return [plain(next(iter(samples().values())))]

    def why_not(self, record: Force) -> Refusal | None:
        return why_not_a_force(record)


FORCES = Forces()


class Files(GameFiles[Mission]):
    layouts = (FORCES, FIELDS)

    def shipped_names(self) -> Iterable[str]:
        return [*samples(), *shipped_fields()]

    def units(self, state: Mission, seat: str) -> list[Force]:
        team, fielded = state.teams[seat], [model.profile for model in state.models.values() if model.seat == seat]
        models = [replace(each, count=fielded.count(each)) for each in dict.fromkeys(fielded)]
        return [Force(team.name, team.race, tuple(models), team.models_per_independent)]


FILES = Files()
