"""The lab's pages: starting a run, following it, its report, and replays of its games."""

from contextlib import closing
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import path
from django.utils.http import content_disposition_header
from django.utils.safestring import mark_safe

from wartable.engine.refusals import WartableError
from wartable.engine.words import counted, spaced
from wartable.lab.recording import game_name
from wartable.referee.referee import Referee
from wartable.registry import game_ids, playbook, rule_set, working_games
from wartable.web import house_figures
from wartable.web.access import require_host
from wartable.web.hosting.host import rules_or_404
from wartable.web.lab import question_forms
from wartable.web.lab.form import LabForm, keep_setup
from wartable.web.lab.question_forms import STYLE
from wartable.web.lab.runs import DOWNLOADS, ENOUGH, FINDINGS, Run
from wartable.web.pages import Context
from wartable.web.playing.common_tabs import whole_number
from wartable.web.playing.replay import show_replay
from wartable.web.responses import see_other
from wartable.web.serving.site import site_of
from wartable.web.viewer import LinkButton


def start(request: HttpRequest, game: str = "") -> HttpResponse:
    require_host(request)
    site, rules, refused = site_of(request), rules_or_404(game or working_games()[0]), None
    form = LabForm(rules, site.data_folder.shelf, request.POST or request.GET)
    try:
        if files := request.FILES.getlist("file"):
            key = keep_setup(rules, site.data_folder.shelf, files[0].name or "setup", files[0].read())
            return see_other(f"/lab/{rules.id}?{urlencode({'setup': key})}")
        if request.method == "POST":
            return see_other(site.lab_jobs.start(form.brief()).url)
    except WartableError as error:
        refused = error
    runs = [run for run in site.lab_jobs.runs() if run.brief.request.game in game_ids()]
    context = {
        "rules": rules,
        "games": list(map(rule_set, working_games())),
        "runs": [_about(request, run) | {"summary": _summary(run)} for run in runs],
        "refused": refused,
        "has_prices": bool(playbook(rules.id).price_list),
    }
    return render(request, "lab/start.html", STYLE | context | form.context(), status=422 if refused else 200)


def _about(request: HttpRequest, run: Run) -> Context:
    playing, brief = site_of(request).lab_jobs.is_playing(run), run.brief
    state = "playing" if playing else "done" if run.is_done else "stopped"
    return {"run": run, "brief": brief, "rules": rules_or_404(brief.request.game), "state": state}


def _summary(run: Run) -> str:
    """For the list of runs. A pricing that was sure early isn't short of games."""
    brief, played = run.brief, run.played
    asked, is_whole = brief.request, run.is_done and not run.was_cut_short
    games = counted(played, "game") if is_whole else f"{played} of {counted(asked.games, 'game')}"
    bots = counted(len(asked.bots), "bot") if brief.kind == "tournament" else " against ".join(map(str, asked.bots))
    setup = asked.setup.get("name") if brief.kind == "worth" else None  # other runs have it in their titles
    return " · ".join([setup or rule_set(asked.game).title, games, spaced(bots)])


def _run_or_404(request: HttpRequest, number: int) -> Run:
    require_host(request)
    if not (run := site_of(request).lab_jobs.run(number)):
        raise Http404
    return run


def follow(request: HttpRequest, number: int) -> HttpResponse:
    run, lab_jobs = _run_or_404(request, number), site_of(request).lab_jobs
    about = _about(request, run)
    if "delete" in request.POST:
        lab_jobs.delete(run)
        return see_other(f"/lab/{about['rules'].id}")
    if "cancel" in request.POST:
        lab_jobs.cancel(run)
        return see_other(run.url)
    if "enough" in request.POST:
        run.write(ENOUGH, b"")
        return see_other(run.url)
    if "progress" in request.GET:
        return JsonResponse({"played": run.played, "waiting": about["state"] == "playing"})
    if "game" in request.GET:
        game, variant = (whole_number(request.GET.get(field)) or 0 for field in ("game", "variant"))
        played = next((each.games for each in run.series if each.place == variant), 0)
        if not played:
            raise Http404
        if 1 <= game <= played:
            return see_other(f"{run.url}games/{variant}/{run.brief.seeds[game - 1]}/")
        about["refused"] = WartableError(f"Give a game's number from 1 to {played:,}.")
        about["chosen"] = variant
    shown = {"findings": mark_safe(run.read(FINDINGS)), "trouble": run.read("trouble")}  # the report escapes its own
    return render(request, "lab/run.html", STYLE | about | shown)


def download(request: HttpRequest, number: int, name: str) -> HttpResponse:
    run = _run_or_404(request, number)
    if name not in DOWNLOADS or not run.is_done or not (run.folder / name).exists():
        raise Http404
    response = HttpResponse((run.folder / name).read_bytes(), content_type=f"{DOWNLOADS[name]}; charset=utf-8")
    response["Content-Disposition"] = str(content_disposition_header(True, f"playtest-{number}-{name}"))
    return response


def replay(request: HttpRequest, number: int, variant: int, seed: int, slug: str = "") -> HttpResponse:
    run = _run_or_404(request, number)
    brief = run.brief
    if variant >= len(brief.labels) or seed not in brief.seeds:
        raise Http404
    file = site_of(request).lab_jobs.replay_file(run, variant, seed)
    if "progress" in request.GET:
        return JsonResponse({"waiting": not file})
    caption = f"{game_name(seed)} · {brief.labels[variant]}"
    if not file:
        return render(request, "lab/recording.html", STYLE | {"run": run, "caption": caption})
    with closing(Referee.open(file)) as referee:
        back = LinkButton("Report", run.url)
        page = show_replay(request, referee, slug, [None, *referee.seats], back, caption=caption)
        return house_figures.of_lab_game(number, variant, seed, referee).kept_in_links(page, referee.rules.id)


routes = [
    path("lab/", start),
    path("lab/<game>", start),
    *question_forms.routes,
    path("lab/runs/<int:number>/", follow),
    path("lab/runs/<int:number>/<name>", download),
    path("lab/runs/<int:number>/games/<int:variant>/<int:seed>/", replay),
    path("lab/runs/<int:number>/games/<int:variant>/<int:seed>/<slug>", replay),
]
