"""The companies as a spreadsheet. wartable reads and writes it, as CSV or XLSX."""

from collections.abc import Iterable

from ridge.rules import Company, Hill
from wartable.formats.layouts import GameFiles, Layout


class Companies(Layout[Company]):
    kind, noun, shape = "ridge-companies", "entrant", Company
    headings = {"Company": "name", "Head start": "head_start"}
    all_for = ("companies",)  # so a setup may say: companies = "ours.csv"

    def examples(self) -> Iterable[object]:
        return [{"name": "Veterans"}, {"name": "Recruits", "head_start": 2}]


class RidgeFiles(GameFiles[Hill]):
    layouts = (Companies(),)

    def units(self, state: Hill, seat: str) -> list[Company]:
        return [company for company in state.companies if company.name == seat]


FILES = RidgeFiles()
