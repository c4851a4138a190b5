"""The host's editors for what is on the club's shelf."""

from typing import Any
from urllib.parse import urlencode

import msgspec
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from wartable.engine.parsing import Name, parse
from wartable.engine.refusals import Refused, enforce
from wartable.store.shelf import Shelf
from wartable.web.access import require_host
from wartable.web.forms import read_form
from wartable.web.hosting.host import rules_or_404
from wartable.web.pages import Context, collections_of, pages_of
from wartable.web.responses import see_other
from wartable.web.serving.site import Site, site_of
from wartable.web.shelf.collection import Collection
from wartable.web.shelf.drafts import Draft, drafts_kind, drafts_of, drop_draft
from wartable.web.shelf.faults import Fault, pinned
from wartable.web.shelf.pictures import chosen_picture


def _url(game: str, collection: Collection[Any], **query: str) -> str:
    return f"/shelf/{game}/{collection.kind}" + (f"?{urlencode(query)}" if query else "")


def collection_or_404(request: HttpRequest, game: str, kind: str) -> Collection[Any]:
    require_host(request)
    collection = next((each for each in collections_of(rules_or_404(game).id) if each.kind == kind), None)
    if not collection:
        raise Http404
    return collection


def contents(request: HttpRequest, game: str) -> HttpResponse:
    require_host(request)
    rules, shelf, lists = rules_or_404(game), site_of(request).data_folder.shelf, []
    for collection in collections_of(game):
        own = shelf.read(collection.kind)
        things = [
            (
                name,
                collection.gist(thing),
                "" if name in own else collection.origin(thing),
                _url(game, collection, name=name),
            )
            for name, thing in collection.everything(shelf).items()
        ]
        drafts = [(name, _url(game, collection, draft=name)) for name in drafts_of(shelf, collection.kind)]
        url = _url(game, collection)
        lists.append({"collection": collection, "things": things, "drafts": drafts, "url": url, "own": bool(own)})
    return render(request, "wartable/shelf.html", {"rules": rules, "lists": lists})


def edit(request: HttpRequest, game: str, kind: str) -> HttpResponse:
    """The editor of a new thing, of the saved one of a `name`, or of a `draft`."""
    collection, site = collection_or_404(request, game, kind), site_of(request)
    shelf, draft_name = site.data_folder.shelf, request.GET.get("draft", "")
    draft = drafts_of(shelf, kind).get(draft_name)
    name = draft.replaces if draft else request.GET.get("name", "")
    if not draft and (draft_name or (name and name not in collection.everything(shelf))):
        raise Http404
    if "_delete" in request.POST:
        with shelf.changing(drafts_kind(kind) if draft else kind) as things:
            things.pop(draft_name or name, None)
        return see_other(f"/shelf/{game}")
    if "_check" in request.POST:
        return _verdict(request, collection)
    typed, refused = draft.form if draft else {}, None
    try:
        if request.method == "POST":
            typed = read_form(request.POST)
        if "_draft" in request.POST:
            saved = _save_draft(site, collection, draft_name, Draft(typed, name))
            return see_other(_url(game, collection, draft=saved, saved="1"))
        if request.method == "POST" and "_redraw" not in request.POST:
            saved = _save(site, collection, name, typed)
            if draft:
                drop_draft(shelf, kind, draft_name)
            return see_other(_url(game, collection, name=saved, saved="1"))
    except Refused as error:
        refused = error
    context = _editor(game, collection, shelf, name, typed) | {
        "draft": draft_name,
        "saved": "saved" in request.GET and request.method == "GET",
        "refused": refused,
    }
    return render(request, "wartable/editor.html", context, status=422 if refused else 200)


def _editor(game: str, collection: Collection[Any], shelf: Shelf, name: str, typed: dict[str, Any]) -> Context:
    thing = collection.everything(shelf).get(name)
    form = typed or (collection.to_form(thing) if thing else {})
    chosen = urlencode(collection.in_setup(thing)) if thing else ""
    return {
        **collection.choices(shelf),
        **collection.editor(thing, form),
        "form": form,
        "rules": rules_or_404(game),
        "stylesheets": [*pages_of(game).stylesheets, *collection.stylesheets],
        "collection": collection,
        "thing": thing,
        "file": f"{_url(game, collection)}/file",
        "query": f"?{urlencode({'name': name})}",
        "own": name in shelf.read(collection.kind),
        "start_url": f"/new/{game}?{chosen}".removesuffix("?"),
    }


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


def _name_taken(noun: str, name: str, rule: str) -> Fault:
    fault = Fault(f"You have a {noun} called {name} already. Give this one another name.", rule)
    fault.field = "name"
    return fault


def _save(site: Site, collection: Collection[Any], opened: str, form: dict[str, Any]) -> str:
    thing = _checked(collection, form)
    if "picture" in form and hasattr(thing, "picture"):
        thing = msgspec.structs.replace(thing, picture=chosen_picture(site, collection.kind, str(form["picture"])))
    with site.data_folder.shelf.changing(collection.kind) as things:
        if thing.name != opened and thing.name in things:
            raise _name_taken(collection.noun, thing.name, collection.rule)
        things[thing.name] = msgspec.to_builtins(thing)
    return str(thing.name)


def _save_draft(site: Site, collection: Collection[Any], opened: str, draft: Draft) -> str:
    name = parse(draft.form.get("name", f"Unnamed {collection.noun}"), Name, "The name", collection.rule)
    if choice := draft.form.get("picture"):
        picture = chosen_picture(site, collection.kind, str(choice))
        draft = Draft(draft.form | {"picture": urlencode({"draft": name})}, draft.replaces, picture)
    with site.data_folder.shelf.changing(drafts_kind(collection.kind)) as drafts:
        if name != opened and name in drafts:
            raise _name_taken("draft", name, collection.rule)
        drafts.pop(opened, None)
        drafts[name] = msgspec.to_builtins(draft)
    return str(name)
