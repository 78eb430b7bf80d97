"""Every release must open what the first one wrote."""

import json
import shutil
from pathlib import Path

from landlord.records.verify import read_record
from tests.support.fold import comparable, known_part
from tests.support.players import play_out, until
from tests.support.server import DEFAULTS, Server

FIXTURES = Path(__file__).parent.parent / "fixtures/format1"


async def test_its_database_record_and_config_file_open_and_the_hand_plays_on(tmp_path, connect):
    expected = json.loads((FIXTURES / "expected.json").read_bytes())
    record = json.loads((FIXTURES / "record.json").read_bytes())
    assert read_record((FIXTURES / "record.json").read_bytes())["id"] == record["id"]
    shutil.copy(FIXTURES / "landlord.db", tmp_path / "test.db")
    with Server(tmp_path, **dict.fromkeys(DEFAULTS), config=FIXTURES / "landlord.toml") as server:
        assert server.request("GET", "/api/v1/site")[1]["url"] == "https://example.com/cards/"
        assert known_part(server.request("GET", f"/api/v1/hands/{record['id']}")[1], record) == record
        status, session = server.request("POST", "/api/v1/sessions", body=expected["account"])
        assert (status, session["player"]) == (201, expected["guests"][0]["player"])

        players = [await connect(server, guest=guest) for guest in expected["guests"]]
        await until(lambda: len({player.state["seq"] for player in players}) == 1)
        for player, state in zip(players, expected["states"], strict=True):
            old = comparable({**state, "seq": player.state["seq"], "turn": {**state["turn"], "ms_total": 450_500}})
            assert known_part(comparable(player.state), old) == old
        assert (await play_out(players))["fairness"]["entropy"] == ["c0ffee", "", ""]
        assert players[0].state["match"]["played"] == 2
        assert server.request("GET", f"/api/v1/players/{players[0].id}")[0] == 200
