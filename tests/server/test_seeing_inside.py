"""Metrics, the load history and the logs."""

import json

from prometheus_client.parser import text_string_to_metric_families

from landlord.rules.cards import DECK
from landlord.service.operations.monitor import Totals, load_between, sample_of
from tests.support.players import deal, play_out, seat, until
from tests.support.server import Server
from tests.support.services import new_database


def scrape(server):
    status, text = server.request("GET", "/metrics", server.admin_token)
    assert status == 200
    samples = (sample for family in text_string_to_metric_families(text) for sample in family.samples)
    return {":".join([each.name.removeprefix("landlord_"), *each.labels.values()]): each.value for each in samples}


async def test_metrics_and_samples_count_what_happens(server, connect):
    players = [await connect(server) for _ in range(3)]
    await connect(server, guest=players[0].guest)
    await seat([await connect(server)])
    await seat(players)
    await deal(players)
    idle = next(player for player in players if not player.has_turn)
    await idle.ok("desk:autoplay", on=True)
    for number in range(3):
        await idle.refusal(f"made:up:{number}")
    found = scrape(server)
    expected = {"connections": 5, "players": 4, "desks:wait": 1, "desks:bid": 1, "desks:play": 0, "stand_ins": 1}
    assert found.items() >= {**expected, "refusals_total:bad_request": 3, "failovers_total": 0}.items()
    assert not [name for name in found if "made" in name]

    result = await play_out(players)
    record = server.request("GET", f"/api/v1/hands/{result['hand']}")[1]
    movers = [move["by"] for move in record["bids"] + record["moves"]]
    samples = await until(lambda: server.admin("GET", "/load")["samples"])
    found = scrape(server)
    assert (found["hands_total"], found["stand_ins"]) == (1, 0)
    assert found["move_seconds_count"] == movers.count("player")
    assert found.get("ai_moves_total:stand_in", 0) == movers.count("stand_in")
    assert found["commit_seconds_count"] >= len(movers)
    assert found["loop_lag_seconds_count"] >= 20
    assert samples[0]["cpu"] > 0
    summary = server.admin("GET", "/load")
    assert (summary["connections"], summary["desks"]) == (5, {"wait": 2, "bid": 0, "play": 0})


def test_a_sample_adds_up_the_nodes_and_shows_the_slowest():
    before = Totals(100, 7, 10, 50, 1, 60, 1, 3, 1)
    busy = load_between(before, Totals(105, 9, 30, 130, 1.4, 80, 1.05, 4, 1.5), lag=0.012, bot_queue=7)
    bots = {"bot_cpu": 0.2, "bot_queue": 7, "bot_late_ms": 25}
    assert busy == {"moves_per_second": 20, "move_ms": 5, "commit_ms": 2.5, "lag_ms": 12, "cpu": 0.4, **bots}
    quiet = load_between(before, before._replace(seconds=105, cpu_seconds=7.5), lag=0.03, bot_queue=2)
    nodes = [{"connections": 9, "desks": 3, "load": busy}, {"connections": 1, "desks": 1, "load": quiet}]
    totals = {"at": "1970-01-01T00:00:00.000Z", "connections": 10, "desks": 4, "cpu": 0.5, "lag_ms": 30}
    totals["bot_queue"] = 9
    assert sample_of(nodes, 0) == busy | totals


async def test_logs_carry_ids_and_no_secret(tmp_path, connect, postgres):
    db = new_database(postgres)
    with Server(tmp_path, db=db, log_format="json", log_level="debug", site_password="open-sesame") as server:
        newcomer = {"name": "Secretive", "password": "open-sesame"}
        guests = [server.request("POST", "/api/v1/guests", body=newcomer)[1] for _ in range(3)]
        login = {"username": "someone", "password": "correct horse"}
        assert server.request("POST", "/api/v1/me/account", guests[0]["token"], login)[0] == 201
        players = [await connect(server, guest=guest) for guest in guests]
        address = await seat(players, private=True)
        await players[0].ok("desk:chat", text="between us")
        await deal(players)
        result = await play_out(players)
        await deal(players)
        voided, code = players[0].state["hand"]["id"], players[0].state["code"]
        server.admin("DELETE", f"/desks/{address['desk']}")
        postgres.stop()
        assert await players[0].refusal("desk:create") == "unavailable"
        server.stop()

    lines = [json.loads(line) for line in server.output.splitlines() if " is at http" not in line]
    ids = {(line["event"], line.get("desk"), line.get("hand")) for line in lines}
    assert ids >= {("hand finished", address["desk"], result["hand"]), ("admin action", address["desk"], voided)}
    assert "error" in {line["level"] for line in lines}
    secrets = [server.admin_token, "open-sesame", "correct horse", "between us", address["invite"], code]
    secrets += [db.split(":")[2].split("@")[0], *(guest["token"] for guest in guests)]
    secrets += [quoted for card in DECK for quoted in (f'"{card}"', f"'{card}'")]
    assert not [secret for secret in secrets if secret in server.output]
