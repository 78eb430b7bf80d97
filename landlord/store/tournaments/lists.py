"""Lists of tournaments, each as one player sees it, newest first."""

from datetime import date, timedelta
from typing import Any, NamedTuple
from unicodedata import normalize

from sqlalchemy import ColumnElement, Connection, Select, and_, func, or_, select, tuple_

from landlord.desk import public
from landlord.protocol.refusal import Refusal
from landlord.protocol.tournaments import AdminTournament, TournamentBase, TournamentSummary
from landlord.records.build import timestamp
from landlord.store import clubs
from landlord.store.players import by_id
from landlord.store.tables import club_members, players, tournament_results
from landlord.store.tables import tournament_entries as entries
from landlord.store.tables import tournaments as table
from landlord.store.tournaments import rows
from landlord.store.tournaments.entries import ENTERED
from landlord.store.tournaments.rows import Tournament
from landlord.store.tournaments.sheets import IN_DAYS_STANDINGS

Listed = list[tuple[str, TournamentSummary]]  # each with the cursor of the page after it
_OWN = entries.alias("own")
_ENTRANTS = (
    select(func.count())
    .select_from(entries.join(players))
    .where(entries.c.tournament_id == table.c.id, entries.c.state.in_(ENTERED))
    .where(table.c.day.is_(None) | IN_DAYS_STANDINGS)
    .scalar_subquery()
)
_LISTED = func.coalesce(table.c.entrants, _ENTRANTS).label("listed")


class Page(NamedTuple):
    cursor: str = ""
    limit: int | None = None

    def of(self, query: Select[Any]) -> Select[Any]:
        order = table.c.created_at, table.c.id
        if self.cursor:
            created_at, _, tournament_id = self.cursor.partition(".")
            query = query.where(tuple_(*order) < (int(created_at), tournament_id))
        return query.order_by(*(column.desc() for column in order)).limit(self.limit)


def own(connection: Connection, player_id: str, page: Page) -> Listed:
    """Those that they direct or have entered, without the day's deals and those of clubs that they have left."""
    member = club_members.c.player_id == player_id, club_members.c.role.in_(clubs.INSIDERS)
    reachable = table.c.club_id.is_(None) | table.c.club_id.in_(select(club_members.c.club_id).where(*member))
    return _list(connection, player_id, and_(_involving(player_id), table.c.day.is_(None), reachable), page)


def of_club(connection: Connection, club_id: str, player_id: str, page: Page) -> Listed:
    clubs.check_member(connection, club_id, player_id)
    return _list(connection, player_id, table.c.club_id == club_id, page)


def days(connection: Connection, player_id: str, page: Page) -> Listed:
    if connection.scalar(select(players.c.id).where(players.c.id == player_id)) is None:
        raise Refusal("not_found", "there is no such player")
    return _list(connection, player_id, _days_played(player_id), page)


def streak(connection: Connection, player_id: str, today: date) -> int:
    """Today does not break it until today is over."""
    played = set(connection.scalars(select(table.c.day).where(_days_played(player_id))))
    last = day = today if today.isoformat() in played else today - timedelta(1)
    while day.isoformat() in played:
        day -= timedelta(1)
    return (last - day).days


def everything(connection: Connection, player_id: str) -> list[dict[str, Any]]:
    """For the player's own download."""
    spoken = select(table.c.id, table.c.message).where(table.c.director_id == player_id)
    messages = {row.id: row.message for row in connection.execute(spoken)}
    listed = _list(connection, player_id, _involving(player_id), Page())
    return [{**summary, "message": messages.get(summary["id"])} for _, summary in listed]


def for_admin(connection: Connection, search: str, page: Page) -> list[tuple[str, AdminTournament]]:
    """Every player's, by part of a name, or a whole id, code or director's id."""
    whole = "".join(normalize("NFKC", search).split())  # A code may be typed in groups, or in full-width digits.
    named = table.c.name.icontains(normalize("NFC", search), autoescape=True)
    matches = or_(named, *(column == whole for column in table.c["id", "code", "director_id"]))
    found = connection.execute(page.of(select(table, _LISTED).where(table.c.day.is_(None), matches))).all()
    people = {id_: public.player(each) for id_, each in by_id(connection, [row.director_id for row in found]).items()}
    return [
        (
            _cursor(row),
            {
                **base(rows.tournament_of(row), row.listed),
                "director": people.get(row.director_id),
                "message": row.message,
            },
        )
        for row in found
    ]


def base(tournament: Tournament, entrants: int) -> TournamentBase:
    return {
        "id": tournament.id,
        "name": tournament.name,
        "format": tournament.format,
        "status": tournament.status,
        "day": tournament.day,
        "club": tournament.club_id,
        "created_at": timestamp(tournament.created_at),
        "boards": tournament.boards,
        "rounds": tournament.rounds,
        "entrants": entrants,
    }


def _cursor(row: Any) -> str:
    return f"{row.created_at}.{row.id}"


def _involving(player_id: str) -> ColumnElement[bool]:
    entered = select(entries.c.tournament_id).where(entries.c.player_id == player_id)
    return or_(table.c.director_id == player_id, table.c.id.in_(entered))


def _days_played(player_id: str) -> ColumnElement[bool]:
    results = tournament_results.c
    return table.c.day.is_not(None) & table.c.id.in_(
        select(results.tournament_id).where(results.player_id == player_id)
    )


def _list(connection: Connection, player_id: str, which: ColumnElement[bool], page: Page) -> Listed:
    results = tournament_results.c
    played = select(func.count()).where(results.player_id == player_id, results.tournament_id == table.c.id)
    query = (
        select(table, *_OWN.c["state", "place", "percent"], played.scalar_subquery().label("played"))
        .add_columns(_LISTED)
        .outerjoin(_OWN, (_OWN.c.tournament_id == table.c.id) & (_OWN.c.player_id == player_id))
        .where(which)
    )
    return [
        (
            _cursor(row),
            {
                **base(rows.tournament_of(row), row.listed),
                "directing": row.director_id == player_id,
                "state": row.state,
                "played": row.played,
                "place": row.place,
                "percent": row.percent,
            },
        )
        for row in connection.execute(page.of(query))
    ]
