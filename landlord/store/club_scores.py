"""What a club keeps of its hands: each person's score by evening, head-to-head records, and the list of hands.

An evening is the ordinal of the date on which it began.
"""

from collections.abc import Callable, Sequence
from datetime import date
from itertools import permutations
from typing import Any

import orjson
from sqlalchemy import Connection, Table, func, insert, select, update

from landlord.protocol.clubs import ClubHand, ClubScore, ClubScores, HeadToHead
from landlord.records.build import FinishedHand
from landlord.store import clubs as club_store
from landlord.store.clubs import Club, people_named
from landlord.store.hands import people_in
from landlord.store.meta import upsert
from landlord.store.record_format import read_summary
from landlord.store.tables import club_hands, club_rivals, club_scores, clubs, hands, players

EveningOf = Callable[[Club, int], int]  # the club's evening at a time
_RECORD = "against", "against_wins", "points", "together", "together_wins"


def count_hands(evening_of: EveningOf, connection: Connection, finished: Sequence[FinishedHand]) -> None:
    """This must run after `hands.archive`. A club or a player that was deleted meanwhile is left out."""
    if club_ids := {hand.club for hand in finished if hand.club}:
        club_store.lock(connection, club_ids)
        for hand in finished:
            if hand.club and (club := club_store.find(connection, hand.club)):
                _count_hand(connection, club, hand, evening_of(club, hand.ended_at))


def tables(connection: Connection, club_id: str, tonight: int, monday: int) -> ClubScores:
    return {
        "tonight": _table(connection, club_id, tonight),
        "week": _table(connection, club_id, monday),
        "all_time": _table(connection, club_id, 0),
    }


def _table(connection: Connection, club_id: str, since: int) -> list[ClubScore]:
    """Of the evenings from `since` on. Former members stay in it, since their scores are the others' losses."""
    sums = [func.sum(column) for column in club_scores.c["score", "hands", "wins"]]
    query = select(club_scores.c.player_id, *sums).group_by(club_scores.c.player_id)
    query = query.where(club_scores.c.club_id == club_id, club_scores.c.evening >= since)
    rows = connection.execute(query.order_by(sums[0].desc(), sums[1].desc(), club_scores.c.player_id)).all()
    named = people_named(connection, [row[0] for row in rows])
    return [
        {"player": named[player], "score": int(score), "hands": int(played), "wins": int(wins)}
        for player, score, played, wins in rows
    ]


def head_to_head(connection: Connection, club_id: str, player_id: str) -> list[HeadToHead]:
    """Those whom the player has met most come first."""
    query = select(club_rivals).where(club_rivals.c.club_id == club_id, club_rivals.c.player_id == player_id)
    order = (club_rivals.c.against + club_rivals.c.together).desc(), club_rivals.c.other_id
    rows = connection.execute(query.order_by(*order)).all()
    named = people_named(connection, [row.other_id for row in rows])
    return [
        {
            "player": named[row.other_id],
            "against": row.against,
            "against_wins": row.against_wins,
            "points": row.points,
            "together": row.together,
            "together_wins": row.together_wins,
        }
        for row in rows
    ]


def history(connection: Connection, club_id: str, before: int, limit: int) -> list[tuple[int, ClubHand]]:
    """The club's hands with their numbers, newest first."""
    number = club_hands.c.hand_number
    query = select(number, club_hands.c.scores, hands.c.id, hands.c.summary).join(hands)
    query = query.where(club_hands.c.club_id == club_id, number < before).order_by(number.desc()).limit(limit)
    rows = [(row, read_summary(row.summary)) for row in connection.execute(query)]
    named = people_named(connection, list({each["id"] for _, shown in rows for each in shown.players}))
    page: list[tuple[int, ClubHand]] = []
    for row, summary in rows:
        hand: ClubHand = {
            "id": row.id,
            "ended_at": summary.ended_at,
            "players": [each if each["bot"] else named[each["id"]] for each in summary.players],
            "landlord": summary.landlord or 0,  # Only a tournament's board can lack one.
            "scores": orjson.loads(row.scores),
        }
        page.append((row.hand_number, hand))
    return page


def of_player(connection: Connection, player_id: str) -> list[dict[str, Any]]:
    """All that clubs hold of a player. A club that they are no longer in has no name or role here."""
    mine = select(club_scores).where(club_scores.c.player_id == player_id).order_by(club_scores.c.evening)
    scores = connection.execute(mine).all()
    current = {club["id"]: club for club in club_store.of_player(connection, player_id)}
    return [
        {
            **current.get(club_id, {"id": club_id, "name": None, "role": None}),
            "evenings": [
                {"date": date.fromordinal(row.evening), "score": row.score, "hands": row.hands, "wins": row.wins}
                for row in scores
                if row.club_id == club_id
            ],
            "head_to_head": head_to_head(connection, club_id, player_id),
        }
        for club_id in dict.fromkeys([*current, *(row.club_id for row in scores)])
    ]


def _count_hand(connection: Connection, club: Club, hand: FinishedHand, evening: int) -> None:
    record = hand.record
    scores, landlord = record["result"]["scores"], record["result"]["landlord"]
    latest = {"hands": club.hands + 1, "evening": evening, "played_at": hand.ended_at}
    connection.execute(update(clubs).where(clubs.c.id == club.id).values(latest))
    number = connection.scalar(select(hands.c.number).where(hands.c.id == record["id"]))
    connection.execute(insert(club_hands), {"club_id": club.id, "hand_number": number, "scores": orjson.dumps(scores)})

    existing = set(connection.scalars(select(players.c.id).where(players.c.id.in_(people_in([record])))))
    people = {seat: player["id"] for seat, player in enumerate(record["players"]) if player["id"] in existing}
    for seat, player in people.items():
        key = {"club_id": club.id, "evening": evening, "player_id": player}
        _add(connection, club_scores, key, score=scores[seat], hands=1, wins=int(scores[seat] > 0))
    for seat, other in permutations(people, 2):
        gains, won = dict.fromkeys(_RECORD, 0), int(scores[seat] > 0)
        if landlord in (seat, other):  # Each peasant settles with the landlord alone.
            gains.update(against=1, against_wins=won, points=-scores[other] if seat == landlord else scores[seat])
        else:
            gains.update(together=1, together_wins=won)
        _add(
            connection, club_rivals, {"club_id": club.id, "player_id": people[seat], "other_id": people[other]}, **gains
        )


def _add(connection: Connection, totals: Table, key: dict[str, Any], **gains: int) -> None:
    first = upsert(connection, totals).values({**key, **gains})
    raised = {name: totals.c[name] + first.excluded[name] for name in gains}
    connection.execute(first.on_conflict_do_update(index_elements=list(key), set_=raised))
