"""A run of the lab is a folder. The server and the process that plays know each other only through it."""

from pathlib import Path

import msgspec
from msgspec import Struct

from wartable.lab.plan import Request
from wartable.lab.pricing import PricingRequest
from wartable.lab.tournament import TournamentRequest
from wartable.lab.trial import SEEDS_A_RUN
from wartable.store.files import write_whole

FINDINGS = "findings.html"  # is written last
MATCHUPS = "matchups.json"  # those that a pricing or a tournament played
ENOUGH = "enough"  # is there once the host has asked for the report on the games so far
DOWNLOADS = {"report.html": "text/html", "figures.csv": "text/csv", "games.csv": "text/csv"}


class Brief(Struct):
    title: str
    labels: list[str]  # of its setups, or of a question's matchups
    request: Request
    question: PricingRequest | TournamentRequest | None = None  # is played instead; `request` then only describes it
    scheduler: str | None = None  # of a Dask cluster

    @property
    def kind(self) -> str:
        """The last step of its form's address, if it is a question."""
        if isinstance(self.question, PricingRequest):
            return "worth"
        return "tournament" if self.question else ""

    @property
    def games_a_seed(self) -> int:
        """As its progress counts them."""
        return 2 if self.question else 1

    @property
    def seeds(self) -> range:
        first = self.request.seed * SEEDS_A_RUN
        return range(first, first + self.request.games // self.games_a_seed)


class Series(Struct, frozen=True):
    """The games of one setup or matchup."""

    place: int
    name: str
    games: int


class Run(Struct, frozen=True):
    folder: Path

    @property
    def url(self) -> str:
        return f"/lab/runs/{self.folder.name}/"

    @property
    def brief(self) -> Brief:
        return msgspec.json.decode((self.folder / "brief.json").read_bytes(), type=Brief)

    @property
    def is_done(self) -> bool:
        return (self.folder / FINDINGS).exists()

    @property
    def played(self) -> int:
        return int(self.read("played") or 0)

    @property
    def series(self) -> list[Series]:
        if matchups := self.read(MATCHUPS):
            return msgspec.json.decode(matchups, type=list[Series])
        brief = self.brief
        return [Series(place, label, self.played // brief.games_a_seed) for place, label in enumerate(brief.labels)]

    @property
    def is_stopping(self) -> bool:
        return (self.folder / ENOUGH).exists()

    @property
    def was_cut_short(self) -> bool:
        return self.is_stopping and self.played < self.brief.request.games

    def game_file(self, variant: int, seed: int) -> Path:
        return self.folder / f"game-{variant}-{seed}.wartable"

    def read(self, name: str) -> str:
        try:
            return (self.folder / name).read_text(encoding="utf-8")
        except OSError:
            return ""

    def write(self, name: str, content: bytes) -> None:
        write_whole(self.folder / name, content)
