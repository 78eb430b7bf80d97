"""Faces, moderators, approved accounts, recent chat and reports."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("players", sa.Column("face", sa.Integer(), nullable=True))
    for table, flag in ("players", "moderator"), ("players", "approved"), ("accounts", "set_by_moderator"):
        op.add_column(table, sa.Column(flag, sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("admin_log", sa.Column("moderator", sa.Text(), nullable=True))
    op.create_table(
        "chat_lines",
        sa.Column("number", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        *_line(outlasts_player=False),
        sa.Column("seated", sa.Text(), nullable=False),
        _player("chat_lines", "player_id"),
        sa.PrimaryKeyConstraint("number", name=op.f("pk_chat_lines")),
    )
    op.create_table(
        "reports",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        *_texts("reporter_id"),
        sa.Column("player_id", sa.Text(), nullable=True),
        *_texts("name", "reason", "note"),
        sa.Column("outcome", sa.Text(), nullable=True),
        _player("reports", "reporter_id"),
        _player("reports", "player_id"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_reports")),
    )
    op.create_table(
        "report_lines",
        sa.Column("report_id", sa.Text(), nullable=False),
        sa.Column("number", sa.BigInteger(), nullable=False),
        *_line(outlasts_player=True),
        sa.ForeignKeyConstraint(
            ["report_id"], ["reports.id"], name=op.f("fk_report_lines_report_id"), ondelete="CASCADE"
        ),
        _player("report_lines", "player_id"),
        sa.PrimaryKeyConstraint("report_id", "number", "at", name=op.f("pk_report_lines")),
    )
    for table, *columns in (
        ("chat_lines", "at"),
        ("chat_lines", "desk_id"),
        ("chat_lines", "player_id"),
        ("reports", "at", "id"),
        ("reports", "reporter_id"),
        ("reports", "player_id"),
        ("report_lines", "player_id"),
    ):
        op.create_index(op.f("_".join(["ix", table, *columns])), table, columns)


def _texts(*names: str) -> list[sa.schema.SchemaItem]:
    return [sa.Column(name, sa.Text(), nullable=False) for name in names]


def _line(*, outlasts_player: bool) -> list[sa.schema.SchemaItem]:
    return [
        sa.Column("at", sa.BigInteger(), nullable=False),
        *_texts("desk_id"),
        sa.Column("player_id", sa.Text(), nullable=outlasts_player),
        *_texts("text"),
        sa.Column("phrase", sa.Boolean(), nullable=False),
    ]


def _player(table: str, column: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], ["players.id"], name=op.f(f"fk_{table}_{column}"), ondelete="CASCADE")
