"""The schema. `migrations/` builds it, and a test holds the two equal. Times are milliseconds since the epoch."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
    text,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    }
)
Serial = BigInteger().with_variant(Integer, "sqlite")  # SQLite counts up only in a plain INTEGER key
_RATED = text("rating IS NOT NULL")

meta = Table(
    "meta",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("seen_at", BigInteger, nullable=False),  # to the hour
    Column("kept", Boolean, nullable=False, server_default=false()),  # has a hand, a solved puzzle or an account
    Column("banned", Boolean, nullable=False, server_default=false()),
    Column("muted_until", BigInteger, nullable=False, server_default="0"),
    Column("face", Integer),  # null until the player chooses one
    Column("moderator", Boolean, nullable=False, server_default=false()),
    Column("approved", Boolean, nullable=False, server_default=false()),
    Column("program", Boolean, nullable=False, server_default=false()),
    Index("ix_players_programs", "id", sqlite_where=text("program = 1"), postgresql_where=text("program")),
    Index(None, "kept", "seen_at"),
    Index(None, "created_at", "id"),
)

tokens = Table(
    "tokens",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("player_id", ForeignKey("players.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("created_at", BigInteger, nullable=False),
)

accounts = Table(
    "accounts",
    metadata,
    Column("player_id", ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("username", Text, nullable=False),
    Column("username_key", Text, nullable=False, unique=True),
    Column("password_hash", Text, nullable=False),
    Column("set_by_moderator", Boolean, nullable=False, server_default=false()),  # If so, a moderator knows it.
)

# A player's one-time link to another browser.
transfers = Table(
    "transfers",
    metadata,
    Column("player_id", ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("hash", Text, nullable=False, unique=True),
    Column("expires_at", BigInteger, nullable=False),
)

# Failed logins are stored, so that a restart or another node does not allow more guesses.
login_tries = Table(
    "login_tries",
    metadata,
    Column("key", Text, primary_key=True),
    Column("expires_at", BigInteger, nullable=False, index=True),
    Column("tries", Integer, nullable=False),
)

# Running totals, so that no page adds up a player's history.
standings = Table(
    "standings",
    metadata,
    Column("player_id", ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("rating", Integer),  # follows from mu and sigma; null before the first rated hand
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("rated_hands", Integer, nullable=False),
    Column("landlord_hands", Integer, nullable=False),
    Column("landlord_wins", Integer, nullable=False),
    Column("peasant_hands", Integer, nullable=False),
    Column("peasant_wins", Integer, nullable=False),
    Column("abandoned", Integer, nullable=False),
    Column("wait_until", BigInteger, nullable=False),
    # The second rating, of hands with wild cards.
    Column("wild_rating", Integer),
    Column("wild_mu", Double, nullable=False, server_default="1500"),
    Column("wild_sigma", Double, nullable=False, server_default="120"),
    Column("wild_hands", Integer, nullable=False, server_default="0"),
    Index(None, "rating", "player_id"),
    Index(None, "wild_rating", "player_id"),
)

solved_puzzles = Table(
    "solved_puzzles",
    metadata,
    Column("player_id", ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("puzzle_id", Text, primary_key=True),
    Column("helped", Boolean, nullable=False),  # false once it has been solved without a hint or the solution
    Column("at", BigInteger, nullable=False),  # of the first time
)

# Two people's rated hands together, the lesser id first.
meetings = Table(
    "meetings",
    metadata,
    Column("player_id", ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("other_id", ForeignKey("players.id", ondelete="CASCADE"), primary_key=True, index=True),
    Column("hands", Double, nullable=False),  # as the count stood at last_at; it fades with time
    Column("last_at", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

nodes = Table(
    "nodes",
    metadata,
    Column("id", Text, primary_key=True),  # of one lease: a node that lost its lease comes back under another
    Column("expires_at", BigInteger, nullable=False),  # by the database's clock
    Column("draining", Boolean, nullable=False, server_default=false()),
    Column("status", LargeBinary),
    Column("format", Integer, nullable=False),  # of the journal rows that it writes
)

presence = Table(
    "presence",
    metadata,
    Column("player_id", Text, primary_key=True),
    Column("node_id", ForeignKey("nodes.id", ondelete="CASCADE"), primary_key=True, index=True),
)

# One row for each live desk. All but its owner follows from the desk's state, for the sake of lists.
desks = Table(
    "desks",
    metadata,
    Column("id", Text, primary_key=True),
    Column("node_id", ForeignKey("nodes.id", ondelete="SET NULL"), index=True),
    Column("code", Text, unique=True),
    Column("phase", Text, nullable=False),
    Column("quick", Boolean, nullable=False),
    Column("vacancy", Integer),  # free seats, or 3 if there is none; null at a private desk
    Column("listing", LargeBinary, nullable=False),
    Index(None, "phase", "id"),
    Index(None, "vacancy", "id"),
    Index(None, "quick", "vacancy", "id"),
)

# A desk is the snapshot in its first row, and the entries of the rows after it.
journal = Table(
    "journal",
    metadata,
    Column("desk_id", Text, primary_key=True),
    Column("version", BigInteger, primary_key=True, autoincrement=False),
    Column("body", LargeBinary, nullable=False),
    sqlite_with_rowid=False,
)

# The journal rows of desks that could not be run.
set_aside = Table(
    "set_aside",
    metadata,
    Column("number", Serial, primary_key=True),
    Column("desk_id", Text, nullable=False, index=True),
    Column("version", BigInteger, nullable=False),
    Column("body", LargeBinary, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("cause", Text, nullable=False),
    Column("detail", Text, nullable=False),
)

# The primary key ensures that a player has only one seat.
seats = Table(
    "seats",
    metadata,
    Column("player_id", Text, primary_key=True),
    Column("desk_id", Text, nullable=False, index=True),
    Column("seat", Integer, nullable=False),
    Column("name", Text, nullable=False),
    Column("offline", Boolean, nullable=False),
    Index(None, "offline", "player_id"),
)

hands = Table(
    "hands",
    metadata,
    Column("number", Serial, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("ended_at", BigInteger, nullable=False),
    Column("record", LargeBinary, nullable=False),  # JSON through zlib, without the names of people
    Column("summary", LargeBinary),  # JSON of what a history shows; null only where the record was found damaged
)

hand_players = Table(
    "hand_players",
    metadata,
    Column("player_id", Text, primary_key=True),
    Column("hand_number", ForeignKey("hands.number", ondelete="CASCADE"), primary_key=True, index=True),
    Column("seat", Integer, nullable=False),
    Column("landlord", Boolean, nullable=False),
    Column("score", Integer, nullable=False),
    Column("absent", Boolean, nullable=False),  # when the hand ended
    Column("rating", Integer),  # after the hand, if it was rated
    Column("rating_change", Integer),
    Column("discount", Text),  # why a rated hand counted for less, if it did
    Column("wild", Boolean, nullable=False, server_default=false()),  # If so, the ratings here are the wild ones.
    Index(
        "ix_hand_players_rated",
        "player_id",
        "wild",
        "hand_number",
        "rating",
        "rating_change",
        sqlite_where=_RATED,
        postgresql_where=_RATED,
    ),
)

challenges = Table(
    "challenges",
    metadata,
    Column("id", Text, primary_key=True),
    Column("sender", Text, nullable=False, index=True),
    Column("recipient", Text, nullable=False, index=True),
    Column("desk_id", Text, nullable=False),
    Column("sent_at", BigInteger, nullable=False),
    Column("outcome", Text),
)

admin_log = Table(
    "admin_log",
    metadata,
    Column("number", Serial, primary_key=True),
    Column("at", BigInteger, nullable=False),
    Column("address", Text, nullable=False),
    Column("action", Text, nullable=False),
    Column("target", Text, nullable=False),
    Column("detail", Text, nullable=False),
    Column("moderator", Text),  # a player's id; null for the operator
)

# What was said at desks in the last hour, for reports to quote.
chat_lines = Table(
    "chat_lines",
    metadata,
    Column("number", Serial, primary_key=True),
    Column("at", BigInteger, nullable=False, index=True),
    Column("desk_id", Text, nullable=False, index=True),
    Column("player_id", ForeignKey("players.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("text", Text, nullable=False),
    Column("phrase", Boolean, nullable=False),
    Column("seated", Text, nullable=False),
)

reports = Table(
    "reports",
    metadata,
    Column("id", Text, primary_key=True),
    Column("at", BigInteger, nullable=False),
    Column("reporter_id", ForeignKey("players.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("player_id", ForeignKey("players.id", ondelete="CASCADE"), index=True),  # null once they delete their data
    Column("name", Text, nullable=False),  # the player's, when they were reported
    Column("reason", Text, nullable=False),
    Column("note", Text, nullable=False),
    Column("outcome", Text),
    Index(None, "at", "id"),
)

# Copies from chat_lines. SQLite uses a number again once that table is empty, so the time is part of the key.
report_lines = Table(
    "report_lines",
    metadata,
    Column("report_id", ForeignKey("reports.id", ondelete="CASCADE"), primary_key=True),
    Column("number", BigInteger, primary_key=True, autoincrement=False),
    Column("at", BigInteger, primary_key=True, autoincrement=False),
    Column("desk_id", Text, nullable=False),
    Column("player_id", ForeignKey("players.id", ondelete="CASCADE"), index=True),  # null when the report's is
    Column("text", Text, nullable=False),
    Column("phrase", Boolean, nullable=False),
)

clubs = Table(
    "clubs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("invite", Text, nullable=False),
    Column("options", LargeBinary, nullable=False),  # JSON
    Column("approval", Boolean, nullable=False),  # whether newcomers wait for the owner
    Column("hands", Integer, nullable=False),
    Column("evening", Integer, nullable=False),  # of the last hand: the ordinal of the date on which it began
    Column("played_at", BigInteger, nullable=False),  # when the last hand ended
)

club_members = Table(
    "club_members",
    metadata,
    Column("club_id", ForeignKey("clubs.id", ondelete="CASCADE"), primary_key=True),
    Column("player_id", ForeignKey("players.id", ondelete="CASCADE"), primary_key=True, index=True),
    Column("role", Text, nullable=False),  # owner, member, pending or removed
    Column("since", BigInteger, nullable=False),
)

club_scores = Table(
    "club_scores",
    metadata,
    Column("club_id", ForeignKey("clubs.id", ondelete="CASCADE"), primary_key=True),
    Column("evening", Integer, primary_key=True, autoincrement=False),
    Column("player_id", ForeignKey("players.id", ondelete="CASCADE"), primary_key=True, index=True),
    Column("score", BigInteger, nullable=False),
    Column("hands", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
)

# Head-to-head records. Each pair has a row from either side.
club_rivals = Table(
    "club_rivals",
    metadata,
    Column("club_id", ForeignKey("clubs.id", ondelete="CASCADE"), primary_key=True),
    Column("player_id", ForeignKey("players.id", ondelete="CASCADE"), primary_key=True, index=True),
    Column("other_id", ForeignKey("players.id", ondelete="CASCADE"), primary_key=True, index=True),
    Column("against", Integer, nullable=False),
    Column("against_wins", Integer, nullable=False),
    Column("together", Integer, nullable=False),
    Column("together_wins", Integer, nullable=False),
    Column("points", BigInteger, nullable=False),
)

club_hands = Table(
    "club_hands",
    metadata,
    Column("club_id", ForeignKey("clubs.id", ondelete="CASCADE"), primary_key=True),
    Column("hand_number", ForeignKey("hands.number", ondelete="CASCADE"), primary_key=True, index=True),
    Column("scores", LargeBinary, nullable=False),  # JSON, by seat
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("format", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("options", LargeBinary, nullable=False),  # JSON
    Column("boards", Integer, nullable=False),  # in each round
    Column("rounds", Integer, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("ends_at", BigInteger, nullable=False),  # by itself; afterwards, when it did end
    Column("admit", Text, nullable=False),
    Column("day", Text, unique=True),  # YYYY-MM-DD, for the day's deals
    Column("director_id", ForeignKey("players.id", ondelete="SET NULL"), index=True),
    Column("club_id", ForeignKey("clubs.id", ondelete="SET NULL"), index=True),
    Column("request_key", Text),  # chosen by the client that made it, to recognise a repeat
    Column("invite", Text),  # null for the day's deals, which are for everyone
    Column("code", Text, unique=True),
    Column("message", Text),  # the director's last
    Column("message_key", Text),  # chosen by the client that sent it, to recognise a repeat
    Column("round", Integer, nullable=False),
    Column("board", Integer, nullable=False),  # the last that a live one has dealt
    Column("closed", Integer, nullable=False),  # how many boards, from the first
    Column("stage", Text),  # of a live one that is running
    Column("due_at", BigInteger),  # when that stage ends, if it is timed
    Column("paused", Boolean, nullable=False),
    Column("entrants", Integer, index=True),  # null until it has ended and the final places are stored
    Column("version", BigInteger, nullable=False),  # rises with each change to it or its other tables
)

# A board's seed, and its reference result once the champions have played it.
tournament_boards = Table(
    "tournament_boards",
    metadata,
    Column("tournament_id", ForeignKey("tournaments.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("seed", Text, nullable=False),
    Column("hand_id", Text),
    Column("landlord", Integer),
    Column("scores", LargeBinary),  # JSON, by seat
)

tournament_entries = Table(
    "tournament_entries",
    metadata,
    Column("tournament_id", ForeignKey("tournaments.id", ondelete="CASCADE"), primary_key=True),
    Column("player_id", ForeignKey("players.id", ondelete="CASCADE"), primary_key=True, index=True),
    Column("state", Text, nullable=False),
    Column("since", BigInteger, nullable=False),
    Column("desk", Integer),  # its number, and their seat, in the current live round
    Column("seat", Integer),
    Column("place", Integer),  # Both are final.
    Column("percent", Double),
)

# A deleted player's score stays in its field, so that nobody else's percent changes.
tournament_results = Table(
    "tournament_results",
    metadata,
    Column("tournament_id", ForeignKey("tournaments.id", ondelete="CASCADE"), primary_key=True),
    Column("board", Integer, primary_key=True, autoincrement=False),
    Column("hand_id", Text, primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("desk", Integer),
    Column("player_id", ForeignKey("players.id", ondelete="SET NULL")),
    Column("score", BigInteger, nullable=False),
    Column("landlord", Integer),
    Index(None, "player_id", "tournament_id", "board", unique=True),
)
