"""What python-socketio gets wrong by default, seen from outside."""

import asyncio
import json
import time
from contextlib import suppress

import aiohttp
import pytest
from engineio.payload import Payload

from landlord.server.transport import Transport
from landlord.settings import Settings
from tests.reliability.raw import PATH, Polling, WebSocket, resident_mib
from tests.support.players import deal, play_out, seat, until
from tests.support.server import PATIENCE

either = pytest.mark.parametrize("kind", [WebSocket, Polling])
PROBE = '["lobby:watch",{"on":false}]'


async def logged_in(kind, http, server, guest=None):
    return await (await kind(http, server).open()).login(guest or server.guest())


async def at_a_desk(raw, host):
    """Join the host's new desk, so that the host sees when this connection counts as dropped."""
    assert (await raw.ask(json.dumps(["desk:join", await seat([host])])))["ok"]
    return raw


@either
async def test_hello_follows_the_connect_packet(kind, http, server):
    raw = await logged_in(kind, http, server)
    assert [frame[:2] for frame in raw.seen if frame[0] == "4"] == ["40", "42"]


@either
@pytest.mark.parametrize(
    "arguments",
    [
        '["connect",{"token":"x"},{}]',
        '["disconnect"]',
        '["no:such"]',
        '["desk:quick",{},{}]',
        '["desk:quick",7]',
        "[]",
        "[null]",
        '[["desk:quick"]]',
        '["hand:bid",{"turn":NaN,"value":1}]',
        '["hand:bid",{"turn":1e999,"value":1}]',
        '["hand:bid",{"turn":' + "9" * 5000 + ',"value":1}]',
        '["desk:chat",{"text":"\\ud800"}]',
        '["desk:quick",{"a":' + "[" * 16 + "]" * 16 + "}]",
        '["desk:quick",{"a":' + "[" * 7000 + "]" * 7000 + "}]",
        '["desk:quick",{',
    ],
    ids=lambda arguments: arguments[:30] + str(len(arguments)),
)
async def test_a_bad_intent_is_acknowledged_and_the_connection_lives(kind, arguments, http, server):
    raw = await logged_in(kind, http, server)
    assert (await raw.ask(arguments))["error"]["code"] == "bad_request"
    assert await raw.ask(PROBE) == {"ok": True}


async def test_json_may_nest_sixteen_deep(http, server):
    raw = await logged_in(WebSocket, http, server)
    assert await raw.ask('["lobby:watch",{"on":false,"a":' + "[" * 15 + "]" * 15 + "}]") == {"ok": True}


@pytest.mark.parametrize(
    "arguments",
    [
        '["EVIL"]',
        '["desk:create",{"options":{"EVIL":1}}]',
        '["desk:create",{"options":{"bidding":"EVIL"}}]',
        '["desk:join",{"desk":"EVIL"}]',
        '["hand:play",{"turn":1,"cards":["EVIL"]}]',
    ],
)
async def test_a_refusal_does_not_echo_what_was_sent(arguments, http, server):
    ack = await (await logged_in(WebSocket, http, server)).ask(arguments)
    assert not ack["ok"] and "EVIL" not in json.dumps(ack) + server.output


@either
async def test_intents_sent_at_once_keep_their_order(kind, http, server):
    """For polling they are in one POST, where the library would drop more than 16 packets."""
    raw = await logged_in(kind, http, server)
    names = ["desk:create", "desk:ready", "desk:sync", "desk:leave"] * 10
    await raw.send(*(f'42{number}["{name}"]' for number, name in enumerate(names)))
    assert [(await raw.ack(number))["ok"] for number in range(40)] == [True] * 40


async def test_a_poll_is_one_that_the_official_python_client_can_read(http, server):
    raw = await logged_in(Polling, http, server)
    await raw.send(*(f"42{number}{PROBE}" for number in range(40)))
    packets = []
    while len(packets) < 40:
        async with http.get(f"{raw.url}polling&sid={raw.sid}") as response:
            payload = Payload(encoded_payload=await response.text())  # it raises on more than 16
        packets += [packet.data for packet in payload.packets if packet.packet_type == 4]
    assert packets == [f'3{number}[{{"ok":true}}]' for number in range(40)]


async def test_a_post_that_arrives_in_pieces_is_read_whole(http, server):
    async def pieces():
        yield b'421["lobby:watch",'
        await asyncio.sleep(0.05)
        yield b'{"on":false}]'

    raw = await logged_in(Polling, http, server)
    assert await raw.post(pieces()) == 200
    assert await raw.ack(1) == {"ok": True}


@either
async def test_a_message_may_have_16_kib(kind, http, server):
    raw = await logged_in(kind, http, server)
    assert (await raw.ask('["lobby:watch",{"on":false,"pad":"%s"}]' % ("x" * 16_000)))["ok"]
    assert await raw.ask('["lobby:watch",{"on":false,"pad":"%s"}]' % ("x" * 17_000)) is None


@pytest.mark.parametrize(
    "frame",
    [
        b"\x04\x00",
        '451-["desk:quick",{"_placeholder":true,"num":0}]',
        "",
        "x",
        "4",
        "4x",
        "42",
        "42x[]",
        "41",
        "1",
        "5",
    ],
    ids=repr,
)
async def test_a_binary_or_malformed_frame_or_a_goodbye_is_a_drop_at_once(frame, http, server, connect):
    host = await connect(server)
    raw = await at_a_desk(await logged_in(WebSocket, http, server), host)
    await raw.send(frame)
    await until(lambda: host.received("desk:event", type="presence", online=False), patience=9)  # before any ping
    assert await raw.ends()


@pytest.mark.parametrize("body", [b"\xff\xfe", b"x", b"bAAAA", b"4" + b"[" * 9000, b"9", b"\x1e\x1e"], ids=len)
async def test_a_malformed_post_ends_the_session(body, http, server):
    raw = await logged_in(Polling, http, server)
    assert await raw.post(body) in (200, 400)
    assert await raw.ends()


@either
@pytest.mark.parametrize("auth", ["", "7", "[]", "{", '{"token":7,"protocol":1}', '{"token":"\\ud800","protocol":1}'])
async def test_a_refused_connection_is_told_why_and_closed(kind, auth, http, server):
    raw = await kind(http, server).open()
    await raw.send("40" + auth)
    assert json.loads((await raw.frame("44"))[2:])["message"] == "unauthorized"
    assert auth or await raw.ends()  # that takes a second or two, so once is enough


async def test_an_intent_before_the_connect_packet_does_nothing(http, server):
    raw, guest = await WebSocket(http, server).open(), server.guest()
    await raw.send('421["desk:quick"]')
    await raw.login(guest)
    assert (await raw.ask('["desk:leave"]'))["error"]["code"] == "not_seated"


async def test_deflate_is_not_offered(http, server):
    raw = await WebSocket(http, server).open(compress=15)
    assert raw.ws.compress == 0


async def test_a_failed_upgrade_leaves_polling_alive(http, server):
    raw = await logged_in(Polling, http, server)
    attempt = await WebSocket(http, server).open(f"&sid={raw.sid}")
    await attempt.send("2probe")
    await attempt.frame("3probe")
    await attempt.ws.close()
    assert await raw.ask(PROBE) == {"ok": True}


@pytest.mark.parametrize(
    "query",
    ["nonsense", "polling&sid=unknown", "websocket", "polling&j=0", "polling&EIO=3&sid=", "polling&sid=%ff%00"],
)
@pytest.mark.parametrize("method", ["GET", "POST"])
async def test_a_malformed_handshake_is_a_400(method, query, http, server):
    async with http.request(method, server.url + PATH + query) as response:
        assert response.status == 400


@pytest.mark.parametrize("start", ["websocket", "polling", "upgraded"])
async def test_a_client_that_never_reads_is_closed_while_others_play(start, http, server, connect):
    host, player = await connect(server), await connect(server)
    raw = await logged_in(WebSocket if start == "websocket" else Polling, http, server)
    await at_a_desk(raw := await raw.upgrade(server) if start == "upgraded" else raw, host)
    await seat([player], bots=2)
    await deal([player])
    before, deadline = resident_mib(server), time.monotonic() + PATIENCE
    playing = asyncio.create_task(play_out([player]))
    with suppress(aiohttp.ClientError, ConnectionError):
        while not host.received("desk:event", type="presence", online=False):
            assert time.monotonic() < deadline, "the server queues without bound"
            await raw.send("3", *['42["desk:sync"]'] * 30)  # with a pong, so that no missed ping can be the cause
            await host.ok("lobby:watch", on=False)  # keeps pace with the server
    await host.event("presence", online=False)
    assert sum((await playing)["scores"]) == 0
    assert resident_mib(server) - before < 30


async def test_silent_peers_are_noticed_within_20_seconds(http, server, connect):
    """One test for all kinds, since each must wait out the pings. Those who answer them stay."""

    async def seconds_until_noticed(kind):
        host = await connect(server)
        await at_a_desk(await logged_in(kind, http, server), host)
        began = time.monotonic()
        await host.event("presence", online=False)
        assert await host.ok("desk:leave")
        return time.monotonic() - began

    async def seconds_until_a_stranger_is_closed():
        raw, began = await WebSocket(http, server).open(), time.monotonic()
        assert await raw.ends()  # it answers pings, and never gives a token
        return time.monotonic() - began

    waits = [seconds_until_noticed(WebSocket), seconds_until_noticed(Polling), seconds_until_a_stranger_is_closed()]
    assert max(await asyncio.gather(*waits)) < 20


async def test_a_disconnect_touches_only_its_own_rooms():
    """`python -m tests.reliability.drop` measures the same over real sockets."""
    manager = Transport(Settings(), handler=None).manager
    sids = [await manager.connect(f"session-{number}", "/") for number in range(10_000)]

    class NeverWalked(dict):
        __iter__ = items = keys = values = copy = None

    manager.rooms["/"] = NeverWalked(manager.rooms["/"])
    for sid in sids:
        await manager.disconnect(sid, "/")
    assert not manager.rooms
