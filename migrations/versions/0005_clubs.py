"""Clubs, their members and their scores."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"
_PARENTS = {"club_id": "clubs.id", "player_id": "players.id", "other_id": "players.id", "hand_number": "hands.number"}


def upgrade() -> None:
    op.create_table(
        "clubs",
        *_columns(sa.Text, "id", "name", "invite"),
        *_columns(sa.LargeBinary, "options"),
        *_columns(sa.Boolean, "approval"),
        *_columns(sa.Integer, "hands", "evening"),
        *_columns(sa.BigInteger, "played_at"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_clubs")),
    )
    _child("club_members", _columns(sa.Text, "player_id"), _columns(sa.Text, "role") + _columns(sa.BigInteger, "since"))
    _child(
        "club_scores",
        _columns(sa.Integer, "evening") + _columns(sa.Text, "player_id"),
        _columns(sa.BigInteger, "score") + _columns(sa.Integer, "hands", "wins"),
    )
    _child(
        "club_rivals",
        _columns(sa.Text, "player_id", "other_id"),
        _columns(sa.Integer, "against", "against_wins", "together", "together_wins")
        + _columns(sa.BigInteger, "points"),
    )
    number = sa.Column("hand_number", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False)
    _child("club_hands", [number], _columns(sa.LargeBinary, "scores"))


def _columns(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind(), nullable=False) for name in names]


def _child(table: str, key: list[sa.Column[Any]], values: list[sa.Column[Any]]) -> None:
    """A table whose key begins with a club, and whose rows go with whatever they refer to."""
    names = ["club_id", *(column.name for column in key)]
    references = [name for name in names if name in _PARENTS]
    op.create_table(
        table,
        *_columns(sa.Text, "club_id"),
        *key,
        *values,
        *(
            sa.ForeignKeyConstraint([name], [_PARENTS[name]], name=op.f(f"fk_{table}_{name}"), ondelete="CASCADE")
            for name in references
        ),
        sa.PrimaryKeyConstraint(*names, name=op.f(f"pk_{table}")),
    )
    for name in references[1:]:
        op.create_index(op.f(f"ix_{table}_{name}"), table, [name])
