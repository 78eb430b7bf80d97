"""Two releases and one database, and going back to a backup."""

import fcntl
import os
import shutil
import sys
from pathlib import Path

import pytest
from sqlalchemy import Connection, text

from landlord.desk import codec
from landlord.desk.absence import Absence
from landlord.store import leases, meta, opening, players
from landlord.store.backup import back_up
from landlord.store.errors import CannotOpen, Conflict
from landlord.store.opening import VERSION_TABLE, lock_file, open_database
from landlord.store.record_format import pack, read_summary
from landlord.store.restore import restore
from tests.support.accounts import finished_hand
from tests.support.records import PLAYERS

RELEASED = Path(__file__).parent.parent / "fixtures/format1/landlord.db"
OLD_LEASE = "INSERT INTO nodes (id, expires_at) VALUES ('old', 9999999999999)"


def execute(connection, statement):
    connection.execute(text(statement))


def revision(connection):
    return connection.scalar(text(f"SELECT version_num FROM {VERSION_TABLE}"))


def journal(connection):
    return sorted(connection.execute(text("SELECT * FROM journal")))


async def look(db, work, *arguments):
    database = await open_database(str(db), revision=None)
    try:
        return await database.read(work, *arguments)
    finally:
        await database.close()


async def test_a_file_is_not_migrated_under_an_older_server(tmp_path):
    db = Path(shutil.copy(RELEASED, tmp_path))
    with lock_file(db, "taken"), pytest.raises(CannotOpen, match="an older release"):
        await open_database(str(db))
    assert await look(db, revision) == "0001"
    await (await open_database(str(db))).close()
    assert await look(db, revision) != "0001"


@pytest.mark.parametrize("sign", ["a lease", "a connection"])
async def test_postgresql_is_backed_up_but_not_migrated_under_an_older_node(postgres_url, tmp_path, monkeypatch, sign):
    monkeypatch.setattr(opening, "LEASE_WAIT", 0)
    name = "landlord" if sign == "a connection" else "another"
    old = await open_database(f"{postgres_url}?application_name={name}", revision="0001")
    await old.write(meta.put, "key", "value")
    if sign == "a lease":
        await old.write(execute, OLD_LEASE)
    with pytest.raises(CannotOpen, match="an older release"):
        await open_database(postgres_url)
    await back_up(postgres_url, saved := tmp_path / "saved.db")
    assert (await old.read(revision), await look(saved, revision)) == ("0001", "0001")
    assert await look(saved, meta.get, "key") == "value"

    await old.write(execute, "UPDATE nodes SET expires_at = 0")
    await old.close()
    monkeypatch.undo()
    new = await open_database(postgres_url)
    with pytest.raises(Conflict):  # should the old node come back
        await new.write(execute, OLD_LEASE)
    await new.close()


async def test_nodes_of_two_formats_never_hold_leases_together(postgres_url, monkeypatch):
    database = await open_database(postgres_url)
    assert await database.write(leases.acquire, "old", 600_000) is None
    monkeypatch.setattr(codec, "FORMAT", codec.FORMAT + 1)
    assert "stop them all first" in await database.write(leases.acquire, "new", 600_000)
    await database.write(execute, "UPDATE nodes SET expires_at = 0")
    assert await database.write(leases.acquire, "new", 600_000) is None
    assert [node.id for node in await database.write(leases.renew, "old", 600_000, b"")] == ["new"]
    await database.close()


async def test_a_released_backup_is_restored_and_left_as_it_was(db, tmp_path):
    saved = Path(shutil.copy(RELEASED, tmp_path / "saved.db"))
    assert await restore(saved, db) is None
    assert saved.read_bytes() == RELEASED.read_bytes()
    assert await look(db, journal) == await look(saved, journal) != []


async def test_a_restore_that_cannot_be_done_changes_nothing(tmp_path, postgres_url):
    live, saved = tmp_path / "live.db", Path(shutil.copy(RELEASED, tmp_path / "saved.db"))
    (tmp_path / "notes.txt").write_text("Dear diary,\n" * 100)
    (tmp_path / "cut.db").write_bytes(saved.read_bytes()[:-8192])
    for db in (str(live), postgres_url):
        database = await open_database(db, exclusive=True)
        player, token = await database.write(players.create_guest, "地主", 0)
        with pytest.raises(CannotOpen, match=r"stop it first|not empty"):
            await restore(saved, db)
        await database.close()
        for name, words in {"no.db": "no database", "notes.txt": "not a Landlord", "cut.db": "damaged"}.items():
            with pytest.raises(CannotOpen, match=words):
                await restore(tmp_path / name, db)
        assert (await look(db, players.identify, token)).player == player
    with pytest.raises(CannotOpen, match="the database itself"):
        await restore(live, str(live))
    assert not [path for path in tmp_path.iterdir() if path.is_dir()]


async def test_a_restore_replaces_a_ruined_file_for_the_same_owner(tmp_path):
    (live := tmp_path / "live.db").write_bytes(b"ruined" * 1000)
    owner = os.geteuid() or 4242
    os.chown(live, owner, -1)
    kept = await restore(Path(shutil.copy(RELEASED, tmp_path)), str(live))
    assert (kept / "live.db").read_bytes() == b"ruined" * 1000
    assert (live.stat().st_uid, live.stat().st_mode & 0o777, await look(live, revision)) == (owner, 0o600, "0001")


async def test_on_macos_a_backup_and_its_folder_get_the_full_fsync(tmp_path, monkeypatch):
    source, synced = shutil.copy(RELEASED, tmp_path), []
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda descriptor, what: synced.append((os.fstat(descriptor).st_ino, what)))
    monkeypatch.setattr(sys, "platform", "darwin")
    await back_up(source, saved := tmp_path / "saved.db")
    assert synced == [(saved.stat().st_ino, 51), (tmp_path.stat().st_ino, 51)]


async def test_old_hands_gain_their_summaries_and_a_damaged_one_stops_nothing(postgres_url, tmp_path):
    ended = [finished_hand(n, PLAYERS, absence=each).record for n, each in enumerate(Absence)]
    rows = [{"id": record["id"], "record": pack(record)[0]} for record in ended] + [{"id": "bad", "record": b"x"}]
    for db in (postgres_url, str(tmp_path / "old.db")):
        old = await open_database(db, revision="0001")
        await old.write(
            Connection.execute, text("INSERT INTO hands (id, ended_at, record) VALUES (:id, 0, :record)"), rows
        )
        await old.close()
        await (await open_database(db)).close()
        found = await look(db, lambda c: c.scalars(text("SELECT summary FROM hands ORDER BY number")).all())
        assert found.pop() is None
        assert [*map(read_summary, found)] == [read_summary(pack(record)[1]) for record in ended]
