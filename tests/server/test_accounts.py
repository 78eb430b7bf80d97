import json
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from landlord.desk.absence import Absence
from landlord.records.verify import read_record
from tests.support.accounts import PASSWORD, call, finished_hand, register, store_hands
from tests.support.players import Refused, deal, play_out, seat, until
from tests.support.server import LANDLORD, Server, clean_environment

UNKNOWN = (401, "unauthorized")
WRONG_LOGIN = (401, "wrong_login")


def log_in(server, account, **changes):
    return call(server, "POST", "/sessions", body=account["login"] | changes)


async def test_a_guest_keeps_everything_and_logs_in_elsewhere_into_the_running_hand(server, connect):
    account = register(server, "Ann")
    first = await connect(server, guest=account)
    await seat([first], bots=2)
    await deal([first])
    await until(lambda: first.has_turn)
    session = log_in(server, account, username=account["login"]["username"].upper().replace("Ë", "E\u0308"))
    assert session["player"] == account["player"] and session["token"] != account["token"]
    second = await connect(server, guest=session)
    assert second.state["hand"] == first.state["hand"]
    result = await play_out([second])
    assert [hand["id"] for hand in call(server, "GET", "/me/hands", account)["hands"]] == [result["hand"]]


def test_refusals_name_their_cause_and_change_nothing(server):
    account, guest = register(server), server.guest()
    for changes, rule in [
        ({"username": account["login"]["username"].swapcase()}, "username_taken"),
        ({"username": "a b"}, "username"),
        ({"username": "fresh", "password": "short"}, "password_length"),
    ]:
        assert call(server, "POST", "/me/account", guest, account["login"] | changes) == (400, rule)
    assert call(server, "GET", "/me/account", guest) == {"username": None, "muted_ms": 0}
    assert call(server, "POST", "/me/account", account, account["login"] | {"username": "other"}) == (403, "forbidden")
    assert call(server, "PUT", "/me/password", guest, {"current": "", "password": PASSWORD}) == (403, "forbidden")
    assert log_in(server, account, password="wrong") == log_in(server, account, username="nobody") == WRONG_LOGIN


async def test_a_new_name_reaches_the_desk_and_past_hands(server, connect):
    ann, bob = await connect(server, "Ann"), await connect(server, "Bob")
    (record,) = store_hands(server, [finished_hand(1, [ann.guest["player"]])])
    await seat([ann, bob])
    assert call(server, "PATCH", "/me", ann.guest, {"name": "\u202e"}) == (400, "bad_request")
    assert call(server, "PATCH", "/me", ann.guest, {"name": " 小安 "})["player"]["name"] == "小安"
    await until(lambda: bob.state["seats"][0]["player"]["name"] == "小安")
    assert call(server, "GET", f"/hands/{record['id']}")["players"][0]["name"] == "小安"


async def test_a_new_password_logs_the_other_devices_out(server, connect):
    account = register(server)
    here, there = await connect(server, guest=account), await connect(server, guest=log_in(server, account))
    change = {"current": "wrong", "password": "oolong at five"}
    assert call(server, "PUT", "/me/password", account, change) == (403, "wrong_password")
    assert call(server, "PUT", "/me/password", account, change | {"current": PASSWORD}) == ""
    await until(lambda: not there.connected)
    with pytest.raises(Refused, match="unauthorized"):
        await there.connect()
    await here.ok("lobby:watch")
    assert call(server, "PUT", "/me/password", account, change | {"current": PASSWORD}) == "", "it can be sent twice"
    assert log_in(server, account) == WRONG_LOGIN
    assert log_in(server, account, password="oolong at five")["player"] == account["player"]


def test_a_transfer_works_once_and_log_outs_end_what_they_say(server):
    guest = server.guest()
    replaced, link = (call(server, "POST", "/me/transfer", guest) for _ in range(2))
    moved = call(server, "POST", "/transfers", body=link)
    assert call(server, "GET", "/me", moved)["player"] == guest["player"]
    unused = call(server, "POST", "/me/transfer", guest)
    call(server, "DELETE", "/me/sessions/others", moved)
    for spent in (replaced, link, unused):
        assert call(server, "POST", "/transfers", body=spent) == (404, "spent_link")
    assert call(server, "GET", "/me", guest) == UNKNOWN
    assert call(server, "DELETE", "/me/sessions/current", moved) == ""
    assert call(server, "GET", "/me", moved) == UNKNOWN


def test_my_data_is_all_of_my_hands_and_no_secret(server):
    account, other = register(server), server.guest()
    store_hands(server, [finished_hand(0, [other["player"]])])
    records = store_hands(server, [finished_hand(number, [account["player"]]) for number in range(60)])
    data = call(server, "GET", "/me/export", account)
    assert data["hands"] == records
    assert (data["username"], data["profile"]["hands"]) == (account["login"]["username"], 60)
    assert "argon2" not in json.dumps(data)


async def test_deleting_in_mid_hand_erases_the_name_and_the_hand_goes_on(server, connect):
    account = register(server, "Erasmus")
    leaver, stayer = await connect(server, guest=account), await connect(server)
    (old,) = store_hands(server, [finished_hand(1, [account["player"], stayer.guest["player"]])])
    await seat([leaver, stayer], bots=1)
    await deal([leaver, stayer])
    assert call(server, "POST", "/me/deletion", account, {}) == (403, "wrong_password")
    assert call(server, "POST", "/me/deletion", account, {"password": PASSWORD}) == ""
    result = await play_out([stayer])
    for hand in (old["id"], result["hand"]):
        record = read_record(json.dumps(call(server, "GET", f"/hands/{hand}")).encode())
        assert record["players"][0]["name"] == "(deleted)"
    assert "Erasmus" not in str([call(server, "GET", path, stayer.guest) for path in ("/me/hands", "/leaderboard")])
    assert call(server, "GET", f"/players/{leaver.id}") == (404, "not_found")
    assert (call(server, "GET", "/me", account), log_in(server, account)) == (UNKNOWN, WRONG_LOGIN)
    assert call(server, "POST", "/me/account", stayer.guest, account["login"])["username"]


async def test_the_operator_resets_a_password_beside_the_running_server(server, connect):
    account = register(server)
    intruder, bystander = await connect(server, guest=account), await connect(server)

    def reset(username):
        command = [*LANDLORD, "password", username, "--db", server.settings["db"]]
        return subprocess.run(command, capture_output=True, text=True, env=clean_environment())

    new = reset(account["login"]["username"].upper()).stdout.split()[-1]
    await until(lambda: not intruder.connected)
    await bystander.ok("lobby:watch")
    assert (call(server, "GET", "/me", account), log_in(server, account)) == (UNKNOWN, WRONG_LOGIN)
    assert log_in(server, account, password=new)["player"] == account["player"]
    refused = reset("nobody")
    assert refused.returncode == 1 and "no account has the username 'nobody'" in refused.stderr


@pytest.fixture(scope="module")
def limited(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("limited"), rate_limits="true", logins_per_minute=2) as running:
        yield running


def test_failed_logins_are_throttled_even_when_made_at_once(limited):
    account, other = register(limited), register(limited)
    assert all("token" in log_in(limited, account) for _ in range(3))
    with ThreadPoolExecutor(5) as threads:
        answers = sorted(threads.map(lambda _: log_in(limited, account, password="wrong"), range(5)))
    assert answers == [WRONG_LOGIN] * 2 + [(429, "rate_limited")] * 3
    assert log_in(limited, account, username=account["login"]["username"].upper()) == (429, "rate_limited")
    assert "token" in log_in(limited, other)


async def test_one_who_keeps_abandoning_hands_waits_for_quick_match_only(limited, connect):
    quitter, other = await connect(limited), await connect(limited)
    now = int(time.time() * 1000)
    store_hands(limited, [finished_hand(n, [quitter.guest["player"]], absence=Absence.GONE, at=now) for n in range(3)])
    error = (await quitter.ask("desk:quick"))["error"]
    assert error["code"] == "cooldown" and 0 < error["retry_ms"] <= 120_000
    assert await quitter.refusal("desk:join", desk=(await other.ok("desk:quick"))["desk"]) == "cooldown"
    await other.ok("desk:leave")
    await seat([other, quitter])
