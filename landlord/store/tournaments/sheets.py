"""All that is stored of one tournament, secrets included."""

from typing import NamedTuple

import orjson
from sqlalchemy import Connection, select

from landlord.desk.state import Board, Player
from landlord.protocol.tournaments import EntryState
from landlord.store.players import SHOWN, player_of
from landlord.store.tables import accounts, players, tournament_boards, tournament_results
from landlord.store.tables import tournament_entries as entries
from landlord.store.tournaments import rows
from landlord.store.tournaments.entries import ENTERED
from landlord.store.tournaments.rows import Tournament

# Anyone can make a second guest to preview the day's deals, so its standings list only these players.
IN_DAYS_STANDINGS = players.c.id.in_(select(accounts.c.player_id)) & ~players.c.banned & ~players.c.program


class Entrant(NamedTuple):
    player: Player
    state: EntryState
    listed: bool
    banned: bool
    desk: int | None
    seat: int | None


class Result(NamedTuple):
    board: int
    seat: int
    score: int
    player_id: str | None  # None for a bot, and for a player who has been deleted
    hand_id: str
    landlord: int | None


class Reference(NamedTuple):
    hand_id: str
    landlord: int | None
    scores: list[int]


class Sheet(NamedTuple):
    tournament: Tournament
    director: Player | None
    deals: list[Board]
    entrants: dict[str, Entrant]  # in the order in which they came
    results: list[Result]
    references: dict[int, Reference]  # by board


def read(connection: Connection, tournament_id: str) -> Sheet:
    """The tournament's row is read first, so the rest is at least as new as its version."""
    tournament = rows.find(connection, tournament_id)
    if tournament is None:
        raise rows.not_found()
    director = connection.execute(select(*SHOWN).where(players.c.id == tournament.director_id)).first()
    people = (
        select(*SHOWN, players.c.banned, IN_DAYS_STANDINGS.label("ranks"), *entries.c["state", "desk", "seat"])
        .join_from(entries, players)
        .where(entries.c.tournament_id == tournament_id)
        .order_by(entries.c.since, entries.c.player_id)
    )
    entrants = {}
    for row in connection.execute(people):
        listed = row.state in ENTERED and (bool(row.ranks) or not tournament.day)
        entrants[row.id] = Entrant(player_of(row), row.state, listed, row.banned, row.desk, row.seat)
    scored = select(*tournament_results.c[Result._fields]).where(tournament_results.c.tournament_id == tournament_id)
    results = list(map(Result._make, connection.execute(scored).all()))
    boards = connection.execute(select(tournament_boards).where(tournament_boards.c.tournament_id == tournament_id))
    references = {
        row.number: Reference(row.hand_id, row.landlord, orjson.loads(row.scores)) for row in boards if row.hand_id
    }
    deals = rows.deals(connection, tournament)
    return Sheet(tournament, player_of(director) if director else None, deals, entrants, results, references)
