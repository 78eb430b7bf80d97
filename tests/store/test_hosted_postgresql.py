"""PostgreSQL as hosts hand it over: their URLs, their settings and their poolers."""

import asyncio
from pathlib import Path
from urllib.parse import urlsplit

import asyncpg
import pytest
from sqlalchemy import text

from deploy.program import find, run
from deploy.programs import Postgres
from landlord.store import meta
from landlord.store.backup import back_up
from landlord.store.errors import CannotOpen
from landlord.store.opening import locate, open_database
from tests.support.pgbouncer import PgBouncer
from tests.support.players import deal, play_out, seat
from tests.support.server import Server
from tests.support.sql import execute


def show(connection, name):
    return connection.scalar(text(f"SHOW {name}"))


async def setting(db, name):
    database = await open_database(db)
    try:
        return await database.write(show, name)
    finally:
        await database.close()


async def test_each_way_to_write_the_address_reaches_the_database(postgres_url):
    url, password = urlsplit(postgres_url), "p@ss w/'d&#%41"
    name, user = url.path[1:], f"user_{url.path[1:]}"
    encoded = "".join(f"%{byte:02X}" for byte in password.encode())
    await execute(postgres_url, f"CREATE ROLE {user} SUPERUSER LOGIN PASSWORD $${password}$$")
    place = f"127.0.0.1:{url.port}/{name}"
    for db in [
        f"postgres://{user}:{encoded}@{place}?sslmode=prefer&channel_binding=prefer&connect_timeout=9&",
        f" postgresql+psycopg://{user}:{encoded}@{place}?pgbouncer=true&schema=public&keepalives=1&",
        f"postgresql://{place}?user={user}&password={encoded}&options=-c%20work_mem%3D1MB&",
        f"postgresql:///{name}?host=127.0.0.1&port={url.port}&user={user}&password={encoded}&",
        rf"host=127.0.0.1 port = {url.port} dbname={name} user={user} password='p@ss w/\'d&#%41' ",
    ]:
        assert await setting(f"{db}application_name=cards", "application_name") == "cards"
        assert str(locate(db)) == f"postgresql://{user}@{place}"


async def test_the_first_of_several_hosts_that_answers_is_taken(postgres_url, tmp_path):
    url = urlsplit(postgres_url)
    rest = f"port={url.port} user={url.username} password={url.password} dbname={url.path[1:]}"
    assert (
        await setting(f"host={tmp_path},127.0.0.1 target_session_attrs=read-write {rest}", "server_encoding") == "UTF8"
    )


@pytest.mark.parametrize(
    ("db", "words"),
    [
        ("postgresql://u:hunter2@127.0.0.1/d?sslmdoe=require", r"cannot follow \(sslmdoe\)"),
        ("postgresql://127.0.0.1/d?password=a&hunter2=b", "after the password"),
        ("postgresql://u:a@hunter2@127.0.0.1/d", "%40"),
        ("postgresql://127.0.0.1:5432/d?password=a@hunter2", "%40"),
        ("postgresql://u:hunter2@127.0.0.1:port/d", "not a valid URL"),
        ("postgresql://u:hunter2@127.0.0.1:99999/d", "port must be"),
        ("postgresql://u:hunter2@127.0.0.1/d?connect_timeout=soon", "whole number of seconds"),
        ("postgresql://u:hunter2@127.0.0.1/d?sslmode=yes", "sslmode must be"),
        ("postgresql://u:hunter2@127.0.0.1/d?gssencmode=require", "gssencmode must be"),
        ("postgresql://u:hunter2@127.0.0.1/d?sslmode=require&sslrootcert=no.pem", "no sslrootcert file no.pem"),
        ("postgresql://u:hunter2@127.0.0.1/d?target_session_attrs=some", "target_session_attrs"),
        ("jdbc:postgresql://127.0.0.1/d?password=hunter2", "not a valid URL"),
        ("psql 'postgresql://u:hunter2@127.0.0.1/d'", "not a valid URL"),
        ("DATABASE_URL=postgresql://u:hunter2@127.0.0.1/d", "cannot follow"),
        ("postgresql:/u:hunter2@127.0.0.1/d", "neither"),
        ("user:hunter2@127.0.0.1", "neither"),
        ("host=127.0.0.1 password=my hunter2", "neither"),
        ("Host=127.0.0.1;Username=u;Password=hunter2", "neither"),
    ],
)
async def test_the_rest_is_refused_in_a_line_without_the_secret(db, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(CannotOpen, match=words) as raised:
        await open_database(db)
    assert "hunter2" not in str(raised.value) and "\n" not in str(raised.value)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["a=b.db", "me@home.db", r"C:\Users\me@home\landlord.db", "ghost=1.db", "postgres.db"])
def test_an_odd_file_name_stays_a_file(name):
    assert isinstance(locate(name), Path)


async def test_channel_binding_is_met_by_checking_the_certificate(tmp_path, monkeypatch):
    server = Postgres(tmp_path)
    try:
        home = server.start().process_options()
        key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", "data/server.key"]
        subject = ["-subj", "/CN=db", "-addext", "subjectAltName=IP:127.0.0.1", "-out", "data/server.crt"]
        run([find("openssl", "openssl"), "req", "-x509", *key, *subject], **home)
        await execute(server.url(), "ALTER SYSTEM SET ssl = on")
        server.stop()
        url, authority = server.start().url(), home["cwd"] / "data" / "server.crt"
        with pytest.raises(CannotOpen, match=r"not trusted.*sslrootcert"):
            await open_database(f"{url}?sslmode=require&channel_binding=require")
        assert await setting(f"{url}?sslmode=verify-full&sslrootcert={authority}", "ssl") == "on"
        monkeypatch.setenv("SSL_CERT_FILE", str(authority))
        assert await setting(f"{url}?sslmode=require&channel_binding=require", "ssl") == "on"
    finally:
        server.erase()


@pytest.mark.parametrize(("theirs", "ours"), [("off", "on"), ("remote_apply", "remote_apply")])
async def test_a_commit_waits_for_the_disk_whatever_the_database_says(postgres_url, tmp_path, theirs, ours):
    await execute(postgres_url, f"ALTER DATABASE {postgres_url.rpartition('/')[2]} SET synchronous_commit = {theirs}")
    with PgBouncer(tmp_path, postgres_url) as pooler:
        for db in (postgres_url, pooler.url):
            assert await setting(db, "synchronous_commit") == ours
            assert await setting(db, "idle_in_transaction_session_timeout") == "3s"
        neighbour = await asyncpg.connect(pooler.url)
        assert await neighbour.fetchval("SHOW synchronous_commit") == theirs
        await neighbour.close()


async def test_a_database_that_is_not_utf8_is_refused(postgres):
    await execute(postgres.start().url(), "CREATE DATABASE latin ENCODING LATIN1 TEMPLATE template0")
    with pytest.raises(CannotOpen, match="is in LATIN1"):
        await open_database(postgres.url("latin"))
    postgres.drop_database("latin")


@pytest.mark.parametrize("mode", ["transaction", "session"])
async def test_every_write_gets_through_pgbouncer(postgres_url, tmp_path, mode):
    with PgBouncer(tmp_path, postgres_url, mode) as pooler:
        database = await open_database(pooler.url)
        database.deadline = None
        assert all(await asyncio.gather(*(database.write(meta.put_first, f"key {n}", "v") for n in range(60))))
        await database.close()


async def test_pgbouncer_that_allows_no_transaction_is_refused(postgres_url, tmp_path):
    with PgBouncer(tmp_path, postgres_url, "statement") as pooler, pytest.raises(CannotOpen, match="statement pooling"):
        await open_database(pooler.url)


async def test_a_hand_is_played_and_backed_up_through_pgbouncer(postgres_url, tmp_path, connect):
    with PgBouncer(tmp_path / "pooler", postgres_url) as pooler, Server(tmp_path, db=pooler.url) as server:
        players = [await connect(server, name) for name in ("Ann", "张三", "🃏")]
        await seat(players)
        await deal(players)
        hand = (await play_out(players))["hand"]
        await back_up(pooler.url, tmp_path / "saved.db")
        assert server.request("GET", f"/api/v1/hands/{hand}")[0] == 200
    assert "error" not in server.output, server.output
    assert hand.encode() in (tmp_path / "saved.db").read_bytes()
