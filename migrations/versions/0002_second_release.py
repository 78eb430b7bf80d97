"""What the second release adds."""

import zlib
from contextlib import suppress

import orjson
import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _formats_of_nodes()
    _desks_set_aside()
    _meetings()
    _summaries_of_hands()
    _wild_ratings()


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


def _summaries_of_hands() -> None:
    op.add_column("hands", sa.Column("summary", sa.LargeBinary(), nullable=True))
    page = sa.text("SELECT number, record FROM hands WHERE number > :after ORDER BY number LIMIT 1000")
    fill = sa.text("UPDATE hands SET summary = :summary WHERE number = :number")
    connection, after = op.get_bind(), -1
    while rows := connection.execute(page, {"after": after}).all():
        connection.execute(fill, [{"number": number, "summary": _summary(record)} for number, record in rows])
        after = rows[-1].number


def _summary(stored: bytes) -> bytes | None:
    """One damaged record must not keep the whole database from opening."""
    with suppress(zlib.error, ValueError, LookupError, TypeError):
        record = orjson.loads(zlib.decompress(stored))
        makers = [[move["by"] for move in record["moves"] if move["seat"] == seat] for seat in range(3)]
        carried = [3 * each.count("stand_in") > len(each) for each in makers]
        return orjson.dumps(
            [record["ended_at"], record["quick"], record["players"], record["result"]["landlord"], carried]
        )
    return None


def _wild_ratings() -> None:
    op.add_column("standings", sa.Column("wild_rating", sa.Integer(), nullable=True))
    op.add_column("standings", sa.Column("wild_mu", sa.Double(), nullable=False, server_default="1500"))
    op.add_column("standings", sa.Column("wild_sigma", sa.Double(), nullable=False, server_default="120"))
    op.add_column("standings", sa.Column("wild_hands", sa.Integer(), nullable=False, server_default="0"))
    op.create_index(op.f("ix_standings_wild_rating_player_id"), "standings", ["wild_rating", "player_id"])
    op.add_column("hand_players", sa.Column("wild", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.drop_index("ix_hand_players_rated", "hand_players")
    rated = sa.text("rating IS NOT NULL")
    columns = ["player_id", "wild", "hand_number", "rating", "rating_change"]
    op.create_index("ix_hand_players_rated", "hand_players", columns, sqlite_where=rated, postgresql_where=rated)
