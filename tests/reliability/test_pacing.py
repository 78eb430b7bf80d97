"""An address that asks too much waits, and no other does. `python -m tests.reliability.flood` measures it."""

import asyncio
import json
import time
from unittest.mock import Mock

import pytest

from landlord.server.intake import BYTES_A_STEP, Intake
from landlord.server.pacing import AT_ONCE, Pacer
from tests.reliability.raw import PATH, Polling, WebSocket
from tests.support.server import Server

PROBE = '["lobby:watch",{"on":false}]'


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A step takes so long to earn that whoever must wait for one is still waiting when the test ends."""
    rates = {"rate_limits": None, "requests_per_second": 0.001, "packets_per_second": 0.001}
    with Server(tmp_path_factory.mktemp("pacing"), trusted_proxies="127.0.0.1", **rates) as running:
        yield running
    assert "Traceback" not in running.output, running.output


async def held_up(work):
    task = asyncio.ensure_future(work)
    await asyncio.wait([task], timeout=0.3)
    return task.cancel()


async def logged_in(kind, http, server, address):
    http.headers["X-Forwarded-For"] = address
    async with http.post(f"{server.url}/api/v1/guests", json={"name": "guest"}) as response:
        return await (await kind(http, server).open()).login(await response.json())


async def test_those_who_wait_go_on_in_order_and_no_faster_than_the_rate():
    pacer, order, began = Pacer(1000), [], time.monotonic()

    async def take(number):
        await pacer.wait("one", 2)
        order.append(number)

    await asyncio.gather(*map(take, range(50)))
    assert order == list(range(50)) and time.monotonic() - began >= (2 * 49 - AT_ONCE - 2) / 1000


async def test_a_rested_address_is_forgotten():
    pacer = Pacer(10**9)
    for number in range(1000):
        await pacer.wait(str(number), 1)
    assert len(pacer._lanes) < 10


@pytest.mark.parametrize(
    ("address", "method", "path", "body"),
    [
        ("192.0.2.1", "GET", "/api/v1/leaderboard?limit=200", None),
        ("192.0.2.2", "POST", "/api/v1/verify", b" " * 2**19),
    ],
    ids=["list", "body"],
)
@pytest.mark.parametrize("kind", [WebSocket, Polling])
async def test_a_dear_request_holds_up_only_its_addresses_requests(kind, address, method, path, body, http, server):
    raw = await logged_in(kind, http, server, address + str(int(kind is Polling)))
    async with http.request(method, server.url + path, data=body) as response:
        assert response.status in (200, 400)
    assert await held_up(http.get(f"{server.url}/healthz"))
    assert await raw.ask(PROBE) == {"ok": True}
    assert server.request("GET", "/healthz")[0] == 200


@pytest.mark.parametrize("frames", [[f"42{PROBE}"] * 20, ["3"] * 3000], ids=["intents", "pongs"])
async def test_many_frames_hold_up_only_their_address(frames, http, server):
    flooder = await logged_in(WebSocket, http, server, f"198.51.100.{len(frames) % 200}")
    other = await logged_in(WebSocket, http, server, f"203.0.113.{len(frames) % 200}")
    await flooder.send(*frames)
    assert await held_up(flooder.ask(PROBE))
    assert await other.ask(PROBE) == {"ok": True}


async def test_a_large_read_reaches_the_parser_whole_in_slices_and_only_while_the_reader_is_idle():
    tcp, sent = Mock(is_closing=lambda: False), json.dumps(list(range(3000))).encode()
    intake, parsed = Intake(tcp, Pacer(10**9), "one"), tcp.get_protocol().data_received
    resumed = asyncio.Event()
    tcp.resume_reading = resumed.set
    intake.idle.clear()
    intake.data_received(sent)
    assert await held_up(resumed.wait()) and tcp.pause_reading.called and not parsed.called
    intake.idle.set()
    await resumed.wait()
    slices = [call.args[0] for call in parsed.call_args_list]
    assert b"".join(slices) == sent and max(map(len, slices)) == BYTES_A_STEP


async def test_frames_sent_before_the_handshake_is_answered_are_refused(server):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.settings["port"])
    headers = "Host: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    key = f"Sec-WebSocket-Key: {'A' * 22}==\r\n"
    writer.write(f"GET {PATH}websocket HTTP/1.1\r\n{headers}{key}\r\n".encode() + b"\x81\x81\0\0\0\x003")
    assert b" 400 " in await reader.readline()
    writer.close()
