"""Who may look at a tournament, and who is in it."""

from collections.abc import Sequence
from hmac import compare_digest
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Update, bindparam, delete, exists, func, insert, select, update

from landlord.protocol.refusal import Refusal
from landlord.protocol.tournaments import MAX_DAY_ENTRANTS, MAX_DAY_GUESTS, MAX_ENTRANTS, EntryState
from landlord.store import clubs, directory
from landlord.store.players import Identity
from landlord.store.tables import accounts, tournament_results, tournaments
from landlord.store.tables import tournament_entries as table
from landlord.store.tournaments import rows
from landlord.store.tournaments.rows import Tournament, refusal

ENTERED: tuple[EntryState, ...] = ("in", "withdrawn")  # The standings list these.
NOT_PLAYING = {
    "pending": "the director has not let you in yet",
    "withdrawn": "you have withdrawn; enter again first",
    "removed": "the director has removed you from this tournament",
}


class Visit(NamedTuple):
    """A tournament, and one player's part in it."""

    tournament: Tournament
    state: EntryState | None
    desk_id: str | None  # of the desk that holds a seat for them
    last_board: int  # that they have finished; 0 if there is none


def visit(connection: Connection, tournament_id: str, player_id: str | None, invite: str | None = None) -> Visit:
    """Raises `not_found` for an outsider, as for a tournament that does not exist."""
    tournament = rows.find(connection, tournament_id)
    if tournament is None:
        raise rows.not_found()
    found = _part(connection, tournament, player_id)
    if tournament.club_id:
        allowed = clubs.is_member(connection, tournament.club_id, player_id or "")
    elif tournament.invite:
        invited = compare_digest(tournament.invite.encode(), (invite or "").encode())
        allowed = invited or bool(player_id and (found.state or player_id == tournament.director_id))
    else:
        allowed = True
    if not allowed:
        raise rows.not_found()
    return found


def check_playing(found: Visit) -> None:
    rows.check_not_ended(found.tournament)
    if found.state is None:
        raise refusal("not_entered", "enter the tournament first")
    if found.state != "in":
        raise refusal(found.state, NOT_PLAYING[found.state])


def as_director(connection: Connection, tournament_id: str, player_id: str) -> Visit:
    rows.lock(connection, tournament_id)
    found = visit(connection, tournament_id, player_id)
    if found.tournament.director_id != player_id:
        raise refusal("not_director", "only the director may do that")
    return found


def enter(connection: Connection, tournament_id: str, who: Identity, invite: str | None, now: int) -> EntryState:
    """Also brings back someone who has withdrawn. Entering twice changes nothing."""
    player_id = who.player.id
    rows.lock_player(connection, player_id)
    rows.lock(connection, tournament_id)
    tournament, state, _, _ = visit(connection, tournament_id, player_id, invite)
    rows.check_not_ended(tournament)
    if state == "removed":
        raise refusal(state, NOT_PLAYING[state])
    if state == "withdrawn":
        _set(connection, tournament, player_id, state="in")
        return "in"
    if state:
        return state
    directing = player_id == tournament.director_id
    if tournament.admit == "accounts" and who.username is None and not directing:
        raise refusal("accounts_only", "this tournament is for players with an account")
    state = "pending" if tournament.admit == "approved" and not directing else "in"
    _check_room(connection, tournament, ENTERED)
    if state == "pending":
        _check_room(connection, tournament, [state])
    if tournament.day and who.username is None:
        _check_room_for_guest(connection, tournament)
    connection.execute(insert(table).values(tournament_id=tournament_id, player_id=player_id, state=state, since=now))
    rows.change(connection, tournament_id)
    return state


def withdraw(connection: Connection, tournament_id: str, player_id: str) -> Visit:
    rows.lock(connection, tournament_id)
    found = visit(connection, tournament_id, player_id)
    rows.check_not_ended(found.tournament)
    return _withdraw(connection, found, player_id)


def withdraw_from_club(connection: Connection, club_id: str, player_id: str) -> list[Visit]:
    """Take someone who is no longer a member out of the club's tournaments that have not ended."""
    if clubs.is_member(connection, club_id, player_id):
        return []
    entered = select(tournaments.c.id).join(table).where(table.c.player_id == player_id)
    running = entered.where(tournaments.c.club_id == club_id, tournaments.c.status != "ended")
    locked = [rows.lock(connection, each) for each in sorted(connection.scalars(running))]
    return [_withdraw(connection, _part(connection, each, player_id), player_id) for each in locked]


def admit(connection: Connection, tournament_id: str, director_id: str, player_id: str) -> None:
    tournament, state, _, _ = _entrant(connection, tournament_id, director_id, player_id)
    if state not in ENTERED:
        _check_room(connection, tournament, ENTERED)
        _set(connection, tournament, player_id, state="in")


def remove(connection: Connection, tournament_id: str, director_id: str, player_id: str) -> Visit:
    found = _entrant(connection, tournament_id, director_id, player_id)
    _set(connection, found.tournament, player_id, state="removed", desk=None, seat=None)
    return found


def playing(connection: Connection, tournament_id: str) -> list[str]:
    query = select(table.c.player_id).where(table.c.tournament_id == tournament_id, table.c.state == "in")
    return list(connection.scalars(query))


def seat_round(connection: Connection, seen: Tournament, desks: Sequence[Sequence[str | None]]) -> bool:
    """Begin the next round with these players at each desk, unless the tournament has changed since it was seen."""
    if not rows.advance(connection, seen, {"stage": "seating", "round": seen.round + 1, "due_at": None}):
        return False
    connection.execute(update(table).where(table.c.tournament_id == seen.id).values(desk=None, seat=None))
    seats = [
        {"player": player_id, "desk": number, "seat": seat}
        for number, desk in enumerate(desks, 1)
        for seat, player_id in enumerate(desk)
        if player_id
    ]
    connection.execute(_update_each(seen), seats)
    return True


def store_places(connection: Connection, tournament: Tournament, places: dict[str, tuple[int, float]]) -> None:
    """Store final places and percents, so that no list has to work them out."""
    rows.lock(connection, tournament.id)
    final = [{"player": player, "place": place, "percent": percent} for player, (place, percent) in places.items()]
    connection.execute(_update_each(tournament), final)


def _part(connection: Connection, tournament: Tournament, player_id: str | None) -> Visit:
    entry = player_id and connection.execute(select(table).where(_entry(tournament.id, player_id))).first()
    if not entry:
        return Visit(tournament, None, None, 0)
    parts = [player_id] if tournament.format == "solo" else [tournament.round, entry.desk]
    desk_id = directory.desk_with_code(connection, tournament.desk_code(*parts))
    results = tournament_results.c
    last = select(func.max(results.board)).where(results.tournament_id == tournament.id, results.player_id == player_id)
    return Visit(tournament, entry.state, desk_id, connection.scalar(last) or 0)


def _withdraw(connection: Connection, found: Visit, player_id: str) -> Visit:
    if found.state == "pending":
        connection.execute(delete(table).where(_entry(found.tournament.id, player_id)))
        rows.change(connection, found.tournament.id)
    elif found.state == "in":
        _set(connection, found.tournament, player_id, state="withdrawn")
    return found


def _entrant(connection: Connection, tournament_id: str, director_id: str, player_id: str) -> Visit:
    tournament = as_director(connection, tournament_id, director_id).tournament
    rows.check_not_ended(tournament)
    found = _part(connection, tournament, player_id)
    if found.state is None:
        raise Refusal("not_found", "that player has not entered")
    return found


def _check_room(connection: Connection, tournament: Tournament, states: Sequence[EntryState]) -> None:
    most = MAX_DAY_ENTRANTS if tournament.day else MAX_ENTRANTS
    counting = select(func.count()).where(table.c.tournament_id == tournament.id, table.c.state.in_(states))
    if connection.execute(counting).scalar_one() >= most:
        raise refusal("full", f"this tournament has its {most} entrants")


def _check_room_for_guest(connection: Connection, day: Tournament) -> None:
    is_guest = ~exists().where(accounts.c.player_id == table.c.player_id)
    guests = select(func.count()).select_from(table).where(table.c.tournament_id == day.id, is_guest)
    if connection.execute(guests).scalar_one() >= MAX_DAY_GUESTS:
        raise refusal("guests_full", f"today's {MAX_DAY_GUESTS} places for guests are taken; make an account to play")


def _set(connection: Connection, tournament: Tournament, player_id: str, **values: str | None) -> None:
    connection.execute(update(table).where(_entry(tournament.id, player_id)).values(values))
    rows.change(connection, tournament.id)


def _update_each(tournament: Tournament) -> Update:
    return update(table).where(table.c.tournament_id == tournament.id, table.c.player_id == bindparam("player"))


def _entry(tournament_id: str, player_id: str) -> ColumnElement[bool]:
    return (table.c.tournament_id == tournament_id) & (table.c.player_id == player_id)
