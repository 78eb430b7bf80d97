"""Statements that go around SQLAlchemy mean the same on both databases, and fail as others do."""

import pytest
from sqlalchemy import insert, select

from landlord.store import meta, tables
from landlord.store.errors import Conflict
from landlord.store.opening import open_database
from landlord.store.prepared import ROWS_AT_ONCE, Prepared, among, upsert
from tests.support.sql import execute

STORE = upsert(tables.meta)
FIND = Prepared(select(tables.meta).where(among(tables.meta.c.key, "keys")).order_by(tables.meta.c.key))


async def test_rows_are_stored_all_or_none(database):
    append = Prepared(insert(tables.journal))
    rows = [{"version": n, "desk_id": "it's", "body": b"\0%d" % n} for n in range(2 * ROWS_AT_ONCE + 1)]

    def in_two_statements(connection):
        append.run(connection, rows)
        append.run(connection, rows[:1])

    with pytest.raises(Conflict):
        await database.write(in_two_statements)
    await database.write(append.run, rows)
    assert await database.read(lambda c: c.execute(select(tables.journal)).mappings().all()) == rows


async def test_a_list_of_any_texts_finds_just_their_rows(database):
    keys = ['"]', "1", "a,b", "小东"]
    for value in ("old", "new"):
        await database.write(STORE.run, [{"key": key, "value": value} for key in [*keys, "a"]])
    assert sorted(map(tuple, await database.read(FIND.fetch, keys=keys))) == [(key, "new") for key in keys]
    assert await database.read(FIND.fetch, keys=[]) == []


async def test_the_pool_replaces_connections_that_postgresql_has_closed(postgres_url):
    database = await open_database(postgres_url)
    await database.write(STORE.run, [{"key": "k", "value": "before"}])
    others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
    await execute(postgres_url, f"SELECT pg_terminate_backend(pid, 5000) {others}")
    await database.write(STORE.run, [{"key": "k", "value": "after"}])
    assert await database.read(meta.get, "k") == "after"
    await database.close()
