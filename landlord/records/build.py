"""The hand record: all that happened in a finished hand."""

from datetime import UTC, datetime
from typing import NamedTuple

from landlord.desk import public
from landlord.desk.absence import Absence
from landlord.desk.state import Desk
from landlord.protocol import wire
from landlord.rules.cards import sort_cards
from landlord.rules.hand import Hand

FORMAT = 1


class FinishedHand(NamedTuple):
    record: wire.Record
    ended_at: int
    absences: tuple[Absence, ...]  # by seat, at the last play
    rated: bool
    cooldown: bool  # whether abandoning it counts towards a wait
    club: str | None = None  # The record, which anyone with its link can read, does not name it.


def finished_hand(desk: Desk, at: int) -> FinishedHand:
    absences = tuple(desk.seat(index).absence for index in range(3))
    rated = desk.policy.rated and not desk.running().weakened
    return FinishedHand(record_of(desk, at), at, absences, rated, desk.policy.cooldown, desk.club)


def record_of(desk: Desk, ended_at: int) -> wire.Record:
    """`desk` is as it stands after the last play, before the Finished event."""
    hand = desk.running()
    times = (stamp.ms for stamp in hand.stamps)
    record: wire.Record = {
        "format": FORMAT,
        "id": hand.id,
        "desk": desk.id,
        "quick": desk.policy.matchmade,
        "options": desk.options,
        "started_at": timestamp(hand.started_at),
        "ended_at": timestamp(max(ended_at, hand.started_at + hand.stamps[-1].ms)),
        "players": [public.player(player) for player in desk.players],
        "hands": _dealt(hand.state),
        "kitty": list(hand.state.kitty),
        "bids": [{**bid, "ms": next(times)} for bid in public.bids(hand)],
        "doubles": [{**double, "ms": next(times)} for double in public.doubles(hand)],
        "moves": [{**move, "ms": next(times)} for move in public.moves(hand)],
        "result": public.result(hand),
    }
    if hand.board:
        record["board"] = hand.board
    return record


def _dealt(hand: Hand) -> list[list[str]]:
    """Gathering the cards again costs far less than dealing them again from the seed."""
    cards = [set(held) for held in hand.held]
    for move in hand.moves:
        cards[move.seat].update(move.answer.cards)
    return [list(sort_cards(own.difference(hand.kitty))) for own in cards]


def timestamp(ms: int) -> str:
    return datetime.fromtimestamp(ms / 1000, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
