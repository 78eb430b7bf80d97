import asyncio
import re
import subprocess
import sys
import threading
from copy import deepcopy
from itertools import count
from pathlib import Path

import pytest

from landlord.client import Client, Refused, SeatLost, Unreachable, legal_answers
from landlord.client.session import Session
from tests.support.fold import comparable
from tests.support.players import until
from tests.support.server import Server

ROOT = Path(__file__).parents[2]
EASY = ["easy", "easy"]


def timid(view):
    return legal_answers(view)[0]


def bold(view):
    answers = legal_answers(view)
    return max(answers, key=len) if view["turn"]["kind"] == "play" else answers[-1]


def movers(server, result, seat=0):
    """Who made this seat's bids and plays."""
    _, record = server.request("GET", f"/api/v1/hands/{result['hand']}")
    return {move["by"] for move in record["bids"] + record["moves"] if move["seat"] == seat}


def examples(page, server):
    code = re.findall(r"^```python\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
    return [block.replace("http://127.0.0.1:8000", server.url) for block in code]


def run_python(code, folder):
    done = subprocess.run([sys.executable, "-c", code], cwd=folder, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return [[int(points) for points in re.findall(r"-?\d+", line)] for line in done.stdout.splitlines()]


def test_the_readmes_bot_plays_a_hand(server, tmp_path):
    (scores,) = run_python(examples("README.md", server)[0], tmp_path)
    assert (len(scores), sum(scores), all(scores)) == (3, 0, True)


def test_the_manuals_bot_plays_three_hands(server, tmp_path):
    bot, _, program, _ = examples("docs/bots.md", server)
    (tmp_path / "timid.py").write_text(bot)
    assert [(len(scores), sum(scores), all(scores)) for scores in run_python(program, tmp_path)] == [(3, 0, True)] * 3


async def test_three_clients_play_a_match_and_each_view_is_the_servers(server, monkeypatch):
    differences, compared = [], count()
    hear = Session._hear

    def comparing(session, name, data):
        view = session.mirror.view
        if name == "desk:state" and view and view["seq"] == data["seq"]:
            next(compared)
            differences.extend([(deepcopy(view), deepcopy(data))] * (comparable(view) != comparable(data)))
        hear(session, name, data)

    async def play_checking(client):
        async def checking(view):
            await client.send("desk:sync")
            return bold(view)

        results = [await client.play(checking) for _ in range(2)]
        await client.send("desk:sync")
        return results

    monkeypatch.setattr(Session, "_hear", comparing)
    async with Client(server.url, name="甲") as host, Client(server.url) as second, Client(server.url) as third:
        view = await host.create()
        for guest in (second, third):
            await guest.join(view["desk"], view["invite"])
        await second.send("desk:ready")
        await host.send("desk:options", options={"bidding": "rob", "doubling": True, "match": {"hands": 2}})
        await second.send("desk:sync")
        results = await asyncio.gather(*map(play_checking, (host, second, third)))
        assert results[0] == results[1] == results[2]
        assert host.view["match"]["sheet"] == [result["scores"] for result in results[0]]
        assert all(len(entropy) == 32 for result in results[0] for entropy in result["fairness"]["entropy"])
        await third.leave()
        await host.send("desk:sync")
        assert (third.view, host.view["seats"][2]) == (None, None)
    assert not differences
    assert next(compared) > 20


@pytest.mark.parametrize("doom", ["unsent", "unanswered"])
async def test_nothing_is_lost_or_done_twice_when_the_line_breaks_on_an_intent(server, relay, doom):
    asked = []

    def unlucky(view):
        asked.append(view["turn"]["id"])
        relay.doom = doom if len(asked) <= 3 else None
        return timid(view)

    async with Client(relay.url) as client:
        relay.doom = doom
        desk = (await client.create(bots=["easy"]))["desk"]
        await client.send("desk:add_bot", level="easy")
        relay.doom = doom
        result = await client.play(unlucky)
        assert (client.view["desk"], movers(server, result)) == (desk, {"player"})
        assert len(asked) == len(set(asked))
        relay.doom = doom
        await client.leave()
        assert server.request("GET", "/api/v1/me", client.token)[1]["desk"] is None
    assert relay.connections >= 5


@pytest.mark.parametrize("doom", ["unsent", "unanswered"])
async def test_a_bot_is_added_once_when_the_line_breaks(relay, doom):
    def levels():
        relay.doom = doom
        yield "easy"

    async with Client(relay.url) as client:
        assert (await client.create(bots=levels()))["seats"].count(None) == 1


async def test_a_chat_line_whose_answer_is_lost_is_not_sent_again(relay):
    async with Client(relay.url) as client:
        await client.create()
        relay.doom = "unanswered"
        with pytest.raises(Unreachable, match="not known whether desk:chat took effect"):
            await client.send("desk:chat", text="hello")
        assert (await client.send("desk:chat", text="again"))["ok"]


async def test_it_polls_where_websockets_are_blocked(server, relay):
    relay.websockets = False
    async with Client(relay.url) as client:
        await client.create(bots=EASY)
        assert movers(server, await client.play(bold)) == {"player"}


async def test_a_missing_event_brings_a_fresh_view(server, monkeypatch):
    hear, lost = Session._hear, []

    def lossy(session, name, data):
        if name == "desk:event" and data["type"] in ("played", "landlord") and (data["turn"] or {}).get("seat"):
            return lost.append(data)
        hear(session, name, data)

    monkeypatch.setattr(Session, "_hear", lossy)
    async with Client(server.url) as client:
        await client.create(bots=EASY)
        assert movers(server, await client.play(bold)) == {"player"}
    assert lost


async def test_a_move_that_the_stand_in_beat_is_dropped(server):
    async with Client(server.url) as client:
        late = []

        async def slow(view):
            if view["turn"]["kind"] == "play" and not late:
                late.append(view["turn"]["id"])
                await client.send("desk:autoplay", on=True)
                await until(lambda: not client.view["turn"] or client.view["turn"]["id"] > late[0] + 3)
            return timid(view)

        await client.create(bots=EASY)
        result = await client.play(slow)
    assert sum(result["scores"]) == 0
    assert "stand_in" in movers(server, result)


async def test_it_outlives_a_killed_server_and_its_rate_limits_but_not_its_own_patience(tmp_path):
    with Server(tmp_path, rate_limits="true") as server:
        restarted = threading.Event()

        def crashing(view):
            if view["turn"]["kind"] == "play" and not restarted.is_set():
                restarted.set()
                server.kill()
                server.start()
            return timid(view)

        async with Client(server.url) as client:
            await client.create(bots=EASY)
            while not restarted.is_set():
                assert movers(server, await client.play(crashing)) == {"player"}
            assert all([(await client.send("desk:sync"))["ok"] for _ in range(60)])

        async with Client(server.url, token=client.token, patience=0.5) as returned:
            assert returned.view["desk"] == client.view["desk"]
            server.kill()
            with pytest.raises(Unreachable):
                await returned.play(timid)
        with pytest.raises(Unreachable, match=f"cannot reach {server.url}"):
            await Client(server.url).__aenter__()
        with pytest.raises(Unreachable, match=f"cannot reach {server.url}"):
            await Client(server.url, token=client.token).__aenter__()


async def test_losing_the_seat_ends_play_with_the_reason(server):
    async with Client(server.url) as host, Client(server.url) as guest:
        with pytest.raises(SeatLost, match="not_seated"):
            await guest.play(timid)
        view = await host.create()
        await guest.join(view["desk"], view["invite"])
        playing = asyncio.create_task(guest.play(timid))
        await until(lambda: host.view["seats"][1] and host.view["seats"][1]["ready"])
        await host.send("desk:remove", seat=1)
        with pytest.raises(SeatLost) as lost:
            await playing
        assert lost.value.reason == "removed"


async def test_refusals_and_a_bots_own_mistakes_come_through(server):
    for settings, code in [({"token": "wrong"}, "unauthorized"), ({"name": " "}, "bad_request")]:
        with pytest.raises(Refused) as refused:
            await Client(server.url, **settings).__aenter__()
        assert refused.value.code == code
    with pytest.raises(Unreachable, match="async with"):
        await Client(server.url).quick()
    async with Client(server.url) as client:
        with pytest.raises(Refused, match="not_found"):
            await client.join("nowhere")
        await client.create(bots=EASY)
        with pytest.raises(ValueError, match="not None"):
            await client.play(lambda view: None)
        with pytest.raises(ZeroDivisionError):
            await client.play(lambda view: 1 / 0)
        assert movers(server, await client.play(bold)) == {"player"}


@pytest.mark.parametrize("url", ["", "127.0.0.1:8000", "ftp://127.0.0.1", "http://", "http://127.0.0.1:x", "http://["])
def test_an_address_must_be_one(url):
    with pytest.raises(ValueError, match="is not a server's address"):
        Client(url)
