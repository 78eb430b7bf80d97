import json
from pathlib import Path

import pytest

from landlord.protocol.options import with_defaults
from landlord.protocol.presets import PRESETS
from landlord.settings import SettingsError, load_settings
from tests.support.server import Server


@pytest.mark.parametrize(
    "written", ['"wild,no_shuffle"', '" No Shuffle ， WILD, "', '["wild", "no-shuffle"]', '"classic, wild, noshuffle"']
)
def test_rules_are_read_as_people_write_them(written, tmp_path):
    (config := tmp_path / "landlord.toml").write_text(f"quick_rules = {written}", encoding="utf-8")
    assert load_settings({}, config).quick_options == with_defaults(wild=True, no_shuffle=True)


@pytest.mark.parametrize("written", ["wlid", "wild no_shuffle", ",", "wild\ncap", []])
def test_an_unknown_rule_gets_one_line_with_the_known_ones(written):
    with pytest.raises(
        SettingsError, match=r"\Abad quick_rules from the flag --quick-rules: .*commas: classic, wild, .*\Z"
    ):
        load_settings({"quick_rules": written})


def test_the_page_has_the_same_presets():
    assert json.loads((Path(__file__).parents[2] / "web/src/friends/presets.json").read_text()) == PRESETS


async def test_a_desk_that_waits_under_the_old_rules_takes_no_new_seeker(tmp_path, connect):
    with Server(tmp_path) as server:
        early = await connect(server)
        old = (await early.ok("desk:quick"))["desk"]
        assert early.state["options"] == with_defaults()
        await early.drop()
        server.kill()
        server.settings["quick_rules"] = "high_stakes"
        server.start()
        wanted = with_defaults(**PRESETS["high_stakes"])
        assert server.request("GET", "/api/v1/site")[1]["quick_options"] == wanted
        seekers = [await connect(server) for _ in range(2)]
        first, second = [(await seeker.ok("desk:quick"))["desk"] for seeker in seekers]
        assert first == second != old
        assert seekers[0].state["options"] == wanted
        await early.connect()
        assert (early.state["desk"], early.state["options"]) == (old, with_defaults())
