"""What a finished hand means for each of its players: a row of history, new totals and a new rating."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, insert, select

from landlord.desk.absence import ONLINE
from landlord.ratings.standing import Standing, after_hand
from landlord.ratings.weights import Meetings, Pair, Weight, pairs, weigh
from landlord.records.build import FinishedHand
from landlord.store import meetings, standings
from landlord.store.hands import people_in
from landlord.store.prepared import Prepared, among
from landlord.store.tables import hand_players, hands, players

_EXISTING = Prepared(select(players.c.id).where(among(players.c.id, "ids")))
_NUMBERS = Prepared(select(hands.c.id, hands.c.number).where(among(hands.c.id, "ids")))
_ADD_SHARES = Prepared(insert(hand_players))


def rate(connection: Connection, finished: Sequence[FinishedHand]) -> None:
    """This must run after `hands.archive`, which locks the players. A player deleted meanwhile is left out."""
    if people := _EXISTING.fetch(connection, ids=people_in([hand.record for hand in finished])):
        numbers = {row[0]: row[1] for row in _NUMBERS.fetch(connection, ids=[hand.record["id"] for hand in finished])}
        current = standings.load(connection, [row[0] for row in people])
        met = meetings.load(connection, {pair for hand in finished for pair in _rated_pairs(hand, current)})
        shares = [share for hand in finished for share in _settle(hand, numbers[hand.record["id"]], current, met)]
        _ADD_SHARES.run(connection, shares)
        standings.store(connection, current)
        meetings.store(connection, met)


def _rated_pairs(hand: FinishedHand, current: dict[str, Standing]) -> list[Pair]:
    return pairs([person for person in people_in([hand.record]) if person in current]) if hand.rated else []


def _settle(
    hand: FinishedHand, number: int, current: dict[str, Standing], met: dict[Pair, Meetings]
) -> list[dict[str, Any]]:
    """Moves `current` and `met` past this hand, and gives its rows of `hand_players`."""
    record, ids = hand.record, [player["id"] for player in hand.record["players"]]
    wild = record["options"]["wild"]
    before = [current.get(player_id, Standing()) for player_id in ids]
    people = {person: before[ids.index(person)].rated(wild).skill for person in people_in([record])}
    by_person = weigh(people, met, hand.ended_at) if hand.rated else {}
    weights = [by_person.get(player_id, Weight()) for player_id in ids]
    for pair in _rated_pairs(hand, current):
        met[pair] = met[pair].one_more(hand.ended_at)
    shares = []
    afters = after_hand(hand, before, [weight.share for weight in weights])
    for seat, after in enumerate(afters):
        if ids[seat] in current:
            current[ids[seat]] = after
            old, new = (each.rated(wild).skill.rating for each in (before[seat], after))
            shares.append(
                {
                    "player_id": ids[seat],
                    "hand_number": number,
                    "seat": seat,
                    "landlord": seat == record["result"]["landlord"],
                    "score": record["result"]["scores"][seat],
                    "absent": hand.absences[seat] not in ONLINE,
                    "rating": new if hand.rated else None,
                    "rating_change": new - old if hand.rated else None,
                    "discount": weights[seat].cause,
                    "wild": wild,
                }
            )
    return shares
