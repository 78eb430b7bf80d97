import asyncio
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from landlord.cli.bot import app
from landlord.cli.errors import Failure
from landlord.client import Client, legal_answers
from tests.support.players import until
from tests.support.server import LANDLORD

PROGRAM = Path(__file__).parents[1] / "arena" / "botzone_program.py"


def bot(*arguments):
    return subprocess.run([*LANDLORD, "bot", *map(str, arguments)], capture_output=True, text=True)


def test_botzone_programs_play_at_a_desk_as_one_guest_and_forfeits_are_told(server, tmp_path):
    token = tmp_path / "token"

    def play(mode, *fault):
        program = shlex.join(map(str, [sys.executable, "-S", PROGRAM, mode, tmp_path / "log", *fault]))
        options = ["--against", "easy", "--hands", 1, "--token-file", token, "--move-seconds", 60]
        return bot(server.url, "--player", f"program:{program}", *options)

    sound, crashing = play("keep"), play("once", "crash", 0)
    assert (sound.returncode, sound.stderr, crashing.returncode) == (0, "", 0)
    assert re.search(r"hand 1: (won|lost) \d+ as (landlord|peasant), total [+-]\d+, 0 forfeited", sound.stdout)
    assert r"forfeited a move: the program gave no answer and ended with status 1: out of \x1b[31m" in crashing.stderr
    assert token.stat().st_mode & 0o777 == 0o600
    assert len(server.request("GET", "/api/v1/me/hands", token.read_text().strip())[1]["hands"]) == 2
    assert server.request("GET", "/api/v1/me", token.read_text().strip())[1]["desk"] is None


def test_a_player_that_forfeits_most_of_a_hand_leaves_and_fails(server, tmp_path):
    options = ["--player", "builtins:len", "--against", "easy", "--token-file", str(tmp_path / "token")]
    with pytest.raises(Failure, match=r"builtins:len forfeited \d+ of its \d+ moves. The first cause: .* not \d"):
        CliRunner().invoke(app, [server.url, *options], catch_exceptions=False)
    player = server.request("GET", "/api/v1/me", (tmp_path / "token").read_text().strip())[1]
    assert (player["desk"], player["player"]["program"]) == (None, True)


async def test_it_follows_an_invite_link_and_leaves_on_ctrl_c(server):
    async with Client(server.url) as host:
        view = await host.create(bots=["easy"])
        link = f"{server.url}/#/join/{view['desk']}/{view['invite']}"
        guest = await asyncio.create_subprocess_exec(*LANDLORD, "bot", link, "--player", "club", "--name", "机器人")
        try:
            await host.play(lambda view: legal_answers(view)[0])
            assert host.view["seats"][2]["player"]["name"] == "机器人"
            await until(lambda: host.view["seats"][2]["ready"])
        finally:
            guest.send_signal(signal.SIGINT)
        assert await guest.wait() == 130
        await until(lambda: host.view["seats"][2] is None)


@pytest.mark.parametrize("pasted", ["{} ", "{}。", "\u202a{}\u202c\n", "来一起斗地主{}，快来", "({}).", "{}?a=b"])
async def test_an_invite_link_works_as_it_is_pasted_from_a_chat(server, pasted):
    async with Client(server.url) as host:
        view = await host.create(bots=["easy"])
        link = pasted.format(f"{server.url}/#/join/{view['desk']}/{view['invite']}")
        guest = asyncio.create_task(asyncio.to_thread(CliRunner().invoke, app, [link, "--player", "easy"]))
        await until(lambda: host.view["seats"][2] or guest.done())
        assert not guest.done(), guest.result().exception
        await host.send("desk:remove", seat=2)
        assert "removed" in str((await guest).exception)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("{url}/#/join/nowhere/wrong", "(not_found)"),
        ("{url}/#/rules", "not an invite link"),
        ("{url} --desk a --against easy", "only one of"),
        ("{url}/elsewhere", "(not_found)"),
        ("{url} --token-file {folder}/stale", "is no good here"),
        ("{url} --token-file {folder}/notes", "does not hold a token"),
    ],
)
def test_a_mistake_is_named(server, tmp_path, arguments, cause):
    (tmp_path / "stale").write_text("stale\n")
    (tmp_path / "notes").write_text("my notes\n")
    arguments = [*arguments.format(url=server.url, folder=tmp_path).split(), "--player", "easy"]
    with pytest.raises(Failure, match=re.escape(cause)):
        CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert (tmp_path / "notes").read_text() == "my notes\n"


def test_it_opens_a_desk_with_modes_and_plays_them(server):
    modes = ["--wild", "--no-shuffle", "--open-hands", "--super-double", "--cap", 1]
    done = bot(server.url, "--player", "club", "--against", "club", "--hands", 1, *modes)
    assert re.search(r"hand 1: (won|lost) (1 as peasant|2 as landlord), total [+-]\d, 0 forfeited", done.stdout)
    assert "need --against" in bot(server.url, "--wild").stderr


async def test_a_player_that_cannot_read_wild_cards_leaves_such_a_desk(server):
    async with Client(server.url) as host:
        view = await host.create(options={"wild": True}, bots=["easy"])
        link = f"{server.url}/#/join/{view['desk']}/{view['invite']}"
        done = await asyncio.to_thread(CliRunner().invoke, app, [link, "--player", "landlord.ai:suggest"])
        assert "cannot play with wild cards" in str(done.exception)
        await until(lambda: host.view["seats"][2] is None)
