"""The OpenAPI description is valid, complete, and true of what the server says and takes."""

import re
from random import Random

import httpx
import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate

import wartable
from tests.installed import needs
from wartable.web.urls import urlpatterns


@pytest.fixture
def document(served):
    return httpx.get(f"{served.origin}/api/openapi.json", trust_env=False).json()


def fits(document, schema, value):
    return Draft202012Validator(schema | {"components": document["components"]}).is_valid(value)


def test_it_is_valid_and_has_every_route(document):
    validate(document)

    routes = {f"/{each.pattern}".replace("<game_id>", "{id}") for each in urlpatterns}
    assert set(document["paths"]) == {route for route in routes if route.startswith("/api/games")}
    assert not re.search(r"\\[AZ]", str(document["components"]).replace("\\\\", "\\"))


@pytest.mark.parametrize("game", wartable.games())
def test_the_answers_in_a_game_fit_it(served, document, game):
    (game_id, referee), chance = served.start(game), Random(1)
    tokens = referee.tokens()

    def ask(token, route, body=None):
        method, headers = "post" if body else "get", {"Authorization": f"Bearer {token}"}
        answer = client.request(method, f"/api/games/{game_id}{route}", json=body, headers=headers)
        promised = document["paths"][f"/api/games/{{id}}{route}"][method]["responses"][str(answer.status_code)]
        assert fits(document, promised["content"]["application/json"]["schema"], answer.json())
        return answer

    with httpx.Client(base_url=served.origin, trust_env=False) as client:
        for _ in range(3):
            token = tokens[referee.seat_view(None).waiting[0]]
            order = chance.choice(ask(token, "/orders").json()["choices"])
            assert fits(document, {"$ref": f"#/components/schemas/{game}"}, order)
            assert ask(token, "/orders", {"order": order}).status_code == 200
        assert [ask(token, route).status_code for route in ("", "/log")] == [200, 200]
        assert ask(token, "/orders", {"order": order, "seq": 0}).status_code == 409
        assert ask(token, "/orders", {"order": {"type": "nonsense"}}).status_code == 400
        assert ask("wrong", "").status_code == 401


@needs("operators")
def test_it_tells_a_well_formed_order_from_a_malformed_one(document):
    order = {"$ref": "#/components/schemas/Order"}

    assert fits(document, order, {"type": "undo"})
    assert fits(document, order, {"type": "spend_mp", "model": "Sergeant", "mp": 2, "note": "Climbing"})
    assert not fits(document, order, {"type": "spend_mp", "model": "Sergeant", "mp": 0})
    assert not fits(document, order, {"type": "spend_mp", "model": "Sergeant", "mp": 2, "note": "two\nlines"})
