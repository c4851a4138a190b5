"""The OpenAPI description of the JSON API. Its schemas come from the API's bodies and the games' orders."""

import re
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from wartable.engine.orders import Typed
from wartable.referee.orders import known_to
from wartable.registry import rule_set, working_games
from wartable.web.api_bodies import Accepted, Choices, Error, LogLine, Remark, Shown, Submission, Suggested

Schema = dict[str, Any]

ERRORS = {
    400: "The request or the order is malformed.",
    401: "The token is missing or wrong, or doesn't hold the seat.",
    403: "The host has archived the game.",
    404: "There is no such game.",
    409: "`seq` is stale.",
    413: "The body is over 1 MB.",
    422: "The rules don't allow it.",
    429: "Too many requests have come without a valid token.",
    503: "The game's file is locked, damaged, being verified or from a newer version, or the disk is full.",
}
BODIES = (Submission, Accepted, Shown, Choices, list[LogLine], list[Remark], Suggested, Error)
REFERENCE = "#/components/schemas/{name}"
TEXT = {"type": "string"}
PARAMETERS = [
    {
        "name": "id",
        "in": "path",
        "required": True,
        "schema": TEXT,
        "description": "The file's name, without its suffix.",
    },
    {"name": "seat", "in": "query", "schema": TEXT, "description": "Which seat, if the token holds several."},
]


def _json(body: object) -> Schema:
    (schema,), _ = msgspec.json.schema_components([body], ref_template=REFERENCE)
    return {"content": {"application/json": {"schema": schema}}}


def _operation(name: str, summary: str, answer: object, *more_errors: int) -> Schema:
    errors = {
        str(status): {"description": ERRORS[status], **_json(Error)}
        for status in sorted({401, 404, 429, 503, *more_errors})
    }
    responses = {"200": {"description": summary, **_json(answer)}, **errors}
    return {"operationId": name, "summary": summary, "responses": responses}


def _paths() -> Schema:
    submit = _operation(
        "submit", "Give an order. The answer comes once it is on disk.", Accepted, 400, 403, 409, 413, 422
    )
    routes = {
        "": {"get": _operation("show", "The game as this seat sees it.", Shown)},
        "/orders": {
            "get": _operation("choices", "Ready orders for this seat.", Choices),
            "post": submit | {"requestBody": {"required": True, **_json(Submission)}},
        },
        "/log": {"get": _operation("log", "The lines that this seat may read, oldest first.", list[LogLine])},
        "/talk": {"get": _operation("talk", "The table talk that this seat may read, oldest first.", list[Remark])},
        "/suggestion": {"get": _operation("suggest", "The best bot's move for this seat.", Suggested, 422)},
    }
    return {f"/api/games/{{id}}{route}": {"parameters": PARAMETERS, **methods} for route, methods in routes.items()}


def _orders(owner: str, orders: Iterable[type[Typed]]) -> Schema:
    """`owner` stands for any of them. Their own schemas' names begin with it, since games share names such as Move."""
    each, parts = msgspec.json.schema_components(orders, ref_template=f"#/components/schemas/{owner}.{{name}}")
    return {owner: {"anyOf": each}} | {f"{owner}.{name}": part for name, part in parts.items()}


def _schemas() -> Schema:
    games = {game: rule_set(game) for game in working_games()}
    shared = {
        order: None for rules in games.values() for order in known_to(rules).values() if order not in rules.orders
    }
    schemas = _orders("referee", shared)
    for game, rules in games.items():
        schemas |= _orders(game, rules.orders)
    any_order = {"anyOf": [{"$ref": REFERENCE.format(name=owner)} for owner in ("referee", *games)]}
    _, bodies = msgspec.json.schema_components(BODIES, ref_template=REFERENCE)
    return schemas | bodies | {"Order": any_order}


@cache
def described() -> bytes:
    document = {
        "openapi": "3.1.0",
        "info": {"title": "wartable", "version": version("wartable"), "summary": "Play a seat of a game."},
        "security": [{"token": []}],
        "paths": _paths(),
        "components": {"schemas": _schemas(), "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
    }
    anchors = {rb"\\A": b"^", rb"\\Z": b"$"}  # Python's, which JSON Schema's patterns lack
    return re.sub(rb"\\\\[AZ]", lambda found: anchors[found[0]], msgspec.json.encode(document))


@require_GET
def description(request: HttpRequest) -> HttpResponse:
    return HttpResponse(described(), content_type="application/json")
