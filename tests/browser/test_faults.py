"""The connection always comes back, and the page with it. `tests.browser.faults` has the long run."""

import sqlite3
from contextlib import closing
from random import Random

import pytest

from tests.browser.faults import expect_the_servers_view, move, play_through, sit_with_bots
from tests.browser.support import own_cards
from tests.support.faulty_proxy import FaultyProxy
from tests.support.server import Server

CROWDED = True


@pytest.mark.parametrize(
    ("transport", "faults"),
    [("websocket", ["cut", "hang", "restart", "delay"]), ("polling", ["cut", "black hole"])],
)
def test_the_page_equals_the_servers_view_after_each_fault(visit, tmp_path, transport, faults):
    with Server(tmp_path) as server:
        survived = [fault for fault, _ in play_through(faults, visit, server, transport, Random(1), longest=2)]
    assert survived == faults


def test_cards_come_though_no_websocket_can_be_made(visit, server):
    page = sit_with_bots(visit, server.url, "window.WebSocket = function () { throw new Error('blocked') };")
    assert len(own_cards(page)) >= 17


def test_a_handshake_that_hung_is_closed_and_the_page_gets_a_websocket_again(visit, server):
    sockets = []
    with FaultyProxy(server.url) as proxy:
        page = sit_with_bots(visit, proxy.url)
        page.on("websocket", lambda socket: sockets.append(socket))
        proxy.swallows_new = True
        with page.expect_request(lambda request: "transport=polling" in request.url):
            proxy.cut()
        with page.expect_websocket() as upgrade:
            proxy.swallows_new = False
        upgrade.value.wait_for_event("framereceived", lambda frame: frame.startswith("43"))
        assert [socket.is_closed() for socket in sockets] == [True, False]


def test_an_open_page_forgets_a_move_that_a_restored_server_does_not_have(visit, tmp_path):
    def copy(source, target):
        with closing(sqlite3.connect(source)) as read, closing(sqlite3.connect(target)) as written:
            read.backup(written)

    with Server(tmp_path) as server:
        page = sit_with_bots(visit, server.url)
        while (backed_up := expect_the_servers_view(page, server))["phase"] != "play":
            move(page)
        copy(server.settings["db"], tmp_path / "backup.db")
        move(page)
        assert expect_the_servers_view(page, server)["seq"] > backed_up["seq"]

        server.kill()
        copy(tmp_path / "backup.db", server.settings["db"])
        server.start()
        assert expect_the_servers_view(page, server)["turn"]["id"] == backed_up["turn"]["id"]
        move(page)
        assert expect_the_servers_view(page, server)["turn"]["id"] > backed_up["turn"]["id"]
