"""The puzzles that each player has solved."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "solved_puzzles",
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("puzzle_id", sa.Text(), nullable=False),
        sa.Column("helped", sa.Boolean(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_solved_puzzles_player_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player_id", "puzzle_id", name=op.f("pk_solved_puzzles")),
    )
