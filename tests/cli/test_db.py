import asyncio
import sqlite3
from contextlib import closing

import asyncpg
import pytest
from typer.testing import CliRunner

from landlord.cli.db import app
from landlord.cli.errors import Failure
from landlord.store.copying import copied_tables
from landlord.store.opening import open_database
from landlord.store.players import create_guest
from tests.support.players import deal, play_out, seat, step, until
from tests.support.server import Server


async def copy(source, target):
    arguments = ["copy", str(source), str(target)]
    done = await asyncio.to_thread(CliRunner().invoke, app, arguments, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


def contents(path):
    with closing(sqlite3.connect(path)) as file:
        return {table.name: sorted(file.execute(f"SELECT * FROM {table.name}"), key=repr) for table in copied_tables()}


async def with_guests(db, count):
    database = await open_database(str(db))
    await database.write(lambda connection: [create_guest(connection, f"客{n}", n) for n in range(count)])
    await database.close()
    return db


async def sql(url, statement):
    connection = await asyncpg.connect(url)
    try:
        return await connection.fetchval(statement)
    finally:
        await connection.close()


async def test_a_hand_begun_on_sqlite_ends_on_postgresql(tmp_path, postgres_url, connect):
    with Server(tmp_path) as server:
        players = [await connect(server, name) for name in ("Ann", "张三", "🃏")]
        login = {"username": "ann", "password": "correct horse"}
        server.request("POST", "/api/v1/me/account", players[0].token, login)
        server.admin("POST", "/announcements", {"text": "moving"})
        await seat(players)
        await deal(players)
        first = (await play_out(players))["hand"]
        record = server.request("GET", f"/api/v1/hands/{first}")
        await deal(players)
        for _ in range(4):
            await step(players)
        running = (await players[0].sync())["hand"]
        with pytest.raises(Failure, match="another server is using"):
            await copy(server.settings["db"], postgres_url)
        server.kill()

        printed = await copy(server.settings["db"], postgres_url)
        assert ["hands", "1"] in [line.split() for line in printed.splitlines()]
        assert postgres_url not in printed  # it holds the password
        await copy(postgres_url, tmp_path / "back.db")
        assert contents(tmp_path / "back.db") == contents(server.settings["db"])

        server.settings["db"] = postgres_url
        server.start()
        for player in players:
            await player.connect()
        assert (await until(lambda: players[0].state))["hand"] == running
        second = (await play_out(players))["hand"]
        token = server.request("POST", "/api/v1/sessions", body=login)[1]["token"]
        assert [hand["id"] for hand in server.request("GET", "/api/v1/me/hands", token)[1]["hands"]] == [second, first]
        assert server.request("GET", f"/api/v1/hands/{first}") == record
        server.admin("POST", "/announcements", {"text": "moved"})
        assert [entry["detail"] for entry in server.admin("GET", "/log")["actions"]] == ["moved", "moving"]
        with pytest.raises(Failure, match="a server is using the source database"):
            await copy(postgres_url, tmp_path / "early.db")
    assert "Traceback" not in server.output


async def test_a_copy_that_differs_is_undone(tmp_path, postgres_url):
    source = await with_guests(tmp_path / "source.db", 1200)
    await with_guests(postgres_url, 0)
    spoil = "BEGIN IF NEW.created_at = 1100 THEN NEW.created_at := 0; END IF; RETURN NEW; END"
    await sql(postgres_url, f"CREATE FUNCTION spoil() RETURNS trigger LANGUAGE plpgsql AS '{spoil}'")
    await sql(postgres_url, "CREATE TRIGGER spoil BEFORE INSERT ON tokens FOR EACH ROW EXECUTE FUNCTION spoil()")
    with pytest.raises(Failure, match="the copy of tokens differs"):
        await copy(source, postgres_url)
    assert await sql(postgres_url, "SELECT count(*) FROM players") == 0

    await sql(postgres_url, "DROP TRIGGER spoil ON tokens")
    await copy(source, postgres_url)
    assert await sql(postgres_url, "SELECT count(*) FROM tokens") == 1200


async def test_nothing_is_overwritten(tmp_path):
    source, target = await with_guests(tmp_path / "a.db", 1), await with_guests(tmp_path / "b.db", 2)
    notes = tmp_path / "notes.txt"
    notes.write_text("not a database, but long enough to be read as one" * 9)
    before = contents(source), contents(target), notes.read_text()
    for arguments, cause in [
        ((source, target), "not empty: it has rows in players"),
        ((source, tmp_path / "." / "a.db"), "the same database"),
        ((source, notes), "not a Landlord database"),
        ((tmp_path / "missing.db", tmp_path / "new.db"), "there is no database at"),
        ((source, "mysql://127.0.0.1/x"), "a SQLite path or a postgresql:// URL"),
    ]:
        with pytest.raises(Failure, match=cause):
            await copy(*arguments)
    assert (contents(source), contents(target), notes.read_text()) == before
    assert not (tmp_path / "new.db").exists()
