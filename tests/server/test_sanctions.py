"""Bans, mutes, reserved names and the site's password."""

import pytest

from landlord.server.app import running
from landlord.settings import Settings
from landlord.store import players
from landlord.store.admin import Actor
from tests.support.accounts import call, register
from tests.support.players import Player, Refused, seat
from tests.support.server import Server


def test_a_ban_is_named_and_ends_with_the_same_token(server):
    account = register(server)
    server.admin("PUT", f"/players/{account['player']['id']}/ban", {})
    assert call(server, "GET", "/me", account) == (403, "banned")
    assert call(server, "POST", "/sessions", body=account["login"]) == (403, "banned")
    server.admin("DELETE", f"/players/{account['player']['id']}/ban")
    assert call(server, "GET", "/me", account)["player"] == account["player"]


async def test_a_muted_player_is_told_the_end_and_cannot_speak_by_renaming(server, connect):
    player = await connect(server, "Ann")
    await seat([player])
    server.admin("PUT", f"/players/{player.id}/mute", {"seconds": 3600})
    error = (await player.ask("desk:chat", text="hello"))["error"]
    assert error["code"] == "muted" and 3_000_000 < error["retry_ms"] <= 3_600_000
    assert 3_000_000 < call(server, "GET", "/me/account", player.guest)["muted_ms"] <= error["retry_ms"]
    assert call(server, "PATCH", "/me", player.guest, {"name": "you all cheat"}) == (403, "muted")
    server.admin("DELETE", f"/players/{player.id}/mute")
    assert call(server, "PATCH", "/me", player.guest, {"name": "Bea"})["player"]["name"] == "Bea"


@pytest.mark.parametrize("sanction", ["ban", "mute"])
async def test_a_sanction_reaches_a_connection_that_is_just_opening(tmp_path, monkeypatch, sanction):
    monkeypatch.setattr("landlord.service.accounts.access.EVERY_SECONDS", 3600)
    async with running(Settings(port=0, db=str(tmp_path / "test.db"))) as server:
        services, admin = server.services, server.services.admin
        who, token = await services.database.write(players.create_guest, "Ann", services.clock.now())
        identify = services.identities.of

        async def overtaken(token):
            services.identities.of, identity = identify, await identify(token)
            await (admin.ban(Actor(), who.id, "") if sanction == "ban" else admin.mute(Actor(), who.id, 60, ""))
            return identity

        services.identities.of = overtaken
        player = Player(server, {"player": {"id": who.id}, "token": token}, "websocket")
        try:
            if sanction == "ban":
                with pytest.raises(Refused, match="unauthorized"):
                    await player.connect()
                assert not services.hub.visitors
            else:
                await player.connect()
                await seat([player])
                assert await player.refusal("desk:chat", text="hello") == "muted"
        finally:
            await player.drop()


@pytest.mark.parametrize(
    "name",
    [
        *["(deleted)", "Admin", "管理员", "【管理員】", "管 理 员 01", "\uff08已注销\uff09", "[ADMIN]", "Ádmin"],
        *["\uff21dmin", "\u0410dmin", "Ad\u200bmin", "ADMlN", "Admin\u3164", "\U0001d400dmin"],
    ],
    ids=ascii,
)
def test_a_name_that_passes_for_the_server_is_refused(server, name):
    assert call(server, "POST", "/guests", body={"name": name}) == (400, "name_reserved")
    assert call(server, "PATCH", "/me", server.guest(), {"name": name}) == (400, "name_reserved")


@pytest.mark.parametrize("name", ["Badminton", "图书管理员", "Amin", "007", "🃏"], ids=ascii)
def test_a_name_that_only_resembles_one_is_free(server, name):
    assert server.guest(name)["player"]["name"] == name


def test_the_site_password_is_taken_as_people_paste_it(tmp_path):
    with Server(tmp_path, site_password="芝麻 open") as server:
        for pasted in ["芝麻 open ", " 芝麻 open\n", "\u202a芝麻\u00a0open\u202c", "芝麻\u3000\uff4fpen"]:
            assert "token" in call(server, "POST", "/guests", body={"name": "Ann", "password": pasted})
        for wrong in ["芝麻open", "芝麻 Open", " ", None]:
            assert call(server, "POST", "/guests", body={"name": "Ann", "password": wrong}) == (403, "forbidden")
