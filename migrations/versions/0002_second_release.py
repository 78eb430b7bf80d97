"""What the second release adds."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _formats_of_nodes()
    _desks_set_aside()
    _meetings()


def _formats_of_nodes() -> None:
    """The column has no default, so a node of the first release that wakes up later cannot take a lease."""
    op.execute("DELETE FROM nodes")
    op.add_column("nodes", sa.Column("format", sa.Integer(), nullable=False))


def _desks_set_aside() -> None:
    op.create_table(
        "set_aside",
        sa.Column("number", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("desk_id", sa.Text(), nullable=False),
        sa.Column("version", sa.BigInteger(), nullable=False),
        sa.Column("body", sa.LargeBinary(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("cause", sa.Text(), nullable=False),
        sa.Column("detail", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("number", name=op.f("pk_set_aside")),
    )
    op.create_index(op.f("ix_set_aside_desk_id"), "set_aside", ["desk_id"])


def _meetings() -> None:
    op.create_table(
        "meetings",
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("other_id", sa.Text(), nullable=False),
        sa.Column("hands", sa.Double(), nullable=False),
        sa.Column("last_at", sa.BigInteger(), nullable=False),
        *(
            sa.ForeignKeyConstraint([column], ["players.id"], name=op.f(f"fk_meetings_{column}"), ondelete="CASCADE")
            for column in ("player_id", "other_id")
        ),
        sa.PrimaryKeyConstraint("player_id", "other_id", name=op.f("pk_meetings")),
        sqlite_with_rowid=False,
    )
    op.create_index(op.f("ix_meetings_other_id"), "meetings", ["other_id"])
    op.add_column("hand_players", sa.Column("discount", sa.Text(), nullable=True))
