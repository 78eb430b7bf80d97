"""The shipped nginx.conf, over TLS and under its sub-path, in front of two nodes."""

import asyncio
import re
import ssl
from contextlib import AsyncExitStack
from urllib.parse import urljoin

import aiohttp
import pytest
import socketio

from deploy.programs import Nginx
from tests.support.players import Player, deal, play_out, seat, until
from tests.support.server import PATIENCE, Server
from tests.support.services import new_database


@pytest.fixture(scope="module")
def nodes(tmp_path_factory, postgres, nats):
    settings = {"db": new_database(postgres), "nats": nats.start().url, "trusted_proxies": "127.0.0.1"}
    with Server(tmp_path_factory.mktemp("node"), **settings) as one, Server(one.folder / "other", **settings) as other:
        yield one, other


@pytest.fixture(scope="module")
def front(tmp_path_factory, nodes):
    ports = [node.settings["port"] for node in nodes]
    with Nginx(tmp_path_factory.mktemp("nginx"), ports, tls=True, path="/cards/", ipv6=True) as nginx:
        yield nginx


def session(front, source="127.0.0.1"):
    trust = ssl.create_default_context(cafile=front.certificate)
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(ssl=trust, local_addr=(source, 0)))


@pytest.fixture
async def enter(front, nodes):
    async with AsyncExitStack() as stack:

        async def entered(transports, via=""):
            player = Player(front, nodes[0].guest())
            player.http = session(front)
            player.sio = socketio.AsyncClient(reconnection=False, handle_sigint=False, http_session=player.http)
            player.sio.on("*", player._receive)
            stack.push_async_callback(player.drop)
            await player.sio.connect(
                f"{front.url}?via={via}",
                headers={"Origin": front.url.removesuffix("/cards")},
                auth={"token": player.token, "protocol": 1},
                transports=transports,
                socketio_path="cards/socket.io",
                wait_timeout=PATIENCE,
            )
            await player.message("hello")
            return player

        yield entered


async def test_a_hand_is_played_over_each_transport(enter):
    players = [await enter(transports) for transports in (["websocket"], ["polling"], ["polling", "websocket"])]
    assert [player.sio.transport() for player in players] == ["websocket", "polling", "websocket"]
    await seat(players)
    await deal(players)
    result = await play_out(players)
    assert [(await player.sync())["result"] for player in players] == [result] * 3


async def test_websockets_from_one_address_spread_over_the_nodes(enter, nodes):
    await asyncio.gather(*(enter(["websocket"]) for _ in range(30)))
    assert await until(lambda: all(node["connections"] for node in nodes[0].admin("GET", "/nodes")["nodes"]))


async def test_players_are_steered_to_the_node_of_their_desk(enter):
    host = await enter(["websocket"], via="home")
    desk = (await host.ok("desk:create"))["desk"]
    ways = {}
    for number in range(30):
        watcher = await enter(["websocket"], via=f"key{number}")
        await watcher.ok("desk:watch", desk=desk)
        ways[f"key{number}"] = (await watcher.ok("steer"))["via"]
    at_home = {"home"} | {key for key, way in ways.items() if way is None}
    offered = set(ways.values()) - {None}
    assert offered and offered <= at_home
    moved = await enter(["websocket"], via=offered.pop())
    await moved.ok("desk:join", desk=desk)
    assert (await moved.ok("steer"))["via"] is None


@pytest.mark.parametrize("page", ["", "/admin", "/admin/"])
async def test_a_page_and_its_files_stay_under_the_path(front, page):
    async with session(front) as http:
        response = await http.get(front.url + page)
        assert response.url.path == f"/cards{page.rstrip('/') or '/'}"
        links = re.findall(r'(?:src|href)="([^"]+)"', await response.text())
        assert len(links) >= 3
        for link in links:
            async with http.get(urljoin(str(response.url), link)) as file:
                assert (file.status, file.url.parts[1]) == (200, "cards")


async def test_a_node_learns_the_true_address_whatever_a_client_claims(front, nodes):
    headers = {"Authorization": f"Bearer {nodes[0].admin_token}", "X-Forwarded-For": "127.0.0.9"}
    async with session(front, source="127.0.0.2") as http:
        await http.post(f"{front.url}/api/v1/admin/announcements", json={"text": "hello"}, headers=headers)
    assert nodes[1].admin("GET", "/log")["actions"][0]["address"] == "127.0.0.2"


async def test_the_largest_upload_gets_through(front):
    async with session(front) as http:
        response = await http.post(f"{front.url}/api/v1/verify", data=b"{}".ljust(2**20 - 1))
        assert (await response.json())["error"]["code"] == "bad_request"


async def test_nginx_listens_on_ipv6_too(front):
    async with session(front, source="::1") as http:
        assert (await http.get(f"https://[::1]:{front.port}/cards/healthz")).status == 200
