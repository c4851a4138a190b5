"""The OpenAPI description of the JSON API. Its orders come from the installed games' own types."""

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
from wartable.registry import game_ids, rule_set

Schema = dict[str, Any]

ERRORS = {
    400: "The request or the order is malformed.",
    401: "The token is missing or wrong, or doesn't hold the seat.",
    404: "There is no such game.",
    409: "`seq` is stale.",
    413: "The body is over 1 MB.",
    422: "The rules don't allow it.",
    429: "Too many requests have come without a valid token.",
    503: "The game's file is locked, damaged or from a newer version, or the disk is full.",
}
TEXT, FLAG, DATA = {"type": "string"}, {"type": "boolean"}, {"type": "object"}
SEQ = {"type": "integer", "description": "Grows with every accepted order, and every undo."}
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


def _named(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def _list_of(item: Schema) -> Schema:
    return {"type": "array", "items": item}


def _object(optional: Iterable[str] = (), **fields: Schema) -> Schema:
    return {"type": "object", "properties": fields, "required": [name for name in fields if name not in optional]}


def _json(schema: Schema) -> Schema:
    return {"content": {"application/json": {"schema": schema}}}


def _operation(name: str, summary: str, answer: Schema, *more_errors: int) -> Schema:
    errors = {
        str(status): {"description": ERRORS[status], **_json(_named("Error"))}
        for status in sorted({401, 404, 429, 503, *more_errors})
    }
    responses = {"200": {"description": summary, **_json(answer)}, **errors}
    return {"operationId": name, "summary": summary, "responses": responses}


def _paths() -> Schema:
    result = {"anyOf": [_object(winners=_list_of(TEXT), reason=TEXT), {"type": "null"}]}
    shown = _object(seq=SEQ, waiting=_list_of(TEXT), result=result, view=DATA)
    offered = _object(seq=SEQ, choices=_list_of(_named("Order")))
    line = _object(
        seq=SEQ, at=TEXT, kind=TEXT, text=TEXT, private=FLAG, undone=FLAG, topic=TEXT, facts=DATA, thread=TEXT
    )
    suggested = _object(seq=SEQ, order=_named("Order"), text=TEXT, reason=TEXT, bot=TEXT)
    submission = _object(
        ("key", "seq"),
        order=_named("Order"),
        key={"type": ["string", "null"], "description": "Sending it again repeats the answer and changes nothing."},
        seq={"type": ["integer", "null"], "description": "Take the order only if the game is still at this point."},
    )
    submit = _operation(
        "submit", "Give an order. The answer comes once it is on disk.", _object(seq=SEQ), 400, 409, 413, 422
    )
    routes = {
        "": {"get": _operation("show", "The game as this seat sees it.", shown)},
        "/orders": {
            "get": _operation("choices", "Ready orders for this seat.", offered),
            "post": submit | {"requestBody": {"required": True, **_json(submission)}},
        },
        "/log": {"get": _operation("log", "The lines that this seat may read, oldest first.", _list_of(line))},
        "/suggestion": {"get": _operation("suggest", "The best bot's move for this seat.", suggested, 422)},
    }
    return {f"/api/games/{{id}}{route}": {"parameters": PARAMETERS, **methods} for route, methods in routes.items()}


def _orders(owner: str, orders: Iterable[type[Typed]]) -> Schema:
    """`owner` stands for any of them. Their own schemas' names begin with it, since games share names such as Move."""
    each, parts = msgspec.json.schema_components(orders, ref_template=f"#/components/schemas/{owner}.{{name}}")
    return {owner: {"anyOf": each}} | {f"{owner}.{name}": part for name, part in parts.items()}


def _schemas() -> Schema:
    games = {game: rule_set(game) for game in game_ids()}
    shared = {
        order: None for rules in games.values() for order in known_to(rules).values() if order not in rules.orders
    }
    schemas = _orders("referee", shared)
    for game, rules in games.items():
        schemas |= _orders(game, rules.orders)
    return schemas | {
        "Order": {"anyOf": [_named(owner) for owner in ("referee", *games)]},
        "Error": _object(
            ("rule",), error=TEXT, rule={**TEXT, "description": "Of a refusal: a key in the rule reference."}
        ),
    }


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
