"""The forms that start a pricing or a tournament. They offer only what they have listed."""

from functools import cached_property
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import path

from wartable import registry
from wartable.bots.levels import LEVELS
from wartable.bots.price_list import PriceList
from wartable.engine.refusals import WartableError
from wartable.engine.ruleset import RuleSet
from wartable.lab import defaults, pricing, tournament
from wartable.lab.changes import read_value
from wartable.lab.plan import Request, check_number
from wartable.lab.skirmishes import price_list
from wartable.store.shelf import Shelf
from wartable.web.access import require_host
from wartable.web.bot_offers import lab_offers
from wartable.web.hosting.host import rules_or_404
from wartable.web.lab.form import MAX_GAMES, LabForm
from wartable.web.lab.runs import Brief
from wartable.web.pages import Context
from wartable.web.responses import see_other
from wartable.web.serving.site import site_of
from wartable.web.shelf.house_rules import CHOICE, house_rule_sets

STYLE = {"stylesheets": ["wartable/lab.css", "wartable/answers.css"]}


class QuestionForm:
    template: str
    usual_games: int

    def __init__(self, rules: RuleSet[Any], shelf: Shelf, sent: QueryDict, usual_setup: str = defaults.SETUP) -> None:
        self.rules, self.shelf, self.sent = rules, shelf, sent
        self.lab, self.sets = LabForm(rules, shelf, sent), house_rule_sets(rules.id)
        is_unchosen = "setup" not in sent and usual_setup in self.lab.setups
        self.chosen = usual_setup if is_unchosen else self.lab.chosen
        self.house_rules = list(shelf.read(self.sets.kind)) if self.sets else []

    @cached_property
    def setup(self) -> dict[str, Any]:
        if (name := self.sent.get(CHOICE)) in self.house_rules:
            return self.lab.under_house_rules(self.chosen, str(name))
        return dict(self.lab.setups[self.chosen])

    def context(self) -> Context:
        return {
            "setups": {key: self.lab.title(key) for key in self.lab.setups},
            "setup": self.chosen,
            "house_rules": self.house_rules,
            "house_rule_set": self.sent.get(CHOICE, ""),
            "form": {"games": self.usual_games, "seed": defaults.SEED, "bot": LEVELS[defaults.BOT]} | self.sent.dict(),
        }

    def _numbers(self) -> tuple[Any, Any]:
        games, seed = (read_value(str(self.sent.get(field, "")).strip()) for field in ("games", "seed"))
        check_number("The number of games", games, 2, MAX_GAMES)
        check_number("The seed", seed, 0, 10**9)
        return games, seed

    def _brief(self, asked: pricing.PricingRequest | tournament.TournamentRequest, bots: list[str]) -> Brief:
        if self.sent.get(CHOICE, "") not in ("", *self.house_rules):
            raise WartableError("Those house rules are no longer on the shelf. Choose others.")
        question = asked.question()
        labels = [question.label(matchup) for matchup in range(len(question.matchups))]
        request = Request(asked.game, asked.setup, 2 * len(question.seeds), bots, asked.seed)
        return Brief(question.title, labels, request, question=asked, scheduler=self.lab.scheduler())

    def brief(self) -> Brief:
        raise NotImplementedError


class PricingForm(QuestionForm):
    template, usual_games = "lab/ask_worth.html", defaults.WORTH_GAMES

    @cached_property
    def prices(self) -> PriceList[Any]:
        if not (offered := registry.playbook(self.rules.id).price_list):
            raise Http404
        way = str(self.sent.get("way"))
        return price_list(self.rules.id, self.setup, way if way in offered.ways else None)

    def context(self) -> Context:
        prices, groups = self.prices, dict[str, dict[str, str]]()
        for thing in prices.things():
            options = groups.setdefault(thing.group, {thing.group: f"All {thing.group.lower()}"})
            options[thing.name] = f"{thing.name}: {thing.price:g} {prices.currency}"
        bots = {bot.lab_name: bot.label for bot in lab_offers(self.rules.id) if bot.name in prices.bots}
        return super().context() | {"prices": prices, "groups": groups.items(), "bots": bots}

    def brief(self) -> Brief:
        thing, bot = (str(self.sent.get(field, "")) for field in ("thing", "bot"))
        if not thing:
            raise WartableError("Choose what to price.")
        asked = pricing.PricingRequest(
            self.rules.id, self.setup, [thing], *self._numbers(), bot, self.prices.way or None
        )
        return self._brief(asked, [bot])


class TournamentForm(QuestionForm):
    template, usual_games = "lab/ask_tournament.html", defaults.TOURNAMENT_GAMES

    def __init__(self, rules: RuleSet[Any], shelf: Shelf, sent: QueryDict) -> None:
        super().__init__(rules, shelf, sent, tournament.usual_setup(rules))

    def context(self) -> Context:
        ticked = self.sent.getlist("bots") if "games" in self.sent else tournament.entrants(self.rules.id)
        bots = [
            (bot.lab_name, bot.label, bot.about, bot.name in ticked or bot.lab_name in ticked)
            for bot in lab_offers(self.rules.id)
        ]
        return super().context() | {"bots": bots}

    def brief(self) -> Brief:
        bots = self.sent.getlist("bots")
        if not {*bots} <= self.lab.bots:
            raise WartableError("Choose the bots from the list.")
        return self._brief(tournament.TournamentRequest(self.rules.id, self.setup, list(bots), *self._numbers()), bots)


def ask(request: HttpRequest, game: str, form_type: type[QuestionForm]) -> HttpResponse:
    require_host(request)
    site, rules, refused = site_of(request), rules_or_404(game), None
    form = form_type(rules, site.data_folder.shelf, request.POST or request.GET)
    try:
        if request.method == "POST":
            return see_other(site.lab_jobs.start(form.brief()).url)
    except WartableError as error:
        refused = error
    context = STYLE | {"rules": rules, "refused": refused} | form.context()
    return render(request, form.template, context, status=422 if refused else 200)


routes = [
    path("lab/<game>/worth", ask, {"form_type": PricingForm}),
    path("lab/<game>/tournament", ask, {"form_type": TournamentForm}),
]
