import asyncpg

from tests.server.test_erasing import leave_traces_and_erase


async def test_an_erased_name_leaves_the_desks_of_another_node(nodes, connect, postgres_url):
    playing, erasing = nodes(2)
    await leave_traces_and_erase(playing, connect, erasing)
    database = await asyncpg.connect(postgres_url)
    rows = await database.fetch(
        "SELECT body FROM journal UNION ALL SELECT listing FROM desks UNION ALL SELECT name::bytea FROM seats"
    )
    await database.close()
    stored = b"".join(row[0] for row in rows)
    assert b"guest" in stored and b"Erasmus" not in stored
