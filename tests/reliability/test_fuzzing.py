"""Generated input for every intent and route: no 500, no traceback, and always an answer."""

import asyncio
import json
from random import Random

import pytest
import schemathesis
from hypothesis import given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

import landlord.server.routes  # noqa: F401 (registers them)
from landlord.protocol.refusal import Refusal
from landlord.rules.cards import DECK
from landlord.server.intents import INTENTS
from landlord.server.parsing import parse_json
from landlord.server.rest import ROUTES
from tests.reliability.raw import WebSocket, new_http

WORDS = ["easy", "rob", "void", "hello", "12345678", "abc", "", *DECK[:4]]
FIELDS = sorted({field for model, _ in INTENTS.values() for field in model.model_fields} | {"match", "hands", "clock"})
any_text = st.text(st.characters(), max_size=12) | st.sampled_from(["\ud800", "\x00", "\udfff\ud800"])
scalars = st.one_of(
    st.none(), st.booleans(), st.integers(-1, 4), st.integers(), st.floats(), st.sampled_from(WORDS), any_text
)
values = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(FIELDS) | any_text, inner, max_size=3),
    max_leaves=6,
)


def arguments_of(name):
    fields = st.fixed_dictionaries(dict.fromkeys(INTENTS[name][0].model_fields, scalars | values))
    return st.one_of(fields.map(lambda payload: [payload]), st.lists(values, max_size=2))


@pytest.fixture(scope="module")
def connections(server):
    """A way to run coroutines, and connections with no seat, at a waiting desk, and in a hand."""

    async def opened(http, intents):
        raw = await (await WebSocket(http, server).open()).login(server.guest())
        for intent in intents:
            assert (await raw.ask(json.dumps([intent])))["ok"]
        return raw

    async def session():
        return new_http()

    def three():
        setups = [], ["desk:create"], ["desk:create", "desk:add_bot", "desk:add_bot", "desk:ready"]
        return [runner.run(opened(http, intents)) for intents in setups]

    with asyncio.Runner() as runner:
        http = runner.run(session())
        yield runner.run, three
        runner.run(http.close())


@pytest.mark.parametrize("name", INTENTS)
def test_every_intent_is_acknowledged_whatever_it_holds(name, connections):
    run, three = connections
    raws = three()

    @settings(max_examples=40)
    @given(arguments_of(name), st.booleans())
    def check(arguments, name_own_turn):
        for raw in raws:
            turns = [json.loads(frame[2:])[1].get("turn") for frame in raw.seen[-3:] if frame.startswith("42")]
            sent = arguments
            if name_own_turn and turns and turns[-1] and arguments and isinstance(arguments[0], dict):
                sent = [{**arguments[0], "turn": turns[-1]["id"]}]
            ack = run(raw.ask(json.dumps([name, *sent])))
            assert ack["ok"] or ack["error"]["code"] != "unavailable", ack

    check()


@settings(max_examples=150)
@given(
    frame=st.text(max_size=20)
    | st.builds(
        "{}{}".format,
        st.sampled_from([*"0123456b", "40", "41", "42", "42/,", "42/a,", "421[", "43", "44", "45"]),
        st.text('[]{}",:1a-\\/ ', max_size=12),
    )
)
def test_any_frame_is_ignored_or_answered_or_ends_the_connection(frame, server, connections, guest):
    async def check():
        async with new_http() as http:
            raw = await (await WebSocket(http, server).open()).login(guest())
            await raw.send(frame, '4299["lobby:watch",{"on":false}]')
            assert await raw.ack(99) in (None, {"ok": True})

    connections[0](check())


@pytest.fixture(scope="module")
def guest(server):
    """Takes turns among a few, since a connection that has just closed may still count against its player."""
    guests, rng = [server.guest() for _ in range(10)], Random(0)
    return lambda: rng.choice(guests)


@given(st.binary(max_size=40) | values.map(json.dumps), st.integers(1, 4))
def test_the_parser_gives_a_value_no_deeper_than_allowed_or_a_refusal(raw, most):
    def depth(value):
        children = value.values() if isinstance(value, dict) else value if isinstance(value, list) else None
        return 0 if children is None else 1 + max(map(depth, children), default=0)

    try:
        assert depth(parse_json(raw, most)) <= most
    except Refusal as refusal:
        assert refusal.code == "bad_request"
        assert "nest" not in str(refusal) or depth(json.loads(raw)) > most


def token_for(route, server):
    if route.who == "anyone":
        return ""
    return server.admin_token if route.who in ("moderator", "admin") else server.guest()["token"]


@pytest.fixture(scope="module")
def api(server):
    status, document = server.request("GET", "/api/v1/openapi.json")
    assert status == 200
    schema = schemathesis.openapi.from_dict(document)
    schema.config.update(base_url=server.url)
    return schema


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: f"{route.method} {route.path}")
def test_every_route_answers_as_its_document_says(route, api, server):
    operation = api[route.path][route.method]
    modes = (
        list(schemathesis.GenerationMode)
        if route.hints.keys() & {"body", "query"}
        else [schemathesis.GenerationMode.POSITIVE]
    )

    @settings(max_examples=15 if route.hints.keys() - {"call", "return"} else 1)
    @given(st.one_of(*(operation.as_strategy(generation_mode=mode) for mode in modes)))
    def check(case):
        response = case.call(headers={"Authorization": f"Bearer {token_for(route, server)}"}, timeout=60)
        case.validate_response(
            response, checks=[not_a_server_error, status_code_conformance, response_schema_conformance]
        )

    check()


@pytest.mark.parametrize("route", [route for route in ROUTES if "body" in route.hints], ids=lambda route: route.path)
def test_no_bytes_in_a_body_or_a_token_break_a_route(route, server):
    path, token = route.path.format(id="x", player="x"), token_for(route, server)
    for body in (b"", b"null", b"[]", b"\xff", b'{"name":"\\ud800"}', b'{"a":NaN}', "{}".encode("utf-16")):
        assert server.request(route.method, path, token, body)[0] == 400
    assert server.request(route.method, path, token, b"{}", {"Content-Encoding": "gzip"})[0] == 400
    assert server.request(route.method, path, "\xff\xfe", b"[]")[0] in (400, 401)
