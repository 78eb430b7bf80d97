"""Which files the server will open, and backups of them."""

import asyncio
import sqlite3
import subprocess
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from landlord.desk.state import Player
from landlord.service.accounts.housekeeping import DAY, sweep
from landlord.service.clock import Clock
from landlord.service.live.hub import Hub
from landlord.store import players
from landlord.store.backup import back_up
from landlord.store.errors import CannotOpen
from landlord.store.opening import VERSION_TABLE, open_database
from landlord.store.tables import metadata
from tests.reliability.crowd import Crowd, query
from tests.support.server import LANDLORD, PATIENCE, Server, clean_environment


def landlord(*arguments):
    return subprocess.run(
        [*LANDLORD, *map(str, arguments)], capture_output=True, text=True, env=clean_environment(), timeout=PATIENCE
    )


def execute(path, *statements):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(";".join(statements))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.fixture
async def ours(tmp_path):
    await (await open_database(str(tmp_path / "ours.db"))).close()
    return tmp_path / "ours.db"


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
async def test_the_migrations_build_exactly_the_models(kind, tmp_path, request):
    def differences(connection):
        options = {"version_table": VERSION_TABLE, "compare_server_default": True}
        return compare_metadata(MigrationContext.configure(connection, opts=options), metadata)

    database = await open_database(
        str(tmp_path / "new.db") if kind == "sqlite" else request.getfixturevalue("postgres_url")
    )
    try:
        assert await database.read(differences) == []
    finally:
        await database.close()


async def test_only_bulk_work_makes_temporary_files(ours):
    def place(connection):
        return ["default", "file", "memory"][connection.exec_driver_sql("PRAGMA temp_store").scalar()]

    database = await open_database(str(ours))
    assert await database.write(place) == "memory"
    database.deadline = None
    assert await database.write(place) == "file"
    await database.close()


async def test_every_commit_waits_for_the_disk_and_the_file_is_private(ours):
    def pragmas(connection):
        return [
            connection.exec_driver_sql(f"PRAGMA {name}").scalar()
            for name in ("journal_mode", "synchronous", "fullfsync")
        ]

    database = await open_database(str(ours))
    assert await database.write(pragmas) == ["wal", 2, 1]  # 2 is FULL
    assert {path.stat().st_mode & 0o777 for path in ours.parent.iterdir()} == {0o600}
    await database.close()


SPOILERS = {
    "newer": (lambda path: execute(path, f"UPDATE {VERSION_TABLE} SET version_num = '9999'"), "newer release"),
    "foreign": (lambda path: (path.unlink(), execute(path, "CREATE TABLE players (name)")), "another program's"),
    "foreign in WAL mode": (
        lambda path: (path.unlink(), execute(path, "PRAGMA journal_mode=WAL", "CREATE VIEW one AS SELECT 1")),
        "another program's",
    ),
    "text": (lambda path: path.write_text("Dear diary,\n" * 100), "not a Landlord database"),
    "one byte": (lambda path: path.write_text("\n"), "not a Landlord database"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
}


@pytest.mark.parametrize("name", SPOILERS)
async def test_a_file_that_is_not_ours_to_use_is_refused_untouched(name, ours):
    spoil, words = SPOILERS[name]
    spoil(ours)
    before = contents(ours.parent)
    with pytest.raises(CannotOpen, match=words):
        await open_database(str(ours), exclusive=True)
    with pytest.raises(CannotOpen, match=words):
        await back_up(str(ours), ours.with_name("copy.db"))
    assert contents(ours.parent) == before


@pytest.mark.parametrize("name", ["sp ace.db", "斗地主.db", "what?#%41.db"])
async def test_any_file_name_will_do(name, tmp_path):
    for _ in range(2):
        await (await open_database(str(tmp_path / name))).close()
    await back_up(str(tmp_path / name), tmp_path / f"copy of {name}")
    assert contents(tmp_path).keys() == {name, f"copy of {name}"}


def test_a_second_server_on_the_same_file_is_refused_by_any_path(server, tmp_path):
    (link := tmp_path / "link.db").symlink_to(server.settings["db"])
    second = landlord("serve", "--port=0", "--db", link)
    assert (second.returncode, second.stderr.count("\n")) == (1, 1) and "another server is using" in second.stderr
    assert server.guest()


async def test_a_backup_taken_under_load_restores_to_desks_that_play_on(http, tmp_path):
    with Server(tmp_path / "live") as server:
        async with Crowd(server).playing(http, desks=3) as crowd:
            await crowd.make_moves(150)
            promised = dict(crowd.promised)
            backup = await asyncio.to_thread(landlord, "backup", tmp_path / "saved.db", "--db", server.settings["db"])
            assert backup.returncode == 0 and "unavailable" not in crowd.acks, backup.stderr
        server.kill()
        assert contents(tmp_path).keys() == {"saved.db"} and (tmp_path / "saved.db").stat().st_mode & 0o777 == 0o600

        crashed = {name: data for name, data in contents(server.folder).items() if name in ("test.db", "test.db-wal")}
        done = landlord("restore", tmp_path / "saved.db", "--db", server.settings["db"])
        [kept] = server.folder.glob("replaced-*")
        assert str(kept) in done.stdout and len(crashed) == 2 and crashed.items() <= contents(kept).items()
        async with Crowd(server.start()).returning(http, [each.guest for each in crowd.regulars]) as restored:
            await restored.make_moves(30)
            stored = await restored.finish({hand_id for (hand_id,) in query(server, "SELECT id FROM hands")})
        assert promised.items() <= stored.items()


@pytest.mark.parametrize(
    ("target", "force", "words"),
    [
        ("old.db", False, "add --force"),
        ("ours.db", True, "the database itself"),
        ("ours.db-wal", True, "the database itself"),
        ("open.db", True, "a server is using"),
        (".", True, "is a folder"),
        ("no/such/folder.db", True, "No such file"),
    ],
)
async def test_a_backup_overwrites_nothing_by_accident(target, force, words, ours, tmp_path):
    for name in ("old.db", "open.db", "open.db-wal"):
        (tmp_path / name).write_text("precious")
    before = contents(tmp_path)
    with pytest.raises(CannotOpen, match=words):
        await back_up(str(ours), tmp_path / target, replace=force)
    assert contents(tmp_path) == before


async def test_postgresql_is_backed_up_into_a_file_while_it_is_in_use(postgres_url, tmp_path):
    live = await open_database(postgres_url)
    player, token = await live.write(players.create_guest, "地主", 0)
    await back_up(postgres_url, tmp_path / "saved.db")
    await live.close()
    assert contents(tmp_path).keys() == {"saved.db"}
    saved = await open_database(str(tmp_path / "saved.db"))
    assert (await saved.read(players.identify, token)).player == player
    await saved.close()


async def test_a_damaged_database_does_not_replace_a_good_backup(ours, tmp_path):
    await back_up(str(ours), saved := tmp_path / "saved.db")
    await back_up(str(ours), saved, replace=True)
    with closing(sqlite3.connect(ours)) as database:
        [(page,)] = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'hands'")
    with ours.open("rb+") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 100)
    before = contents(tmp_path)
    with pytest.raises(CannotOpen, match=r"damaged|malformed"):
        await back_up(str(ours), saved, replace=True)
    assert contents(tmp_path) == before and len(list(tmp_path.iterdir())) == 2


async def test_a_guest_with_no_finished_hand_is_deleted_after_30_days_unseen(ours):
    database, hub = await open_database(str(ours)), Hub(None, Clock())
    ages = {"unseen": 30.1, "recent": 29.9, "played": 99, "seated": 99, "online": 99}
    made = {
        name: await database.write(players.create_guest, name, hub.clock.now() - int(days * DAY))
        for name, days in ages.items()
    }
    execute(
        ours,
        "UPDATE players SET kept = 1 WHERE name = 'played'",
        "INSERT INTO seats SELECT id, 'desk', 0, name, 1 FROM players WHERE name = 'seated'",
    )
    hub.arrive(players.Identity(Player(made["online"][0].id, "online"), ""), None)
    await sweep(database, hub, guest_days=30)
    assert [name for name, (_, token) in made.items() if not await database.read(players.identify, token)] == ["unseen"]
    await database.close()
