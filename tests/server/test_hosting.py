"""What other systems, terminals and proxies hand the server."""

import asyncio
import json
import socket
import subprocess
from asyncio.proactor_events import BaseProactorEventLoop
from pathlib import Path
from unittest.mock import Mock
from urllib.parse import urljoin

import pytest

from landlord.server.accepting import KeepsAccepting
from tests.support.server import LANDLORD, Server, clean_environment

RECORD = Path(__file__).parent.parent / "fixtures/format1/record.json"
NAME = "地主한é"  # each of the two code pages lacks some of it


class ResetOnce:
    """Stands in for the proactor of Windows: one client hangs up while being accepted, and another follows."""

    def __init__(self):
        self.outcomes = [OSError(22, "The specified network name is no longer available"), (Mock(), "second")]

    def accept(self, listener):
        future = asyncio.get_running_loop().create_future()
        if self.outcomes:
            outcome = self.outcomes.pop(0)
            (future.set_exception if isinstance(outcome, OSError) else future.set_result)(outcome)
        return future


class Mended(KeepsAccepting, ResetOnce):
    pass


@pytest.mark.parametrize(("proactor", "lives"), [(ResetOnce, False), (Mended, True)])
async def test_a_reset_during_accept_leaves_the_listener_open(proactor, lives):
    """It runs asyncio's own accept loop for Windows, which is plain Python."""
    served, call_soon = asyncio.Event(), asyncio.get_running_loop().call_soon
    loop = Mock(_proactor=proactor(), _accept_futures={}, _debug=False, call_soon=call_soon, is_closed=lambda: False)
    loop._make_socket_transport = loop.call_exception_handler = lambda *_, **__: served.set()
    with socket.socket() as listener:
        BaseProactorEventLoop._start_serving(loop, Mock(), listener)
        await served.wait()
        assert (listener.fileno() != -1) == lives
        for accepting in loop._accept_futures.values():
            accepting.cancel()


@pytest.mark.parametrize("encoding", ["cp1252", "gbk"])
def test_commands_print_what_the_code_page_lacks_as_escapes(encoding, server, tmp_path):
    def landlord(*arguments):
        env = clean_environment() | {"PYTHONIOENCODING": encoding}
        return subprocess.run(
            [*LANDLORD, *arguments], env=env, capture_output=True, check=True, encoding=encoding
        ).stdout

    username = NAME + encoding
    account = {"username": username, "password": "correct horse battery"}
    assert server.request("POST", "/api/v1/me/account", server.guest()["token"], account)[0] == 201
    said = landlord("password", username, "--db", server.settings["db"])
    shown = NAME.encode(encoding, "backslashreplace").decode(encoding)
    assert shown in said
    assert server.request("POST", "/api/v1/sessions", body=account | {"password": said.split()[-1]})[0] == 201

    record = json.loads(RECORD.read_bytes())
    record["players"][0]["name"] = NAME
    (tmp_path / "hand.json").write_text(json.dumps(record))
    assert f"Seat 0, {shown}:" in landlord("review", tmp_path / "hand.json", "--seat", "0")


def test_start_up_names_the_console_and_leaves_out_a_qr_code_that_cannot_be_drawn(tmp_path):
    server = Server(tmp_path, public_url="https://example.com/cards/")
    server.env = {"PYTHONIOENCODING": "cp1252"}
    with server:
        assert server.request("GET", "/api/v1/openapi.json")[1]["servers"] == [{"url": "https://example.com/cards"}]
        assert server.request("GET", "/admin/") == server.request("GET", "/admin")
        assert f"The console is at {server.url}/admin\n" in server.output
        assert server.output.endswith("Others can join at https://example.com/cards/\n")


def test_the_openapi_document_finds_its_routes_under_any_path(server):
    [entry] = server.request("GET", "/api/v1/openapi.json")[1]["servers"]
    assert urljoin("https://example.com/cards/api/v1/openapi.json", entry["url"]) == "https://example.com/cards/"
