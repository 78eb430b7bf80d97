"""The `admit` setting, at every way in."""

import re

import pytest

from landlord.server.rest import ROUTES
from tests.support.accounts import PASSWORD, call, register
from tests.support.players import Refused, seat, until
from tests.support.server import Server
from tests.support.tournaments import Event

import landlord.server.routes  # noqa: F401, isort: skip

# Someone who waits may manage their own identity and data. Nothing here reaches another player.
OPEN_WHILE_WAITING = {
    "GET /me", "PATCH /me", "PUT /me/face", "PUT /me/program", "GET /me/hands", "GET /me/export", "POST /me/deletion",
    "GET /me/account", "POST /me/account", "PUT /me/password",
    "DELETE /me/sessions/current", "DELETE /me/sessions/others", "POST /browser/memory", "POST /browser/download",
}  # fmt: skip


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), admit="approved") as running:
        yield running
    assert "Traceback" not in running.output, running.output


async def expect_shut_out(server, connect, guest, wait):
    assert call(server, "GET", "/me", guest)["waiting"] == wait
    for transport in "websocket", "polling":
        with pytest.raises(Refused, match="unauthorized"):
            await connect(server, guest=guest, transport=transport)
    for route in ROUTES:
        path = route.path.removeprefix("/api/v1")
        if route.who in ("newcomer", "player") and f"{route.method} {path}" not in OPEN_WHILE_WAITING:
            assert call(server, route.method, re.sub(r"{\w+}", "none", path), guest) == (403, f"{wait}_needed"), route


async def test_nobody_plays_until_the_operator_approves_their_account(server, connect):
    await expect_shut_out(server, connect, server.guest(), "account")
    program = call(server, "POST", "/guests", body={"name": "Script", "program": True})
    await expect_shut_out(server, connect, program, "account")
    account = register(server)
    await expect_shut_out(server, connect, call(server, "POST", "/sessions", body=account["login"]), "approval")
    assert [row["player"] for row in server.admin("GET", "/players?only=waiting")["players"]] == [account["player"]]

    approval = f"/players/{account['player']['id']}/approval"
    server.admin("PUT", approval)
    player = await connect(server, guest=account)
    await seat([player])
    secret = call(server, "POST", "/me/transfer", account)["secret"]
    event = Event(server, account["token"])
    assert event.ask("GET")[0] == 200

    server.admin("DELETE", approval)
    assert event.ask("GET")[0] == 401
    await until(lambda: not player.connected)
    assert call(server, "GET", "/me", account)["desk"] is None
    await expect_shut_out(server, connect, call(server, "POST", "/transfers", body={"secret": secret}), "approval")
    assert call(server, "GET", "/me/export", account)["approved"] is False
    assert call(server, "POST", "/me/deletion", account, account["login"]) == ""


async def test_accounts_alone_are_enough_where_the_host_says_so(server, connect):
    guest = call(server, "POST", "/guests", body={"name": "Script", "program": True})
    server.kill()
    server.settings["admit"] = "Accounts"
    server.start()
    await expect_shut_out(server, connect, guest, "account")
    call(server, "POST", "/me/account", guest, {"username": "script", "password": PASSWORD})
    await seat([await connect(server, guest=guest)])
