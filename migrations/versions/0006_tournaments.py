"""Tournaments, their boards, entries and results."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "tournaments",
        *_needed(sa.Text, "id", "name", "format", "status", "admit"),
        *_needed(sa.LargeBinary, "options"),
        *_needed(sa.Integer, "boards", "rounds", "round", "board", "closed"),
        *_needed(sa.BigInteger, "created_at", "ends_at", "version"),
        *_needed(sa.Boolean, "paused"),
        *_optional(sa.Text, "day", "director_id", "club_id", "request_key", "invite", "code", "stage"),
        *_optional(sa.Text, "message", "message_key"),
        *_optional(sa.BigInteger, "due_at"),
        *_optional(sa.Integer, "entrants"),
        _refers("tournaments", "director_id", "players", "SET NULL"),
        _refers("tournaments", "club_id", "clubs", "SET NULL"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_tournaments")),
        *(sa.UniqueConstraint(name, name=op.f(f"uq_tournaments_{name}")) for name in ("day", "code")),
    )
    for name in ("director_id", "club_id", "entrants"):
        op.create_index(op.f(f"ix_tournaments_{name}"), "tournaments", [name])
    _child(
        "tournament_boards",
        _needed(sa.Integer, "number"),
        *_needed(sa.Text, "seed"),
        *_optional(sa.Text, "hand_id"),
        *_optional(sa.Integer, "landlord"),
        *_optional(sa.LargeBinary, "scores"),
    )
    _child(
        "tournament_entries",
        _needed(sa.Text, "player_id"),
        *_needed(sa.Text, "state"),
        *_needed(sa.BigInteger, "since"),
        *_optional(sa.Integer, "desk", "seat", "place"),
        *_optional(sa.Double, "percent"),
        _refers("tournament_entries", "player_id", "players", "CASCADE"),
    )
    op.create_index(op.f("ix_tournament_entries_player_id"), "tournament_entries", ["player_id"])
    _child(
        "tournament_results",
        _needed(sa.Integer, "board") + _needed(sa.Text, "hand_id") + _needed(sa.Integer, "seat"),
        *_needed(sa.BigInteger, "score"),
        *_optional(sa.Text, "player_id"),
        *_optional(sa.Integer, "desk", "landlord"),
        _refers("tournament_results", "player_id", "players", "SET NULL"),
    )
    once = ["player_id", "tournament_id", "board"]
    op.create_index(op.f(f"ix_tournament_results_{'_'.join(once)}"), "tournament_results", once, unique=True)


def _needed(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind(), nullable=False) for name in names]


def _optional(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind()) for name in names]


def _refers(table: str, column: str, parent: str, ondelete: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{parent}.id"], name=op.f(f"fk_{table}_{column}"), ondelete=ondelete)


def _child(table: str, key: list[sa.Column[Any]], *rest: Any) -> None:
    op.create_table(
        table,
        *_needed(sa.Text, "tournament_id"),
        *key,
        *rest,
        _refers(table, "tournament_id", "tournaments", "CASCADE"),
        sa.PrimaryKeyConstraint("tournament_id", *(column.name for column in key), name=op.f(f"pk_{table}")),
    )
