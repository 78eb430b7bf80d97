"""What a director tells a tournament to do. Each order may be given twice."""

from sqlalchemy import Connection

from landlord.store.tournaments import entries, rows
from landlord.store.tournaments.rows import Tournament, refusal

LONGEST_EVENING = 24 * 3_600_000


def start(connection: Connection, tournament_id: str, director_id: str, now: int) -> None:
    tournament = entries.as_director(connection, tournament_id, director_id).tournament
    rows.check_not_ended(tournament)
    if tournament.status == "open":
        if not entries.playing(connection, tournament_id):
            raise refusal("no_entrants", "nobody has entered yet")
        ends_at = now + LONGEST_EVENING
        rows.change(connection, tournament_id, status="running", stage="between", due_at=now, ends_at=ends_at)


def pause(connection: Connection, tournament_id: str, director_id: str, paused: bool) -> None:
    """A pause holds the next round. The round under way is played out."""
    tournament = entries.as_director(connection, tournament_id, director_id).tournament
    rows.check_not_ended(tournament)
    if tournament.format == "solo":
        raise refusal("not_live", "only a live tournament has rounds to pause between")
    if tournament.status == "open":
        raise refusal("not_started", "this tournament has not started")
    rows.change(connection, tournament_id, paused=paused)


def end(connection: Connection, tournament_id: str, director_id: str, now: int) -> None:
    tournament = entries.as_director(connection, tournament_id, director_id).tournament
    if tournament.status != "ended":
        rows.change(connection, tournament_id, **rows.ending(tournament, now))


def say(
    connection: Connection, tournament_id: str, director_id: str, text: str, key: str | None
) -> tuple[Tournament, list[str]]:
    """Returns who should hear it: nobody, if it is the last message again under the same key."""
    tournament, _, desk_id, last_board = entries.as_director(connection, tournament_id, director_id)
    if key and (key, text) == (tournament.message_key, tournament.message):
        return tournament, []
    rows.check_not_ended(tournament)
    at_a_board = desk_id and (tournament.format == "solo" or tournament.stage == "playing")
    if at_a_board or last_board > tournament.closed:
        raise refusal("seen_board", "you have seen a board that others have not finished; speak once it closes")
    rows.change(connection, tournament_id, message=text, message_key=key)
    return tournament, entries.playing(connection, tournament_id)
