"""Tokens, origins, proxies, and text that must stay text."""

import json
import logging
import socket
from unittest.mock import Mock

import aiohttp
import pytest
import structlog
from aiohttp.test_utils import make_mocked_request

from landlord.server.addresses import client_address, is_own_origin
from landlord.server.logs import configure_logs
from landlord.settings import Settings
from tests.reliability.crowd import query
from tests.reliability.raw import Polling, WebSocket
from tests.support.players import Refused, deal, play_out, seat
from tests.support.server import PATIENCE, Server

TRICKY = ["<img src=x onerror=>", "'); DROP TABLE a;--", "{0} %s ${x} \\n", '=1+"x",', "地主👨‍👩‍👧 سلام"]
CONTROLS = ["a\nb", "a\x1b[2Jb", "a\u202eb", "a\u2066b", "a\x00b", "a\x9bb", "a\u2028b"]


def request_from(peer, **headers):
    transport = Mock(**{"get_extra_info.side_effect": lambda name, *_: (peer, 1) if name == "peername" else None})
    return make_mocked_request(
        "GET", "/", {key.replace("_", "-"): value for key, value in headers.items()}, transport=transport
    )


def send_bytes(server, raw):
    with socket.create_connection(("127.0.0.1", server.settings["port"]), PATIENCE) as connection:
        connection.sendall(raw)
        return int(connection.recv(4096).split()[1])


@pytest.mark.parametrize(
    ("peer", "forwarded", "address"),
    [
        ("192.0.2.1", "198.51.100.1", "192.0.2.1"),
        ("10.0.0.1", "198.51.100.1", "198.51.100.1"),
        ("10.0.0.1", "203.0.113.9, 198.51.100.1, 10.0.0.2", "198.51.100.1"),
        ("10.0.0.1", "198.51.100.1, nonsense", "10.0.0.1"),
        ("10.0.0.1", "", "10.0.0.1"),
        ("10.0.0.1", "198.51.100.1:50000, 10.0.0.2:443", "198.51.100.1"),
        ("10.0.0.1", "[2001:db8::1]:50000", "2001:db8::/64"),
        ("10.0.0.1", "[2001:db8::1]", "2001:db8::/64"),
        ("10.0.0.1", "[]:1", "10.0.0.1"),
        ("::ffff:10.0.0.1", "2001:db8::1", "2001:db8::/64"),
        ("10.0.0.1", "2001:db8::1%\x1b[2J", "2001:db8::/64"),
        ("10.0.0.1", "::1%\x1b[2J", "::1"),
    ],
)
def test_a_forwarded_address_counts_only_from_a_trusted_proxy(peer, forwarded, address):
    request = request_from(peer, X_Forwarded_For=forwarded)
    assert client_address(request, Settings(trusted_proxies="10.0.0.0/8")) == address


@pytest.mark.parametrize(
    ("origin", "peer", "headers", "allowed"),
    [
        ("http://192.168.1.5:8000", "192.0.2.1", {"Host": "192.168.1.5:8000"}, True),
        ("http://192.168.1.5:9000", "192.0.2.1", {"Host": "192.168.1.5:8000"}, False),
        ("http://[::1]:8000", "::1", {"Host": "[::1]:8000"}, True),
        ("https://a.example", "10.0.0.1", {"Host": "a.example"}, True),
        ("https://a.example", "10.0.0.1", {"Host": "A.example:443"}, True),
        ("https://a.example:8443", "10.0.0.1", {"Host": "a.example"}, False),
        ("https://a.example:8443", "10.0.0.1", {"Host": "inner:8000", "X_Forwarded_Host": "a.example"}, False),
        ("https://public.example:8443", "10.0.0.1", {"Host": "inner:8000"}, False),
        ("http://public.example", "10.0.0.1", {"Host": "inner:8000"}, False),
        ("https://a.example:8443", "10.0.0.1", {"Host": "a.example:8443"}, True),
        ("https://a.example", "10.0.0.1", {"Host": "inner:8000", "X_Forwarded_Host": "a.example"}, True),
        ("https://a.example", "192.0.2.1", {"Host": "inner:8000", "X_Forwarded_Host": "a.example"}, False),
        ("https://public.example", "10.0.0.1", {"Host": "inner:8000"}, True),
        ("https://public.example.other.example", "10.0.0.1", {"Host": "public.example"}, False),
        ("https://other.example", "10.0.0.1", {"Host": "a.example", "Sec_Fetch_Site": "cross-site"}, False),
        ("null", "10.0.0.1", {"Host": "a.example"}, False),
        ("http://[", "10.0.0.1", {"Host": "a.example"}, False),
    ],
)
def test_only_the_pages_own_origin_is_let_in(origin, peer, headers, allowed):
    settings = Settings(trusted_proxies="10.0.0.1", public_url="https://public.example/cards")
    assert is_own_origin(request_from(peer, Origin=origin, **headers), settings) == allowed


@pytest.mark.parametrize("kind", [WebSocket, Polling])
async def test_another_sites_page_cannot_connect(kind, http, server):
    assert await kind(http, server).open(headers={"Origin": server.url})
    with pytest.raises(aiohttp.ClientResponseError) as refused:
        await kind(http, server).open(headers={"Origin": "https://other.example"})
    assert refused.value.status == 403


@pytest.mark.parametrize("path", ["/", "/admin", "/healthz", "/no/such/page"])
async def test_every_answer_carries_a_strict_policy(path, http, server):
    async with http.get(server.url + path) as response:
        policy = response.headers["Content-Security-Policy"]
        assert (
            policy.startswith("default-src 'self';") and "frame-ancestors 'none'" in policy and "unsafe" not in policy
        )
        assert response.headers["X-Content-Type-Options"] == "nosniff"
        assert "Access-Control-Allow-Origin" not in response.headers


@pytest.mark.parametrize(
    "path",
    [
        "/../settings.py",
        "/assets/../../__init__.py",
        "/assets/%2e%2e%2findex.html",
        "/..%5cx.js",
        "/%00.js",
        "/" + "地" * 190 + ".js",
    ],
    ids=lambda path: ascii(path[:20]),
)
def test_no_path_reaches_another_file(path, server):
    path = "".join(char if char.isascii() else "".join(f"%{byte:02x}" for byte in char.encode()) for char in path)
    assert send_bytes(server, f"GET {path} HTTP/1.1\r\nHost: x\r\n\r\n".encode()) == 404


async def test_no_token_is_stored_logged_or_taken_from_a_url(tmp_path, connect):
    with Server(tmp_path, admin_token=None, log_level="debug") as server:
        admin = server.output.split("only this once: ")[1].split()[0]
        player = await connect(server)
        await seat([player], bots=2)
        await deal([player])
        await play_out([player])
        tokens = [admin, player.token]
        for token in tokens:
            assert send_bytes(server, f"GET /?token={token} HTTP/9\r\nAuthorization {token}\r\n\r\n".encode()) == 400
            assert server.request("GET", f"/api/v1/me?token={token}&access_token={token}")[0] == 401
        assert [server.request("GET", "/api/v1/admin/desks", token)[0] for token in (*tokens, admin[:-1])] == [
            200,
            403,
            401,
        ]

        [(stored_hash,)] = query(server, "SELECT hash FROM tokens")
        for wrong in (stored_hash, admin, player.id):
            with pytest.raises(Refused, match="unauthorized"):
                await connect(server, guest={**player.guest, "token": wrong})
        files = b"".join(path.read_bytes() for path in tmp_path.glob("test.db*"))
        assert not [token for token in tokens if token.encode() in files or token in json.dumps(player.messages)]
        assert [server.output.count(token) for token in tokens] == [1, 0] and len(player.token) >= 32


@pytest.mark.parametrize("text", TRICKY)
async def test_markup_and_sql_in_a_name_or_a_chat_line_come_back_as_they_were(text, server, connect):
    player = await connect(server, text)
    desk = (await seat([player]))["desk"]
    await player.ok("desk:chat", text=text)
    line = await player.message("desk:chat")
    assert (
        line["text"]
        == line["player"]["name"]
        == server.admin("GET", f"/desks/{desk}")["seats"][0]["player"]["name"]
        == text
    )


@pytest.mark.parametrize("text", CONTROLS)
async def test_controls_are_refused_in_a_name_or_a_chat_line(text, server, connect):
    player = await connect(server)
    await seat([player])
    assert await player.refusal("desk:chat", text=text) == "bad_request"
    assert server.request("POST", "/api/v1/guests", body={"name": text})[0] == 400


@pytest.mark.parametrize("log_format", ["text", "json"])
def test_no_value_can_forge_a_log_line_or_steer_a_terminal(log_format, capsys, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr(logging.root, "level", logging.root.level)
    configure_logs(Settings(log_format=log_format))
    try:
        for text in CONTROLS:
            structlog.get_logger().info("something happened", name=text)
    finally:
        structlog.reset_defaults()
    lines = capsys.readouterr().err.splitlines()
    assert len(lines) == len(CONTROLS) and all(line.isprintable() for line in lines)
