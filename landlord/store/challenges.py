"""Challenges are stored so that their limits, and their answers, hold on every node."""

from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, or_, select, update

from landlord.store.tables import challenges


class Challenge(NamedTuple):
    id: str
    sender: str
    recipient: str
    desk_id: str
    sent_at: int
    outcome: str | None = None


def add(connection: Connection, new: Challenge, since: int, vet: Callable[[list[Challenge], Challenge], None]) -> None:
    """`vet` sees the sender's and the recipient's challenges after `since`, and raises to refuse the new one."""
    either = or_(challenges.c.sender == new.sender, challenges.c.recipient == new.recipient)
    earlier = connection.execute(select(challenges).where(either, challenges.c.sent_at > since))
    vet([Challenge(*row) for row in earlier], new)
    connection.execute(insert(challenges), new._asdict())


def find(connection: Connection, challenge_id: str) -> Challenge | None:
    row = connection.execute(select(challenges).where(challenges.c.id == challenge_id)).first()
    return None if row is None else Challenge(*row)


def unanswered(connection: Connection, player: str, since: int) -> list[Challenge]:
    """Those to the player and from them, oldest first."""
    either = or_(challenges.c.sender == player, challenges.c.recipient == player)
    query = select(challenges).where(either, challenges.c.sent_at > since, challenges.c.outcome.is_(None))
    return [Challenge(*row) for row in connection.execute(query.order_by(challenges.c.sent_at))]


def end(connection: Connection, challenge_id: str, outcome: str) -> None:
    connection.execute(update(challenges).where(challenges.c.id == challenge_id).values(outcome=outcome))


def delete_before(connection: Connection, before: int) -> None:
    connection.execute(delete(challenges).where(challenges.c.sent_at < before))
