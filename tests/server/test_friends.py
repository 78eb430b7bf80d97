"""Private desks, the host, watchers and challenges."""

from tests.support.players import deal, play_out, seat, step, until
from tests.support.server import Server


async def test_a_wrong_invite_looks_like_no_desk(server, connect):
    host, stranger = await connect(server), await connect(server)
    address = await seat([host], private=True)
    for intent in ("desk:join", "desk:watch"):
        nowhere = await stranger.ask(intent, desk="nowhere")
        assert await stranger.ask(intent, desk=address["desk"], invite="wrong") == nowhere
        assert await stranger.ask(intent, desk=address["desk"]) == nowhere
    await stranger.ok("lobby:watch")
    assert address["desk"] not in repr(await stranger.message("lobby:state"))
    assert address["invite"] not in server.output


async def test_a_code_leads_to_the_desk_and_guesses_are_throttled(tmp_path, connect):
    with Server(tmp_path, rate_limits=None, guesses_per_minute=2, challenge_seconds=0) as server:
        host, friend = await connect(server), await connect(server)
        address, code = await seat([host], private=True), host.state["code"]
        for _ in range(3):  # a right code is no guess
            assert await friend.ok("desk:code", code=code) == {"ok": True, **address}
        wrong = f"{(int(code) + 1) % 10**8:08}"
        codes = [await friend.refusal("desk:code", code=tried) for tried in (wrong, wrong, code)]
        assert codes == ["not_found", "not_found", "rate_limited"]

        challenge = (await host.ok("challenge:send", player=friend.id))["challenge"]
        ack = await friend.ask("challenge:answer", challenge=challenge, accept=True)
        assert ack["error"]["message"] == "the challenge has expired"


async def test_a_watcher_is_counted_sees_no_secret_and_takes_a_freed_seat(server, connect):
    players = [await connect(server) for _ in range(3)]
    address, fourth = await seat(players, private=True), await connect(server)
    await deal(players)
    await step(players)
    assert await fourth.refusal("desk:join", **address) == "desk_full"
    await fourth.ok("desk:watch", **address)
    assert [fourth.state[key] for key in ("you", "invite", "code")] == [None] * 3
    assert fourth.state["hand"]["cards"] == []
    await players[0].message("desk:watchers", count=1)
    await play_out(players)
    await players[1].ok("desk:leave")
    await fourth.ok("desk:join", **address)
    assert (fourth.state["you"], fourth.received("desk:gone")) == (1, [])
    await players[0].message("desk:watchers", count=0)


async def test_the_host_keeps_a_player_out(server, connect):
    host, rude = await connect(server), await connect(server)
    address = await seat([host, rude], private=True)
    assert await rude.refusal("desk:remove", seat=0) == "forbidden"
    await host.ok("desk:remove", seat=1)
    await rude.message("desk:gone", reason="removed")
    await rude.ok("desk:join", **address)
    await host.ok("desk:remove", seat=1, ban=True)
    assert [await rude.refusal(intent, **address) for intent in ("desk:join", "desk:watch")] == ["forbidden"] * 2
    assert await host.refusal("challenge:send", player=rude.id) == "forbidden"


async def test_house_rules_change_between_matches_only(server, connect):
    host, friend = await connect(server), await connect(server)
    await seat([host, friend], bots=1)
    await friend.ok("desk:ready")
    rules = {"bidding": "rob", "doubling": True, "hints": False, "clock": 120, "match": {"hands": 2}}
    assert await friend.refusal("desk:options", options=rules) == "forbidden"
    await host.ok("desk:options", options=rules)
    state = await friend.sync()
    assert rules.items() <= state["options"].items()
    assert not state["seats"][1]["ready"]

    await deal([host, friend])
    assert host.state["turn"]["ms_total"] == 120_000
    assert await host.refusal("hand:hint", turn=host.state["turn"]["id"]) == "forbidden"
    first = await play_out([host, friend])
    assert await host.refusal("desk:options", options={}) == "wrong_phase"
    await deal([host, friend])
    second = await play_out([host, friend])
    assert host.state["match"]["sheet"] == [first["scores"], second["scores"]]
    assert host.state["match"]["winners"]
    await host.ok("desk:options", options={})


async def test_a_match_survives_a_restart(tmp_path, connect):
    with Server(tmp_path) as server:
        player = await connect(server)
        await seat([player], bots=2, private=True, options={"match": {"hands": 2}})
        await deal([player])
        first = await play_out([player])
        server.kill()
        server.start()
        await player.connect()
        await deal([player])
        second = await play_out([player])
        assert player.state["match"]["sheet"] == [first["scores"], second["scores"]]


async def test_recent_opponents_come_first_and_accepting_seats_them(server, connect):
    host, opponent = await connect(server), await connect(server)
    await seat([host, opponent], bots=1, private=True)
    await deal([host, opponent])
    await play_out([host, opponent])
    await opponent.ok("desk:leave")
    stranger = await connect(server)
    people = [(each["player"]["id"], each["recent"]) for each in (await host.ok("lobby:people"))["people"]]
    assert people[:2] == [(opponent.id, True), (stranger.id, False)]

    challenge = (await host.ok("challenge:send", player=opponent.id))["challenge"]
    assert (await opponent.message("challenge:offer"))["from"]["id"] == host.id
    assert await stranger.refusal("challenge:answer", challenge=challenge, accept=True) == "not_found"
    await opponent.ok("challenge:answer", challenge=challenge, accept=True)
    await host.message("challenge:ended", outcome="accepted")
    assert opponent.state["desk"] == host.state["desk"]


async def test_a_challenge_cannot_pester(server, connect):
    target, pests = await connect(server), [await connect(server) for _ in range(4)]
    for pest in pests:
        await pest.ok("desk:create")
    challenge = (await pests[0].ok("challenge:send", player=target.id))["challenge"]
    assert await pests[0].refusal("challenge:send", player=target.id) == "rate_limited"
    await target.ok("challenge:answer", challenge=challenge, accept=False)
    assert (await pests[0].ask("challenge:send", player=target.id))["error"]["retry_ms"] > 9 * 60_000

    acks = [await pest.ask("challenge:send", player=target.id) for pest in pests[1:]]
    assert [ack["ok"] for ack in acks] == [True, True, False]
    await until(lambda: len(target.received("challenge:offer")) == 3)


async def test_keep_out_ends_the_old_link_and_code_until_the_host_lets_that_player_in(server, connect):
    host, guest, disguised = [await connect(server) for _ in range(3)]
    old = await host.ok("desk:create", private=True)
    address, code = {"desk": old["desk"], "invite": old["invite"]}, host.state["code"]
    await guest.ok("desk:join", **address)
    await host.ok("desk:remove", seat=1, ban=True)
    assert await disguised.refusal("desk:join", **address) == "not_found"
    assert await disguised.refusal("desk:code", code=code) == "not_found"
    assert (await disguised.ok("desk:code", code=host.state["code"]))["invite"] == host.state["invite"] != old["invite"]
    await host.ok("desk:let_in", player=host.state["kept_out"][0]["id"])
    await guest.ok("desk:join", **address)
    assert guest.state["kept_out"] == []


async def test_a_challenge_stands_only_while_its_sender_waits_beside_a_free_seat(server, connect):
    host, friend, stranger = [await connect(server) for _ in range(3)]
    await seat([host], bots=1, private=True)
    challenge = (await host.ok("challenge:send", player=friend.id))["challenge"]

    async def offered():
        return [(each["challenge"], each["from"]["id"]) for each in (await friend.ok("challenge:list"))["offers"]]

    assert await offered() == [(challenge, host.id)]
    assert [each["to"]["id"] for each in (await host.ok("challenge:list"))["sent"]] == [friend.id]
    assert await stranger.ok("challenge:list") == {"ok": True, "offers": [], "sent": []}
    await host.ok("desk:add_bot")
    assert await offered() == []
    await host.ok("desk:remove", seat=2)
    assert await offered() == [(challenge, host.id)]
    await host.ok("desk:leave")
    assert await offered() == []
