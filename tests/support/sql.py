import asyncpg


async def execute(url, *statements):
    """On a PostgreSQL database, from outside the product."""
    connection = await asyncpg.connect(url)
    try:
        for statement in statements:
            await connection.execute(statement)
    finally:
        await connection.close()
