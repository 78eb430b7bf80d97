"""The two ways into a private desk: the secret in its link, and its code."""

import secrets

from landlord.store import directory
from landlord.store.database import Database


def new_invite() -> str:
    return secrets.token_hex(12)


async def free_code(database: Database) -> str:
    while True:
        code = f"{secrets.randbelow(10**8):08}"
        if await database.read(directory.desk_with_code, code) is None:
            return code
