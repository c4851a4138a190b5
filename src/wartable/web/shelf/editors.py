"""The host's editors for what is on the club's shelf."""

from typing import Any
from urllib.parse import urlencode

import msgspec
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from wartable.engine.refusals import Refused, enforce
from wartable.web.access import require_host
from wartable.web.forms import read_form
from wartable.web.hosting.host import rules_or_404
from wartable.web.pages import pages_of
from wartable.web.playing.seat import see_other
from wartable.web.serving.site import Site, site_of
from wartable.web.shelf.collection import Collection
from wartable.web.shelf.faults import pinned
from wartable.web.shelf.pictures import chosen_picture


def _url(game: str, collection: Collection[Any], name: str = "") -> str:
    return f"/shelf/{game}/{collection.kind}" + (f"?{urlencode({'name': name})}" if name else "")


def collection_or_404(request: HttpRequest, game: str, kind: str) -> Collection[Any]:
    require_host(request)
    collection = next((each for each in pages_of(rules_or_404(game).id).collections if each.kind == kind), None)
    if not collection:
        raise Http404
    return collection


def contents(request: HttpRequest, game: str) -> HttpResponse:
    require_host(request)
    rules, shelf, lists = rules_or_404(game), site_of(request).data_folder.shelf, []
    for collection in pages_of(game).collections:
        own = shelf.read(collection.kind)
        things = [
            (
                name,
                collection.gist(thing),
                "" if name in own else collection.origin(thing),
                _url(game, collection, name),
            )
            for name, thing in collection.everything(shelf).items()
        ]
        lists.append({"collection": collection, "things": things, "url": _url(game, collection), "own": bool(own)})
    return render(request, "wartable/shelf.html", {"rules": rules, "lists": lists})


def edit(request: HttpRequest, game: str, kind: str) -> HttpResponse:
    collection, refused, typed = collection_or_404(request, game, kind), None, None
    rules, shelf, name = rules_or_404(game), site_of(request).data_folder.shelf, request.GET.get("name", "")
    if name and name not in collection.everything(shelf):
        raise Http404
    if "_delete" in request.POST:
        with shelf.changing(kind) as things:
            things.pop(name, None)
        return see_other(f"/shelf/{game}")
    if "_check" in request.POST:
        return _verdict(request, collection)
    if request.method == "POST":
        try:
            typed = read_form(request.POST)
            saved = _save(site_of(request), collection, name, typed)
            return see_other(f"{_url(game, collection, saved)}&saved=1")
        except Refused as error:
            refused = error
    thing = collection.everything(shelf).get(name)
    form = typed or (collection.to_form(thing) if thing else {})
    context = collection.editor(thing, form) | {
        "form": form,
        "rules": rules,
        "stylesheets": [*pages_of(game).stylesheets, *collection.stylesheets],
        "collection": collection,
        "thing": thing,
        "file": f"{_url(game, collection)}/file",
        "query": f"?{urlencode({'name': name})}",
        "own": name in shelf.read(kind),
        "saved": "saved" in request.GET and not refused,
        "refused": refused,
    }
    return render(request, "wartable/editor.html", context, status=422 if refused else 200)


def _checked(collection: Collection[Any], form: dict[str, Any]) -> Any:
    data = collection.from_form(form)
    try:
        thing = collection.read(data)
        enforce(collection.why_not(thing))
    except Refused as refused:
        raise pinned(refused, data, form, collection.labels) from None
    return thing


def _verdict(request: HttpRequest, collection: Collection[Any]) -> HttpResponse:
    """For an editor that shows, as it goes, what saving would find."""
    try:
        return JsonResponse({"gist": collection.gist(_checked(collection, read_form(request.POST)))})
    except Refused as refused:
        return JsonResponse({"fault": refused.reason})


def _save(site: Site, collection: Collection[Any], opened: str, form: dict[str, Any]) -> str:
    thing = _checked(collection, form)
    if "picture" in form and hasattr(thing, "picture"):
        thing = msgspec.structs.replace(thing, picture=chosen_picture(site, collection.kind, str(form["picture"])))
    with site.data_folder.shelf.changing(collection.kind) as things:
        if thing.name != opened and thing.name in things:
            raise Refused(f"You have a {collection.noun} called {thing.name} already.", collection.rule)
        things[thing.name] = msgspec.to_builtins(thing)
    return str(thing.name)
