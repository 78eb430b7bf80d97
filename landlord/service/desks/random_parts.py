"""The random parts of a desk: its id and seed, and a private desk's invite and code."""

import secrets
from random import Random

from landlord.desk.policy import POLICIES
from landlord.desk.spec import DeskSpec
from landlord.desk.state import Desk
from landlord.store import directory
from landlord.store.database import Database
from landlord.store.tournaments import rows

ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def empty_desk(spec: DeskSpec, rng: Random, now: int) -> Desk:
    """The desk before the `Open` command seats its players."""
    return Desk(
        id=_random_text(rng, 12),
        seed=rng.randbytes(32).hex(),
        last_turn=rng.randrange(2**52),
        waiting_since=now,
        active_at=now,
        options=spec.options,
        policy_name=spec.policy,
        invite=new_invite(rng) if spec.code and not POLICIES[spec.policy].reserved_seats else None,
        code=spec.code,
        boards=spec.boards,
        club=spec.club,
    )


def new_invite(rng: Random) -> str:
    return _random_text(rng, 20)


async def free_code(database: Database) -> str:
    """Desks and tournaments share the lobby's box for codes."""
    while True:
        code = f"{secrets.randbelow(10**8):08}"
        if not await database.read(directory.desk_with_code, code) and not await database.read(rows.with_code, code):
            return code


def _random_text(rng: Random, length: int) -> str:
    return "".join(rng.choice(ID_LETTERS) for _ in range(length))
