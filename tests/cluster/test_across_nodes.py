"""Any node takes any player."""

import asyncio
from collections import Counter

import pytest

from tests.cluster.helpers import owner, port
from tests.support.accounts import call, register
from tests.support.players import Refused, deal, play_out, seat, until
from tests.support.server import Server
from tests.support.services import new_database


@pytest.fixture(scope="module")
def pair(tmp_path_factory, postgres, nats):
    shared = {"db": new_database(postgres), "nats": nats.start().url}
    with Server(tmp_path_factory.mktemp("a"), **shared) as a, Server(tmp_path_factory.mktemp("b"), **shared) as b:
        yield a, b
    assert "Traceback" not in a.output + b.output, a.output + b.output


def offline(node, desk):
    return [entry["seat"] for entry in node.admin("GET", "/offline?limit=200")["players"] if entry["desk"] == desk]


async def test_a_hand_is_played_from_two_nodes(pair, connect):
    a, b = pair
    players = [await connect(node) for node in (a, b, b)]
    address = await seat(players)
    watcher = await connect(b)
    await watcher.ok("desk:watch", **address)
    await deal(players)
    result = await play_out(players)
    await watcher.event("finished")
    assert [(await each.sync())["result"] for each in (*players, watcher)] == [result] * 4
    assert owner(a, address["desk"]) == owner(b, address["desk"]) == port(a)
    assert b.request("GET", f"/api/v1/hands/{result['hand']}")[1]["result"] == result
    await players[0].message("desk:watchers", count=1)


async def test_two_tabs_on_two_nodes_mirror_one_seat(pair, connect):
    a, b = pair
    first = await connect(a)
    second, other = await connect(b, guest=first.guest), await connect(a)
    desk = (await seat([first, other]))["desk"]
    await until(lambda: second.state)
    assert second.state["you"] == 0
    assert await second.refusal("desk:create") == "already_seated"

    await first.drop()
    await second.ok("desk:ready")
    await other.event("ready", seat=0, ready=True)
    assert not other.received("desk:event", type="presence")

    await second.drop()
    await other.event("presence", seat=0, online=False)
    assert offline(a, desk) == offline(b, desk) == [0]
    await second.connect()
    assert second.state["seats"][0]["online"]
    assert offline(a, desk) == []


async def test_two_tabs_racing_get_one_seat(pair, connect):
    for _ in range(5):
        first = await connect(pair[0])
        tabs = [first, await connect(pair[1], guest=first.guest)]
        acks = await asyncio.gather(*(tab.ask("desk:create") for tab in tabs))
        assert {ack.get("error", {}).get("code") for ack in acks} == {None, "already_seated"}
        desk = next(ack["desk"] for ack in acks if ack["ok"])
        await until(lambda: all(tab.state and tab.state["desk"] == desk for tab in tabs))  # noqa: B023


async def test_a_burst_over_two_nodes_fills_its_desks_on_both(pair, connect):
    players = [await connect(pair[index // 6]) for index in range(12)]
    acks = await asyncio.gather(*(player.ok("desk:quick") for player in players))
    sizes = Counter(ack["desk"] for ack in acks)
    assert list(sizes.values()) == [3] * 4
    assert [player.state["desk"] for player in players] == [ack["desk"] for ack in acks]
    assert {owner(pair[0], desk) for desk in sizes} == set(map(port, pair))


async def test_the_lobby_codes_chat_and_challenges_cross_nodes(pair, connect):
    a, b = pair
    host, friend, late = await connect(a, "Host"), await connect(b, "Friend"), await connect(b)
    address = await seat([host], private=True)
    assert friend.id in [each["player"]["id"] for each in (await host.ok("lobby:people"))["people"]]
    await host.ok("challenge:send", player=friend.id)
    offer = await friend.message("challenge:offer")
    assert (await friend.ok("challenge:answer", challenge=offer["challenge"], accept=True))["desk"] == address["desk"]
    await host.message("challenge:ended", outcome="accepted")
    assert await late.ok("desk:code", code=host.state["code"]) == {"ok": True, **address}

    for speaker in (host, friend):
        await speaker.ok("desk:chat", text=speaker.id)
    for reader in (host, friend):
        await until(lambda: len(reader.received("desk:chat")) >= 2)  # noqa: B023
        assert sorted(line["text"] for line in reader.received("desk:chat")) == sorted([host.id, friend.id])

    public = (await (await connect(a)).ok("desk:create"))["desk"]
    await late.ok("lobby:watch")
    await until(lambda: public in [desk["desk"] for desk in late.received("lobby:state")[-1]["desks"]])


async def test_an_admin_closes_another_nodes_desk(pair, connect):
    a, b = pair
    players = [await connect(node) for node in (a, b, a)]
    desk = (await seat(players))["desk"]
    await deal(players)
    b.admin("DELETE", f"/desks/{desk}")
    for player in players:
        await player.message("desk:gone", reason="closed")
    assert await players[1].refusal("desk:join", desk=desk) == "not_found"


@pytest.mark.parametrize("desk", ["*", "a b", ">", "", "桌", "z" * 5000])
async def test_a_desk_id_never_reaches_the_bus_as_syntax(pair, connect, desk):
    assert await (await connect(pair[1])).refusal("desk:watch", desk=desk) == "not_found"


async def test_an_admins_word_reaches_a_player_on_another_node(pair, connect):
    a, b = pair
    host, rude = await connect(a), await connect(b)
    await seat([host, rude])
    a.admin("PUT", f"/players/{rude.id}/mute", {"seconds": 60})
    a.admin("POST", "/announcements", {"text": "Be kind."})
    await rude.message("announcement", text="Be kind.")

    async def muted():
        return (await rude.ask("desk:phrase", phrase="angry")).get("error", {}).get("code") == "muted"

    await until(muted)
    a.admin("PUT", f"/players/{rude.id}/ban", {})
    await host.event("left", seat=1)
    await until(lambda: not rude.connected)
    with pytest.raises(Refused, match="unauthorized"):
        await rude.connect()


async def test_a_face_a_report_and_a_moderators_ban_cross_nodes(pair, connect):
    a, b = pair
    ann, rude, moderator = await connect(a), await connect(b), register(b)
    await seat([ann, rude])
    call(a, "PUT", "/me/face", rude.guest, {"face": 7})
    assert (await ann.event("renamed"))["player"]["face"] == 7
    await rude.ok("desk:chat", text="go away")
    await ann.ok("player:report", player=rude.id, reason="chat")
    a.admin("PUT", f"/players/{moderator['player']['id']}/moderator")
    (report,) = call(b, "GET", "/admin/reports", moderator)["reports"]
    assert [line["text"] for line in report["chat"]] == ["go away"]
    call(a, "PUT", f"/admin/players/{rude.id}/ban", moderator, {})
    await until(lambda: not rude.connected)
    await ann.event("left")
    assert call(b, "GET", "/admin/reports", moderator)["reports"] == []
