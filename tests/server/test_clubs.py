import asyncio
from collections import Counter

import pytest

from tests.support.clubs import Club
from tests.support.players import deal, play_out, until
from tests.support.tournaments import Event


@pytest.fixture
def people(server, connect):
    async def some(count):
        return [await connect(server, f"Player {number}") for number in range(count)]

    return some


async def play_a_hand(members):
    """Returns the result, and the ids of its players by seat."""
    seated = [member for member in members if member.state and member.state["you"] is not None]
    await deal(seated)
    result = await play_out(seated)
    for member in members:
        await member.ask("desk:sync")
    return result, [player["id"] for player in seated[0].state["played_by"]]


async def test_all_who_tap_at_once_meet_at_one_desk_and_may_open_another(people):
    club = Club(members := await people(6))
    desks = await asyncio.gather(*(club.play(member) for member in [*members, members[0]]))
    assert len(set(desks)) == 1
    page = club.call(members[1], "GET")
    assert [(len(desk["queue"]), None in desk["seats"]) for desk in page["desks"]] == [(3, False)]
    assert all(member["here"] for member in page["members"])

    queued = [member for member in members if member.state["you"] is None]
    others = await asyncio.gather(*(club.play(member, queue=False) for member in queued))
    assert len(set(others)) == 1 and others[0] != desks[0]
    assert [(desk["number"], desk["queue"]) for desk in club.call(members[1], "GET")["desks"]] == [(1, []), (2, [])]


async def test_the_tables_and_records_add_up_to_the_hands(people):
    club = Club(members := await people(4))
    for member in members:
        await club.play(member)
    played = [await play_a_hand(members) for _ in range(3)]
    totals, me = Counter(), members[3].id
    for result, ids in played:
        totals.update(dict(zip(ids, result["scores"], strict=True)))
    assert len(totals) == 4
    assert club.scores("tonight") == club.scores("all_time") == dict(totals)
    table = club.call(members[2], "GET", "scores")["all_time"]
    assert [row["score"] for row in table] == sorted(totals.values(), reverse=True)
    assert {row["player"]["id"]: row["hands"] for row in table}[members[2].id] == 3

    records = club.call(members[0], "GET", f"head-to-head/{me}")["records"]
    as_landlord = sum(ids[result["landlord"]] == me for result, ids in played)
    assert sum(record["points"] for record in records) == totals[me]
    assert sum(record["against"] for record in records) == 2 + as_landlord
    assert sum(record["together"] for record in records) == 2 - as_landlord

    first = club.call(members[0], "GET", "hands?limit=2")
    hands = first["hands"] + club.call(members[0], "GET", f"hands?cursor={first['next']}")["hands"]
    assert [(hand["id"], hand["scores"]) for hand in hands] == [(r["hand"], r["scores"]) for r, _ in played[::-1]]
    assert hands[-1]["players"][0]["name"] == "Player 0"

    [mine] = members[3].server.request("GET", "/api/v1/me/export", members[3].token)[1]["clubs"]
    assert (mine["name"], mine["role"], mine["head_to_head"]) == ("周五局", "member", records)
    assert [evening["score"] for evening in mine["evenings"]] == [totals[me]]


async def test_outsiders_and_removed_members_see_nothing(people, server):
    *members, outsider = await people(6)
    club = Club(members)
    owner, seated, _, queued, watcher = members
    for member in members[:4]:
        desk = await club.play(member)
    await watcher.ok("desk:watch", desk=desk)
    await deal(members[:3])
    assert (owner.state["invite"], owner.state["code"], owner.state["club"]) == (None, None, club.id)
    await outsider.ok("lobby:watch")
    assert desk not in str(await outsider.message("lobby:state"))

    for member in (queued, watcher, seated):
        club.call(owner, "DELETE", f"members/{member.id}")
        await member.message("desk:gone", desk=desk)
    for player in (outsider, seated, queued, watcher):
        for path in ("", "scores", "hands", f"head-to-head/{owner.id}"):
            club.call(player, "GET", path, status=404)
        for intent in ("desk:join", "desk:watch", "desk:queue"):
            assert await player.refusal(intent, desk=desk) == "not_found"
        assert await player.refusal("club:play", club=club.id) == "not_found"
        assert server.request("GET", "/api/v1/me/clubs", player.token)[1] == {"clubs": []}
    club.call(outsider, "POST", "preview", {"invite": "wrong"}, status=404)
    club.call(seated, "DELETE", f"members/{seated.id}")
    club.call(seated, "POST", "preview", {"invite": club.invite}, status=404)
    club.join(seated, status=404)

    # The link that a removed member still has now only lets a new guest ask.
    assert club.join(outsider)["role"] == "pending"
    club.call(outsider, "GET", status=404)
    assert set(club.roles(members[2])) == {owner.id, members[2].id}
    for player in (outsider, seated):
        club.call(owner, "PUT", f"members/{player.id}", {"role": "member"})
    assert await club.play(seated) == desk and seated.state["hand"]["cards"]
    assert await club.play(outsider) == desk


async def test_a_removed_member_is_out_of_the_clubs_tournament(people, server):
    owner, member, removed = members = await people(3)
    club = Club(members)
    event = Event(server, owner.token, club=club.id, format="live", rounds=2)
    event.enter(member, removed)
    event.call("POST", "/start")
    await until(lambda: removed.state)
    desk = removed.state["desk"]
    club.call(owner, "DELETE", f"members/{removed.id}")
    await removed.message("desk:gone", desk=desk)
    assert await removed.refusal("desk:join", desk=desk) == "forbidden"
    event.call("POST", "/messages", body={"text": "among ourselves"})
    await member.message("tournament:message")
    await removed.ok("ping")
    assert not removed.received("tournament:message")


async def test_a_desk_keeps_to_its_club(people):
    owner, member, outsider = await people(3)
    club = Club([owner, member])
    await club.play(member)
    await club.play(owner)
    assert await member.refusal("desk:options", options={}) == "forbidden"
    assert await member.refusal("desk:remove", seat=1, ban=True) == "forbidden"
    assert await member.refusal("challenge:send", player=outsider.id) == "forbidden"
    club.call(owner, "PATCH", body={"options": {"wild": True}})
    await until(lambda: member.state["options"]["wild"])
    await member.ok("desk:add_bot", level="easy")
    await deal([owner, member])
    club.call(owner, "DELETE")
    await member.message("desk:gone", reason="closed")
    club.call(member, "GET", status=404)


async def test_only_the_owner_manages_and_can_hand_over(people):
    owner, member, newcomer = await people(3)
    club = Club([owner, member])
    assert Club([owner]).id == club.id, "a request that is sent twice makes one club"
    for request in [
        ("PATCH", "", {"name": "Mine"}),
        ("DELETE", "", None),
        ("POST", "invite", None),
        ("PUT", f"members/{member.id}", {"role": "owner"}),
        ("DELETE", f"members/{owner.id}", None),
    ]:
        club.call(member, *request, status=403)
    club.call(owner, "DELETE", f"members/{owner.id}", status=403)
    for name in ("", " ", "x" * 21, "a\u202eb", "管理员"):
        club.call(owner, "PATCH", body={"name": name}, status=400)
    assert club.call(owner, "PATCH", body={"name": " <b>家</b> "})["name"] == "<b>家</b>"

    invite = club.call(owner, "POST", "invite")["invite"]
    club.join(newcomer, status=404)
    assert club.join(member)["role"] == "member"
    club.invite = invite
    club.join(newcomer)

    for _ in range(2):
        club.call(owner, "PUT", f"members/{newcomer.id}", {"role": "owner"})
    club.call(owner, "DELETE", f"members/{owner.id}")
    assert club.roles(member) == {member.id: "member", newcomer.id: "owner"}


async def test_deleting_an_owners_data_passes_the_club_on(people, server):
    club = Club(members := await people(3))
    for member in members:
        await club.play(member)
    await play_a_hand(members)
    await deal(members)
    assert server.request("POST", "/api/v1/me/deletion", members[0].token, {})[0] == 204
    await play_out(members[1:])
    heir, last = members[1:]
    assert club.roles(heir) == {heir.id: "owner", last.id: "member"}
    assert [row["hands"] for row in club.call(heir, "GET", "scores")["all_time"]] == [2, 2]
    assert "Player 0" not in str([club.call(heir, "GET", path) for path in ("", "hands", f"head-to-head/{heir.id}")])
