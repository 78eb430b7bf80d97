"""Players that are programs."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("players", sa.Column("program", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.create_index(
        "ix_players_programs",
        "players",
        ["id"],
        sqlite_where=sa.text("program = 1"),
        postgresql_where=sa.text("program"),
    )
