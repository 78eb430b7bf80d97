import asyncio
import json
import re
import subprocess

import pytest
from typer.testing import CliRunner

from deploy.program import free_port
from landlord.cli.admin import app
from landlord.cli.errors import Failure
from tests.support.accounts import register
from tests.support.players import deal, seat, step, until
from tests.support.server import LANDLORD, Server, clean_environment
from tests.support.tournaments import Event


@pytest.fixture
def admin(server):
    """Runs the command on a thread, as it has an event loop of its own."""

    async def run(*arguments):
        env = {"LANDLORD_URL": f"{server.url}/admin", "LANDLORD_ADMIN_TOKEN": server.admin_token}
        done = await asyncio.to_thread(CliRunner().invoke, app, arguments, env=env, catch_exceptions=False)
        assert done.exit_code == 0, done.output
        return done.stdout

    return run


def cells(table):
    return [re.split(r"  +", line) for line in table.splitlines()]


async def test_desks_are_listed_shown_and_closed(server, connect, admin):
    players = [await connect(server, name) for name in ("[red]Ann[/]", "张三", "Cy\u200d")]
    desk = (await seat(players, private=True))["desk"]
    await deal(players)
    for _ in range(2):
        await step(players)
    await players[1].drop()
    await until(lambda: server.admin("GET", "/offline")["players"])

    assert cells(await admin("desks", "--phase", "play")) == [
        ["DESK", "PHASE", "KIND", "NODE", "SEATS"],
        [desk, "play", "private", "local", "[red]Ann[/], 张三 (offline), Cy\\u200d"],
    ]
    assert len(cells(await admin("desks", "--phase", "bid"))) == 1
    assert cells(await admin("offline"))[1:] == [[players[1].id, desk, "1", "张三"]]
    assert json.loads(await admin("desks", "--json")) == server.admin("GET", "/desks")
    shown = await admin("desk", desk)
    assert f"Seat {players[0].state['hand']['landlord']} is the landlord, at stake 3" in shown
    assert [players[1].id, "offline"] in [row[1:3] for row in cells(shown)]
    assert cells(await admin("nodes"))[1][:4] == ["local", "serving", "2", "1"]
    assert "Connections: 2. Desks: 0 in wait, 0 in bid, 1 in play. Offline players: 1." in await admin("load")

    await players[2].ok("desk:leave")
    assert cells(await admin("desks"))[1][-1] == "[red]Ann[/], 张三 (offline), Cy\\u200d (left)"
    await admin("close", desk)
    await players[0].message("desk:gone", reason="closed")


async def test_players_are_muted_banned_and_told(server, connect, admin):
    pest = await connect(server, "Pest")
    await admin("announce", "tea break")
    await pest.message("announcement", text="tea break")
    await admin("mute", pest.id, "--minutes", "5", "--reason", "spam")
    assert cells(await admin("players", "pest"))[1][3].startswith("muted to 20")
    await admin("unmute", pest.id)
    await admin("ban", pest.id)
    assert [row[0] for row in cells(await admin("players", "--only", "banned"))[1:]] == [pest.id]
    await admin("unban", pest.id)
    assert [row[2:] for row in cells(await admin("log", "--limit", "5"))[1:]] == [
        ["unban", pest.id, "Pest", "-"],
        ["ban", pest.id, "Pest", "-"],
        ["unmute", pest.id, "Pest", "-"],
        ["mute", pest.id, "Pest", "5 min: spam"],
        ["announce", "-", "-", "tea break"],
    ]


async def test_a_long_list_is_fetched_page_by_page(server, admin):
    for _ in range(203):
        server.guest("crowd")
    page = json.loads(await admin("players", "crowd", "--limit", "202", "--json"))
    assert len({row["player"]["id"] for row in page["players"]}) == 202
    assert page["next"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nodes", "--token", "wrong"], "the token is unknown"),
        (["nodes", "--token", "a\nb"], "bad admin_token from the flag --token"),
        (["nodes", "--url", "localhost:8000"], "--url takes a server's address"),
        (["nodes", "--url", f"http://127.0.0.1:{free_port()}"], "cannot reach http://127.0.0.1"),
        (["ban", "nobody"], "there is no such player"),
        (["close", "../players/x/ban"], "no such desk"),
        (["close", ".."], "that is not an id"),
        (["drain", "local"], "only a node of a cluster"),
    ],
    ids=["token", "header", "url", "unreachable", "player", "path", "dots", "drain"],
)
async def test_a_failure_names_its_cause(admin, arguments, cause):
    with pytest.raises(Failure, match=cause):
        await admin(*arguments)


def test_a_lost_token_is_replaced_beside_a_running_server(tmp_path):
    def landlord(*arguments, **variables):
        command, env = [*LANDLORD, "admin", *arguments], clean_environment() | variables
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    with Server(tmp_path, admin_token=None, db="landlord.db") as server:
        lost = re.search(r"once: (\S+)", server.output)[1]
        assert "landlord admin new-token" in landlord("nodes").stderr
        assert "admin_token setting is set" in landlord("new-token", LANDLORD_ADMIN_TOKEN=lost).stderr
        new = landlord("new-token").stdout.strip()
        assert server.request("GET", "/metrics", lost)[0] == 401
        assert "new_token" in landlord("log", "--token", new, LANDLORD_PORT=str(server.settings["port"])).stdout


def test_no_new_token_is_made_for_a_server_that_was_given_one(server):
    with pytest.raises(Failure, match="was started with an admin_token"):
        CliRunner().invoke(app, ["new-token", "--db", str(server.settings["db"])], catch_exceptions=False)


async def test_a_desk_is_found_and_closed_by_its_code(server, connect, admin):
    player = await connect(server)
    desk, code = (await seat([player], private=True))["desk"], player.state["code"]
    wide = "".join(chr(ord(digit) + 0xFEE0) for digit in code)
    for typed in (code, f"{code[:4]} {code[4:]}", wide):
        assert (await admin("desk", typed)).startswith(f"Desk {desk}: private")
    await admin("close", code)
    await player.message("desk:gone", reason="closed")
    with pytest.raises(Failure, match="no such desk"):
        await admin("desk", code)


async def test_a_tournament_is_found_and_taken_down(server, admin):
    event = Event(server, name="[red]Rude cup")
    assert re.search(rf"{event.id} +running +0 +\w+ +\[red\]Rude cup", await admin("tournaments", "rude"))
    await admin("take-down", event.id)
    assert re.search(r"ended .* \(deleted\)", await admin("tournaments", event.id))


async def test_reports_moderators_and_approval(server, connect, admin):
    account = register(server, "Mo")
    username, ann, rude = account["login"]["username"], await connect(server, "Ann"), await connect(server, "Rude")
    await seat([ann, rude])
    await rude.ok("desk:chat", text="[red]go away")
    await ann.ok("player:report", player=rude.id, reason="chat")
    await admin("rename", rude.id, "Polite")
    shown = await admin("reports")
    assert re.search(r"about \w+ Rude\n.* Ann\n  > \S+ Polite: \[red\]go away\n", shown)
    assert server.request("POST", "/api/v1/me/deletion", rude.token, {})[0] == 204
    assert re.search(r"about \(deleted\) Rude\n.* Ann\n  > \S+ Rude: ", await admin("reports"))
    await admin("close-report", shown.split()[1].rstrip(","))
    assert await admin("reports") == "There are no such reports.\n"

    assert await admin("approve", "--all") == "Approved 1 account.\n"
    for command, status in ("appoint", "moderator"), ("dismiss", "approved"), ("unapprove", "-"):
        await admin(command, f" {username.upper()}")
        assert cells(await admin("players", username))[1][3] == status
    with pytest.raises(Failure, match="no player has the id or username 'Mo'"):
        await admin("appoint", "Mo")
