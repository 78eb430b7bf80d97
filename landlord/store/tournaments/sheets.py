"""All that is stored of one tournament, secrets included."""

from bisect import bisect_right
from collections.abc import AsyncIterator, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

import orjson
from sqlalchemy import Column, Connection, Select, exists, select, tuple_

from landlord.desk.state import Board, Player
from landlord.protocol.tournaments import EntryState
from landlord.store.database import Database
from landlord.store.players import SHOWN, player_of
from landlord.store.tables import accounts, players, tournament_boards, tournament_results
from landlord.store.tables import tournament_entries as entries
from landlord.store.tournaments import rows
from landlord.store.tournaments.entries import ENTERED
from landlord.store.tournaments.rows import Tournament

# Anyone can make a second guest to preview the day's deals, so its standings list only these players.
IN_DAYS_STANDINGS = exists().where(accounts.c.player_id == players.c.id) & ~players.c.banned & ~players.c.program
ROWS_AT_ONCE = 1000  # so that reading a full day never holds up the desks for long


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
    results: list[Result]  # in the order of their boards
    references: dict[int, Reference]  # by board

    def results_through(self, board: int) -> int:
        """How many of the results are of this board or an earlier one."""
        return bisect_right(self.results, board, key=itemgetter(0))

    def played_boards(self) -> set[int]:
        numbers = range(1, self.tournament.total + 1)
        return {number for number in numbers if self.results_through(number) > self.results_through(number - 1)}


async def read(database: Database, tournament_id: str) -> Sheet:
    """The tournament's row is read first, so the rest is at least as new as its version."""
    tournament, director, deals = await database.read(_head, tournament_id)
    people = (
        select(*entries.c["player_id", "state", "desk", "seat", "since"], IN_DAYS_STANDINGS)
        .add_columns(*players.c["name", "program", "face", "banned"])
        .join_from(entries, players)
        .where(entries.c.tournament_id == tournament_id)
    )
    arrivals = []
    async for page in _pages(database, people, entries.c.player_id):
        for player_id, state, desk, seat, since, ranks, name, program, face, banned in page:
            player = Player(player_id, name, program=program, face=face)
            listed = state in ENTERED and (bool(ranks) or not tournament.day)
            arrivals.append((since, player_id, Entrant(player, state, listed, banned, desk, seat)))
    arrivals.sort(key=itemgetter(0))
    entrants = {player_id: entrant for _, player_id, entrant in arrivals}
    scored = select(*tournament_results.c[Result._fields]).where(tournament_results.c.tournament_id == tournament_id)
    results: list[Result] = []
    async for page in _pages(database, scored, *tournament_results.c["board", "hand_id", "seat"]):
        results += map(Result._make, page)
    return Sheet(tournament, director, deals, entrants, results, await database.read(_references, tournament_id))


def _head(connection: Connection, tournament_id: str) -> tuple[Tournament, Player | None, list[Board]]:
    tournament = rows.find(connection, tournament_id)
    if tournament is None:
        raise rows.not_found()
    director = connection.execute(select(*SHOWN).where(players.c.id == tournament.director_id)).first()
    return tournament, player_of(director) if director else None, rows.deals(connection, tournament)


def _references(connection: Connection, tournament_id: str) -> dict[int, Reference]:
    boards = connection.execute(select(tournament_boards).where(tournament_boards.c.tournament_id == tournament_id))
    return {row.number: Reference(row.hand_id, row.landlord, orjson.loads(row.scores)) for row in boards if row.hand_id}


async def _pages(database: Database, query: Select[Any], *key: Column[Any]) -> AsyncIterator[Sequence[Any]]:
    """The query's rows in the order of `key`, which is unique among them."""
    first = following = query.order_by(*key).limit(ROWS_AT_ONCE)
    while True:
        yield (page := await database.read(_fetch, following))
        if len(page) < ROWS_AT_ONCE:
            return
        following = first.where(tuple_(*key) > tuple(page[-1]._mapping[column] for column in key))


def _fetch(connection: Connection, query: Select[Any]) -> Sequence[Any]:
    return connection.execute(query).all()
