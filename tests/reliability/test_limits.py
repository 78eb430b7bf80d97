"""The limits at their default values, and a classroom that meets none."""

import asyncio
import json
import sys
import time
from contextlib import closing

import aiohttp
import pytest

from landlord.settings import Settings
from tests.reliability.raw import Polling, WebSocket, resident_mib
from tests.support.players import Refused, deal, play_out, seat, until
from tests.support.server import Server

DEFAULT = Settings()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Loopback counts as a proxy, so that a test can come from an address of its own."""
    with Server(tmp_path_factory.mktemp("limits"), rate_limits=None, trusted_proxies="127.0.0.1") as running:
        yield running
    assert "Traceback" not in running.output, running.output


def coming_from(address):
    return {"X-Forwarded-For": address}


async def new_guest(http, server, address):
    body = {"name": "pupil"}
    async with http.post(f"{server.url}/api/v1/guests", json=body, headers=coming_from(address)) as response:
        return response.status, response.headers, await response.json()


async def enter(http, server, address, guest):
    """The connection, and the code that refused it or None."""
    raw = await WebSocket(http, server).open(headers=coming_from(address))
    await raw.send("40" + json.dumps({"token": guest["token"], "protocol": 1}))
    answer = await raw.frame("4")
    return raw, json.loads(answer[2:]).get("message")


async def test_a_flood_is_refused_quickly_while_others_play(http, server, connect):
    player, raw = await connect(server), await (await WebSocket(http, server).open()).login(server.guest())
    await seat([player], bots=2)
    await deal([player])
    await player.ok("desk:autoplay", on=True)
    before, began, acks = resident_mib(server), time.monotonic(), []
    for start in range(0, 5000, 250):
        await raw.send(*(f'42{number}["lobby:watch",{{"on":false}}]' for number in range(start, start + 250)))
        acks += [await raw.ack(number) for number in range(start, start + 250)]
    allowed = DEFAULT.intent_burst + DEFAULT.intents_per_second * (time.monotonic() - began)
    refusals = [ack["error"] for ack in acks if not ack["ok"]]
    assert all(ack["ok"] for ack in acks[:40]) and 5000 - len(refusals) <= allowed
    assert {error["code"] for error in refusals} == {"rate_limited"} and 0 < refusals[0]["retry_ms"] <= 50
    assert await play_out([player])
    assert resident_mib(server) - before < 20

    async def accepted_again():
        return (await raw.ask('["lobby:watch",{"on":false}]'))["ok"]

    await until(accepted_again)


async def test_chat_has_a_burst_of_five_across_tabs(server, connect):
    first = await connect(server)
    second = await connect(server, guest=first.guest)
    await seat([first])
    acks = await asyncio.gather(*(tab.ask("desk:chat", text="hi") for tab in (first, second) * 10))
    assert 5 <= sum(ack["ok"] for ack in acks) < 10
    assert {ack["error"]["code"] for ack in acks if not ack["ok"]} == {"rate_limited"}


async def test_a_player_has_eight_connections(server, connect):
    guest = server.guest()
    tabs = [await connect(server, guest=guest) for _ in range(8)]
    with pytest.raises(Refused, match="rate_limited"):
        await connect(server, guest=guest)
    await tabs[0].drop()
    await connect(server, guest=guest)


async def test_an_address_makes_120_guests_a_minute(http, server):
    replies = await asyncio.gather(*(new_guest(http, server, "192.0.2.1") for _ in range(150)))
    refused = [(headers["Retry-After"], body["error"]["code"]) for status, headers, body in replies if status != 201]
    assert 0 < len(refused) <= 30 and set(refused) == {("1", "rate_limited")}
    assert (await new_guest(http, server, "192.0.2.2"))[0] == 201


async def test_an_address_cannot_pile_up_private_desks_that_outlast_their_players(http, server):
    async def make_and_leave():
        raw, _ = await enter(http, server, "192.0.2.6", (await new_guest(http, server, "192.0.2.6"))[2])
        intents = ['["desk:create",{"private":true}]', '["desk:leave"]'] * 15
        return [await raw.ask(intent) for intent in intents][::2]

    began = time.monotonic()
    acks = [ack for some in await asyncio.gather(*(make_and_leave() for _ in range(16))) for ack in some]
    assert 120 <= sum(ack["ok"] for ack in acks) <= 120 + 2 * (time.monotonic() - began)
    assert {ack["error"]["code"] for ack in acks if not ack["ok"]} == {"rate_limited"}


async def test_an_address_has_500_connections_and_a_desk_200_watchers(http, server, connect):
    guests = [(await new_guest(http, server, "192.0.2.3"))[2] for _ in range(64)]
    entered = [await enter(http, server, "192.0.2.3", guests[number // 8]) for number in range(501)]
    assert [code for _, code in entered] == [None] * 500 + ["rate_limited"]
    assert (await enter(http, server, "192.0.2.4", guests[-1]))[1] is None

    watch = json.dumps(["desk:watch", await seat([await connect(server)])])
    acks = [await raw.ask(watch) for raw, _ in entered[:201]]
    assert all(ack["ok"] for ack in acks[:200]) and acks[200]["error"]["code"] == "desk_full"

    for kind in (WebSocket, Polling):  # nor can handshakes that never log in pile up
        with pytest.raises(aiohttp.ClientResponseError) as refused:
            for _ in range(100):
                entered.append(await kind(http, server).open(headers=coming_from("192.0.2.3")))
        assert refused.value.status == 429


async def test_a_classroom_behind_one_router_meets_no_limit(http, server):
    """Sixty pupils sign up at one moment, open two tabs each, and find their desks by code."""

    async def pupil():
        status, _, guest = await new_guest(http, server, "192.0.2.5")
        assert status == 201
        tabs = [await enter(http, server, "192.0.2.5", guest) for _ in range(2)]
        assert [code for _, code in tabs] == [None, None]
        return tabs[0][0]

    async def host(raw):
        assert (await raw.ask('["desk:create",{"private":true}]'))["ok"]
        return next(json.loads(frame[2:])[1]["code"] for frame in raw.seen if "desk:state" in frame)

    async def join(raw, code):
        address = await raw.ask(json.dumps(["desk:code", {"code": code}]))
        return await raw.ask(json.dumps(["desk:join", address])) if address["ok"] else address

    pupils = await asyncio.gather(*(pupil() for _ in range(60)))
    codes = await asyncio.gather(*map(host, pupils[:20]))
    acks = await asyncio.gather(*map(join, pupils[20:], codes * 2))
    assert [ack for ack in acks if not ack["ok"]] == []


@pytest.mark.parametrize("chunked", [False, True])
async def test_a_body_may_have_64_kib(chunked, http, server):
    async def status_for(size):
        body = b'{"name":"a"}'.ljust(size)

        async def chunks():
            yield body

        async with http.post(f"{server.url}/api/v1/guests", data=chunks() if chunked else body) as response:
            return response.status, (await response.json()).get("error", {}).get("code")

    assert await status_for(65_536) == (201, None)
    assert await status_for(65_537) == (413, "too_large")


@pytest.mark.parametrize("depth", [16, 30_000])
def test_a_deeply_nested_body_is_refused(depth, server):
    body = b'{"name":"a","more":%s%s}' % (b"[" * depth, b"]" * depth)
    status, reply = server.request("POST", "/api/v1/guests", body=body)
    assert (status, reply["error"]["code"]) == (400, "bad_request")


async def test_a_request_that_never_comes_or_never_ends_is_cut_off(tmp_path):
    """On a server whose two waits are shortened to a second."""
    hasty = "from landlord.server import app, rest; app.IDLE_SECONDS = rest.BODY_SECONDS = 1; import landlord.__main__"

    async def answer_to(sent):
        reader, writer = await asyncio.open_connection("127.0.0.1", server.settings["port"])
        with closing(writer):
            writer.write(sent)
            return await asyncio.wait_for(reader.read(), 25)

    whole = b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"
    part = b'POST /api/v1/guests HTTP/1.1\r\nHost: x\r\nContent-Length: 20\r\n\r\n{"name"'
    with Server(tmp_path, [sys.executable, "-c", hasty]) as server:
        nothing, half_a_head, kept_alive, half_a_body = await asyncio.gather(
            *map(answer_to, (b"", whole[:20], whole, part))
        )
    assert nothing == half_a_head == b""
    assert kept_alive.startswith(b"HTTP/1.1 200")
    assert half_a_body.startswith(b"HTTP/1.1 400") and b"the body could not be read" in half_a_body


def test_json_of_very_many_values_is_refused_before_it_is_parsed(server):
    status, reply = server.request("POST", "/api/v1/verify", body=b"[" + b"[[]]," * 200_000)  # it is cut short, too
    assert (status, reply["error"]["rule"]) == (400, "file") and "10000 commas" in reply["error"]["message"]
