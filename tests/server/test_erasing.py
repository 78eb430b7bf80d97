"""After Delete my data, the name is in no file and at no desk."""

import shutil
import sqlite3
from contextlib import closing

from tests.reliability.test_format1 import FIXTURES
from tests.support.accounts import PASSWORD, call, finished_hand, register, store_hands
from tests.support.players import deal, seat, until
from tests.support.server import Server


def files(server):
    return b"".join(path.read_bytes() for path in server.folder.glob("test.db*"))


async def leave_traces_and_erase(server, connect, erasing_at):
    """The player leaves one desk, walks out of a hand at another, and sits at a third. Returns their username."""
    account = register(server, "Erasmus")
    leaver, *stayers = [await connect(server, guest=account), *[await connect(server) for _ in range(3)]]
    store_hands(server, [finished_hand(1, [account["player"], stayers[0].guest["player"]])])
    await seat([stayers[0], leaver], private=True)
    await leaver.ok("desk:leave")
    await seat([stayers[1], leaver], bots=1)
    await deal([stayers[1], leaver])
    await leaver.ok("desk:leave")
    await seat([stayers[2], leaver])
    assert call(erasing_at, "POST", "/me/deletion", account, {"password": PASSWORD}) == ""
    await until(lambda: "Erasmus" not in str([stayer.state for stayer in stayers]))
    return account["login"]["username"]


async def test_no_sqlite_file_holds_the_name_or_username(server, connect):
    username = await leave_traces_and_erase(server, connect, server)
    assert b"guest" in files(server)
    assert b"Erasmus" not in files(server) and username.encode() not in files(server)


async def test_a_backup_in_progress_only_delays_it(server):
    guest = server.guest("Desiderius")
    with closing(sqlite3.connect(server.settings["db"])) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM players").fetchall()
        assert call(server, "POST", "/me/deletion", guest, {}) == ""
        assert b"Desiderius" in files(server)
    await until(lambda: b"Desiderius" not in files(server))


def test_what_the_first_release_left_in_free_pages_goes_at_the_next_start(tmp_path):
    server = Server(tmp_path)
    shutil.copy(FIXTURES / "landlord.db", server.settings["db"])
    with closing(sqlite3.connect(server.settings["db"], isolation_level=None)) as old:
        old.execute("PRAGMA secure_delete=OFF")
        old.execute("INSERT INTO meta VALUES ('gone', ?)", ["Erasmus" * 50_000])
        old.execute("DELETE FROM meta WHERE key = 'gone'")
    assert b"Erasmus" in files(server)
    with server:
        assert b"Erasmus" not in files(server)
