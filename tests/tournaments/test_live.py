"""Live evenings, on a real server."""

from tests.support.players import deal, seat, until
from tests.support.server import Server
from tests.support.tournaments import Event, desks_of, finish, rule_of


async def dealt(players, number):
    await until(lambda: all(each.received("desk:event", type="dealt", board=label(each, number)) for each in players))


def label(player, number):
    return {**player.state["board"], "number": number} if player.state and player.state["board"] else {}


async def test_an_evening_with_a_latecomer_a_pause_and_a_withdrawal(server, connect):
    event = Event(server, format="live", boards=1, rounds=2)
    assert event.rule("POST", "/start") == "no_entrants"
    *players, late = [await connect(server) for _ in range(5)]
    event.enter(*players)
    assert rule_of(await players[0].ask("tournament:play", tournament=event.id)) == "not_started"
    await players[0].ok("desk:create")
    for _ in range(2):
        event.call("POST", "/start")
    await dealt(players, 1)
    full, (alone,) = desks_of(players)
    twin = next(each for each in full if each.state["you"] == alone.state["you"])
    assert (await twin.event("dealt"))["cards"] == (await alone.event("dealt"))["cards"]
    assert sum(seat["player"]["bot"] for seat in alone.state["seats"]) == 2
    event.enter(late)
    assert rule_of(await late.ask("tournament:play", tournament=event.id)) == "no_desk"
    event.call("POST", "/pause")

    (result,) = await finish([alone], 1)
    waiting = await event.reaches(desks_playing=1)
    assert {each["id"] for each in waiting["still_playing"]} == {each.id for each in full}
    assert not any(board for row in event.view(twin)["standings"] for board in row["boards"])
    assert server.request("GET", f"/api/v1/hands/{result['hand']}", twin.token)[0] == 404
    assert event.view(alone)["you"]["standing"]["boards"][0]["hand"] == result["hand"]
    assert event.view(alone)["deals"][0]["seed"] is result["fairness"]["seed"] is None
    await alone.ok("desk:chat", text="bid three")
    await alone.ok("desk:leave")
    assert await alone.refusal("desk:watch", desk=twin.state["desk"]) == "not_found"
    await finish(full, 1)
    assert not twin.received("desk:chat")

    held = await event.reaches(stage="between", stage_ms_left=None, round=1)
    assert [deal["closed"] for deal in held["deals"]] == [True, False]
    assert server.request("GET", f"/api/v1/hands/{result['hand']}")[0] == 200
    await until(lambda: not any(each.state for each in players))
    for player in (twin, alone):
        event.call("DELETE", "/entries", player.token)
    assert event.enter(alone) == ["in"]
    event.call("POST", "/resume")
    second = [each for each in [*players, late] if each is not twin]
    await finish(second, 2)
    final = await event.reaches(status="ended")
    played = {row["player"]["id"]: [bool(board) for board in row["boards"]] for row in final["standings"]}
    assert played == {each.id: [each is not late, each is not twin] for each in [*players, late]}


async def test_a_seat_is_held_for_someone_in_mid_hand_and_taken_from_someone_removed(server, connect):
    event = Event(server, format="live", boards=2)
    ann, busy, rude = players = [await connect(server) for _ in range(3)]
    await seat([busy], bots=2)
    await deal([busy])
    event.enter(*players)
    event.call("POST", "/start")
    await busy.message("tournament:waiting", tournament=event.id)
    await dealt([ann, rude], 1)
    assert await busy.refusal("tournament:play", tournament=event.id) == "already_seated"
    await busy.ok("desk:leave")
    desk = (await busy.ok("tournament:play", tournament=event.id))["desk"]
    assert desk == ann.state["desk"]

    event.call("DELETE", f"/entries/{rude.id}")
    await rude.message("desk:gone", desk=desk)
    assert rule_of(await rude.ask("tournament:play", tournament=event.id)) == "removed"
    assert await rude.refusal("desk:join", desk=desk) == "forbidden"
    await finish([ann, busy], 1)
    await dealt([ann, busy], 2)
    event.call("POST", "/end")
    await ann.event("voided")
    view = event.view()
    assert {row["player"]["id"]: row["played"] for row in view["standings"]} == {ann.id: 1, busy.id: 1}
    assert [each["id"] for each in view["removed"]] == [rude.id]


async def test_an_evening_goes_on_when_its_director_and_one_of_two_entrants_delete_their_data(server, connect):
    event, waiting = Event(server, format="live", rounds=3), Event(server, format="live")
    ann, bob = players = [await connect(server) for _ in range(2)]
    event.enter(ann, bob)
    waiting.enter(ann)
    event.call("POST", "/start")
    await dealt(players, 1)
    event.call("POST", "/pause")
    for token in (event.director, waiting.director, bob.token):
        assert server.request("POST", "/api/v1/me/deletion", token, {})[0] == 204
    event.director = waiting.director = ann.token
    await waiting.reaches(status="ended")  # Nobody could have started it.
    await finish([ann], 1)
    await dealt([ann], 2)
    event.call("DELETE", "/entries", ann.token)
    final = await event.reaches(status="ended", round=2)  # Nobody could have ended a pause.
    assert [(row["player"]["id"], row["played"]) for row in final["standings"]] == [(ann.id, 2)]


async def test_a_desk_that_an_admin_closes_is_not_waited_for(server, connect):
    event, ann = Event(server, format="live"), await connect(server)
    event.enter(ann)
    event.call("POST", "/start")
    await dealt([ann], 1)
    server.admin("DELETE", f"/desks/{ann.state['desk']}")
    assert (await event.reaches(status="ended"))["standings"][0]["boards"] == [None]


async def test_the_table_passes_for_an_absent_entrant_when_the_clock_runs_out(tmp_path):
    with Server(tmp_path, break_seconds=0, bid_seconds=0.02, turn_seconds=0.02, daily_boards=0) as server:
        assert server.request("GET", "/api/v1/tournaments/daily")[0] == 404
        event, away = Event(server, format="live"), server.guest()
        event.call("POST", "/entries", away["token"], {"invite": event.invite})
        event.call("POST", "/start")
        (board,) = (await event.reaches(status="ended"))["standings"][0]["boards"]
        record = server.request("GET", f"/api/v1/hands/{board['hand']}")[1]
    own = [each for each in record["bids"] + record["moves"] if each["seat"] == board["seat"]]
    assert own and all(each["by"] == "stand_in" and not each.get("value") and not each.get("cards") for each in own)
