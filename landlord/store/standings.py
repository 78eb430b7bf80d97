"""Each player's running totals, and the profile and leaderboard that show them."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, bindparam, select, tuple_

from landlord.desk import public
from landlord.protocol.accounts import Profile, Ranked, Rating
from landlord.ratings.standing import Standing
from landlord.store.players import SHOWN, by_id, player_of
from landlord.store.prepared import Prepared, among, upsert
from landlord.store.tables import hand_players, players, standings

CHART_HANDS = 200

_LOAD = Prepared(select(*standings.c[("player_id", *Standing._fields)]).where(among(standings.c.player_id, "ids")))
_STORE = upsert(standings)
_CHART = (
    select(hand_players.c.rating, hand_players.c.rating_change)
    .where(hand_players.c.player_id == bindparam("player"), hand_players.c.wild == bindparam("wild"))
    .where(hand_players.c.rating.is_not(None))
    .order_by(hand_players.c.hand_number.desc())
    .limit(CHART_HANDS)
)


def load(connection: Connection, player_ids: Sequence[str]) -> dict[str, Standing]:
    found = {player_id: Standing(*values) for player_id, *values in _LOAD.fetch(connection, ids=list(player_ids))}
    return dict.fromkeys(player_ids, Standing()) | found


def store(connection: Connection, changed: Mapping[str, Standing]) -> None:
    """The players' rows must be locked."""
    rows = [
        {
            "player_id": key,
            "rating": new.rated(wild=False).rating,
            "wild_rating": new.rated(wild=True).rating,
            **new._asdict(),
        }
        for key, new in changed.items()
    ]
    _STORE.run(connection, rows)


def wait_until(connection: Connection, player_id: str) -> int:
    """When this player may next sit at a quick-match desk."""
    return load(connection, [player_id])[player_id].wait_until


def profile(connection: Connection, player_id: str) -> Profile | None:
    player = by_id(connection, [player_id]).get(player_id)
    if player is None:
        return None
    standing = load(connection, [player_id])[player_id]
    return {
        "player": public.player(player),
        **_rating(connection, player_id, standing, wild=False),
        "wild": _rating(connection, player_id, standing, wild=True),
        "landlord": {"hands": standing.landlord_hands, "wins": standing.landlord_wins},
        "peasant": {"hands": standing.peasant_hands, "wins": standing.peasant_wins},
    }


def _rating(connection: Connection, player_id: str, standing: Standing, wild: bool) -> Rating:
    rated = standing.rated(wild)
    steps = connection.execute(_CHART, {"player": player_id, "wild": wild}).all()[::-1] if rated.hands else []
    chart = [rating - change for rating, change in steps[:1]] + [rating for rating, _ in steps]
    return {"rating": rated.rating, "hands": rated.hands, "chart": chart}


def leaderboard(
    connection: Connection, below: tuple[int, str] | None, limit: int, wild: bool = False, programs: bool = False
) -> list[Ranked]:
    """Best first, from just below a rating and a player's id."""
    rating, hands = standings.c["wild_rating", "wild_hands"] if wild else standings.c["rating", "rated_hands"]
    player_id = standings.c.player_id
    query = select(rating, hands, *SHOWN).join_from(standings, players).where(~players.c.banned)
    # Programs are few, so the subquery starts from their own index instead of reading past every person's rating.
    each_program = select(players.c.id).where(players.c.program).correlate(None)
    query = query.where(player_id.in_(each_program) if programs else ~players.c.program)
    query = query.where(tuple_(rating, player_id) < below if below else rating.is_not(None))
    return [
        {"player": public.player(player_of(row)), "rating": row[0], "hands": row[1]}
        for row in connection.execute(query.order_by(rating.desc(), player_id.desc()).limit(limit))
    ]
