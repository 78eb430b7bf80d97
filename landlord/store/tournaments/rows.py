"""A tournament's own row and its boards: making it, finding it, moving it on and clearing it away."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import orjson
from sqlalchemy import ColumnElement, Connection, and_, bindparam, delete, exists, func, insert, or_, select, update

from landlord.desk.state import ERASED_NAME, Board
from landlord.protocol import wire
from landlord.protocol.options import Options, with_defaults
from landlord.protocol.refusal import Refusal
from landlord.protocol.tournaments import MAX_DIRECTED, Admission, Stage, TournamentStatus
from landlord.store import clubs
from landlord.store.meta import upsert
from landlord.store.tables import desks, hands, players, tournament_boards, tournament_results
from landlord.store.tables import tournaments as table

ERASED = {"name": ERASED_NAME, "message": None, "message_key": None}  # all that its director wrote
_DEFAULTS = with_defaults()  # An older release stored fewer options.
_NEEDING_CARE = select(table).where(
    table.c.entrants.is_(None),
    or_(table.c.stage.is_not(None), table.c.ends_at <= bindparam("now"), table.c.status == "ended"),
)


class Tournament(NamedTuple):
    """The columns of `tournaments`, which explains them."""

    id: str
    name: str
    format: wire.TournamentFormat
    status: TournamentStatus
    options: Options
    boards: int
    rounds: int
    created_at: int
    ends_at: int
    admit: Admission = "anyone"
    day: str | None = None
    director_id: str | None = None
    club_id: str | None = None
    request_key: str | None = None
    invite: str | None = None
    code: str | None = None
    message: str | None = None
    message_key: str | None = None
    round: int = 0
    board: int = 0
    closed: int = 0
    stage: Stage | None = None
    due_at: int | None = None
    paused: bool = False
    entrants: int | None = None
    version: int = 0

    @property
    def total(self) -> int:
        return self.boards * self.rounds

    def desk_code(self, *parts: object) -> str:
        """Desks' codes are unique, so a desk cannot be opened twice, and is found again after a crash."""
        return "-".join(map(str, (self.id, *parts)))


def not_found() -> Refusal:
    return Refusal("not_found", "there is no such tournament")


def refusal(rule: str, message: str) -> Refusal:
    return Refusal("forbidden", message, rule=rule)


def check_not_ended(tournament: Tournament) -> None:
    if tournament.status == "ended":
        raise refusal("ended", "this tournament has ended")


def tournament_of(row: Any) -> Tournament:
    fields = {name: getattr(row, name) for name in Tournament._fields}
    return Tournament(**fields | {"options": _DEFAULTS | orjson.loads(row.options)})


def find(connection: Connection, tournament_id: str) -> Tournament | None:
    return _first(connection, table.c.id == tournament_id)


def of_day(connection: Connection, day: str) -> Tournament | None:
    return _first(connection, table.c.day == day)


def with_code(connection: Connection, code: str) -> Tournament | None:
    return _first(connection, table.c.code == code)


def lock(connection: Connection, tournament_id: str) -> Tournament:
    row = connection.execute(select(table).where(table.c.id == tournament_id).with_for_update(key_share=True)).first()
    if row is None:
        raise not_found()
    return tournament_of(row)


def lock_player(connection: Connection, player_id: str) -> None:
    if connection.scalar(select(players.c.id).where(players.c.id == player_id).with_for_update()) is None:
        raise Refusal("unauthorized", "the token is unknown")


def create(connection: Connection, new: Tournament, seeds: Sequence[str]) -> Tournament:
    """Gives the earlier one instead, if the day has one, or its director has sent this request's key before."""
    if new.director_id:
        lock_player(connection, new.director_id)
        own = table.c.director_id == new.director_id
        if new.request_key and (earlier := _first(connection, own & (table.c.request_key == new.request_key))):
            return earlier
        if new.club_id:
            clubs.check_member(connection, new.club_id, new.director_id)
        if connection.execute(select(func.count()).where(own, table.c.status != "ended")).scalar_one() >= MAX_DIRECTED:
            raise refusal("too_many_tournaments", f"you already direct {MAX_DIRECTED} tournaments; end one first")
    adding = upsert(connection, table).values(new._asdict() | {"options": orjson.dumps(new.options)})
    if connection.scalar(adding.on_conflict_do_nothing(index_elements=["day"]).returning(table.c.id)) is None:
        return tournament_of(connection.execute(select(table).where(table.c.day == new.day)).one())
    boards = [{"tournament_id": new.id, "number": number, "seed": seed} for number, seed in enumerate(seeds, 1)]
    connection.execute(insert(tournament_boards), boards)
    return new


def change(connection: Connection, tournament_id: str, **values: Any) -> None:
    connection.execute(update(table).where(table.c.id == tournament_id).values(version=table.c.version + 1, **values))


def advance(connection: Connection, seen: Tournament, values: dict[str, Any]) -> bool:
    """Change it only if it is still as it was seen, so that two nodes cannot both take a step."""
    unchanged = update(table).where(table.c.id == seen.id, table.c.version == seen.version)
    return bool(connection.execute(unchanged.values(version=seen.version + 1, **values)).rowcount)


def ending(tournament: Tournament, now: int) -> dict[str, Any]:
    """The values that end it, which closes every board."""
    over = {"stage": None, "due_at": None, "paused": False, "code": None}
    return {"status": "ended", "ends_at": now, "closed": tournament.total, **over}


def deals(connection: Connection, tournament: Tournament) -> list[Board]:
    """Every board, labelled as for a desk that has no number."""
    boards, t = tournament_boards, tournament
    query = select(boards.c.number, boards.c.seed).where(boards.c.tournament_id == t.id).order_by(boards.c.number)
    return [
        Board(
            seed,
            {
                "tournament": t.id,
                "format": t.format,
                "day": t.day,
                "number": number,
                "of": t.total,
                "round": (number - 1) // t.boards + 1,
                "rounds": t.rounds,
                "desk": None,
            },
        )
        for number, seed in connection.execute(query)
    ]


def open_desks(connection: Connection, tournament: Tournament) -> dict[str, str]:
    """The id of each of its desks, by code."""
    query = select(desks.c.code, desks.c.id).where(desks.c.code.startswith(tournament.desk_code("")))
    return {row.code: row.id for row in connection.execute(query)}


def needing_care(connection: Connection, now: int) -> list[Tournament]:
    """Live ones under way, those whose time is up, and those whose final places are not stored yet."""
    return [tournament_of(row) for row in connection.execute(_NEEDING_CARE, {"now": now})]


def versions(connection: Connection, tournament_ids: Collection[str]) -> dict[str, int]:
    query = select(table.c.id, table.c.version).where(table.c.id.in_(tournament_ids))
    return {row.id: row.version for row in connection.execute(query)}


def forget_director(connection: Connection, player_id: str) -> None:
    """What they wrote goes, since a tournament is often named after its director."""
    own = update(table).where(table.c.director_id == player_id)
    connection.execute(own.values(version=table.c.version + 1, request_key=None, **ERASED))
    # Nobody could end a pause, or start one that waits. Its time is up instead, so the conductor ends it.
    connection.execute(own.values(paused=False))
    connection.execute(own.where(table.c.status == "open").values(ends_at=table.c.created_at))


def take_down(connection: Connection, tournament_id: str, now: int) -> None:
    tournament = lock(connection, tournament_id)
    if tournament.day:
        raise Refusal("forbidden", "the day's deals are the server's own; daily_boards = 0 switches them off")
    change(connection, tournament_id, **ERASED, **({} if tournament.status == "ended" else ending(tournament, now)))


def first_old(connection: Connection, own_before: int, days_before: int) -> Tournament | None:
    """A day that nobody played is kept no longer than a player's own tournament."""
    unplayed = ~exists().where(tournament_results.c.tournament_id == table.c.id)
    old = or_(table.c.ends_at < days_before, and_(table.c.ends_at < own_before, table.c.day.is_(None) | unplayed))
    return _first(connection, table.c.entrants.is_not(None) & old)


def clear_away(connection: Connection, tournament: Tournament) -> None:
    """Players keep their hands, and the champions' go."""
    references = select(tournament_boards.c.hand_id).where(tournament_boards.c.tournament_id == tournament.id)
    connection.execute(delete(hands).where(hands.c.id.in_(references)))
    connection.execute(delete(table).where(table.c.id == tournament.id))


def _first(connection: Connection, which: ColumnElement[bool]) -> Tournament | None:
    row = connection.execute(select(table).where(which)).first()
    return None if row is None else tournament_of(row)
