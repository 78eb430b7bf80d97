import json

import pytest

from landlord.ai import choose
from landlord.desk.state import Player
from landlord.service.bots.practice import Practice
from tests.support.accounts import call, finished_hand, store_hands
from tests.support.fold import fold
from tests.support.players import deal, seat, until
from tests.support.records import played_record

PERSON = Player("p", "Zoë")
EVERY_MODE = {"wild": True, "no_shuffle": True, "open_hands": True, "super_double": True, "cap": 100}


class EasyBots:
    def __init__(self):
        self.views = []

    async def move(self, view, level):
        self.views.append(view)
        return choose(view, "easy")


def as_answers(record):
    bids = [{"value": bid["value"]} for bid in record["bids"]]
    doubles = [{"factor": 1 + each["double"]} for each in record["doubles"]]
    return bids + doubles + [{"cards": move["cards"], "combo": None} for move in record["moves"]]


def after(reply):
    for event in reply["events"]:
        fold(reply["state"], event)
    return reply["state"]


@pytest.mark.parametrize("options", [{}, {"bidding": "rob", "doubling": True}])
async def test_the_real_moves_give_the_real_result_from_any_step(options):
    record = played_record(3, **options)
    answers = as_answers(record)
    for step in range(len(answers)):
        reply = await Practice(record, PERSON, step % 3, step, answers[step:]).play_on(None, EasyBots(), 0)
        assert reply["result"] == {key: record["result"][key] for key in ("landlord", "scores", "remaining")}


async def test_each_bot_sees_only_its_own_cards_and_so_does_the_person():
    record, bots = played_record(4), EasyBots()
    you = (record["result"]["landlord"] + 2) % 3
    reply = await Practice(record, PERSON, you, len(record["bids"]), []).play_on(None, bots, 0)
    assert [view["you"] for view in bots.views] == [(you + 1) % 3, (you + 2) % 3]
    played = {card for answer in reply["answers"] for card in answer["cards"]}
    for viewer, shown in [(you, reply), *((view["you"], view) for view in bots.views)]:
        others = {card for at in range(3) if at != viewer for card in record["hands"][at]}
        assert not [card for card in others - played if f'"{card}"' in json.dumps(shown)]


async def test_a_deal_that_nobody_bids_on_ends_with_no_score():
    reply = await Practice(played_record(1), PERSON, 0, 0, [{"value": 0}] * 3).play_on(None, EasyBots(), 0)
    assert (reply["result"]["landlord"], reply["result"]["scores"]) == (None, [0, 0, 0])


async def test_a_hand_of_every_mode_is_played_again_across_a_restart_and_leaves_no_trace(server, connect):
    player = await connect(server)
    await seat([player], bots=2, private=True, options=EVERY_MODE)
    await deal([player])
    path = f"/hands/{player.state['hand']['id']}/practice"
    assert call(server, "POST", path, player.guest, {"seat": 1}) == (404, "not_found")  # It is still running.
    await player.ok("desk:autoplay", on=True)
    await until(lambda: player.state["result"])
    real, history = player.state["result"], call(server, "GET", "/me/hands", player.guest)
    await player.drop()

    point, answer, kinds = {"seat": 0, "line": []}, None, []
    while not (reply := call(server, "POST", path, player.guest, point | {"answer": answer}))["result"]:
        point["line"] += reply["answers"]
        view = after(reply)
        kinds.append(kind := view["turn"]["kind"])
        if len(kinds) == 3:
            server.kill()
            server.start()
        if kind != "play":
            answer = {"value" if kind == "bid" else "factor": max(view["turn"]["options"])}
        elif not view["hand"]["moves"] and not view["seats"][0]["cards"]:
            answer = {"show": True}
        elif kinds.count("play") > 2:
            answer = choose(view, "easy") or {"cards": []}
        else:
            hints = call(server, "POST", f"{path}/hints", player.guest, point)
            answer = {"cards": hints["plays"][0], "combo": hints["combos"][0]}
    assert {"double", "play"} <= set(kinds)
    assert after(reply)["hand"]["wild"] == real["wild"]
    assert sum(reply["result"]["scores"]) == 0
    assert 0 < max(map(abs, reply["result"]["scores"])) <= 200
    assert call(server, "GET", "/me/hands", player.guest) == history


@pytest.mark.parametrize(("you", "beyond", "opened"), [(0, 0, False), (0, 1, True), (1, 0, True)])
async def test_a_landlord_who_opened_the_hand_chooses_again_only_at_the_first_lead(you, beyond, opened):
    record = played_record(2, open_hands=True)
    landlord = record["result"]["landlord"]
    record["result"]["open"] = [2 if at == landlord else 1 for at in range(3)]
    practice = Practice(record, PERSON, (landlord + you) % 3, len(record["bids"]) + beyond, [])
    assert bool((await practice.play_on(None, EasyBots(), 0))["state"]["seats"][landlord]["cards"]) == opened


def test_a_bad_request_is_told_its_cause(server):
    guest = server.guest()
    [record] = store_hands(server, [finished_hand(1, [guest["player"]])])
    landlord, lead = record["result"]["landlord"], len(record["bids"])
    for body, cause in [
        ({"step": 199}, "this hand is over after"),
        ({"answer": {"cards": []}}, "cannot pass"),
        ({"answer": {"cards": record["hands"][landlord - 1][:1]}}, "does not hold"),
        ({"answer": {"value": 1, "factor": 2}}, "give one of"),
        ({"answer": {"show": True}}, "open hands are off"),
        ({"seat": (landlord + 1) % 3, "answer": {"cards": []}}, "not on turn"),
        ({"line": [*as_answers(record)[lead:], {"cards": []}]}, "after the hand is over"),
    ]:
        path = f"/api/v1/hands/{record['id']}/practice"
        status, reply = server.request("POST", path, guest["token"], {"seat": landlord, "step": lead} | body)
        assert (status, cause in reply["error"]["message"]) == (400, True), reply
