"""One commit of one desk: what is written, worked out from its steps."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import orjson

from landlord.desk import codec, public
from landlord.desk.absence import ONLINE
from landlord.desk.events import Answered, Finished, NameErased, Step
from landlord.desk.state import Desk
from landlord.records.build import FinishedHand, finished_hand

SNAPSHOT_EVERY = 200
FULL = 3  # the vacancy of a desk with no free seat, which sorts it last
FIRST_IN_QUEUE = 3  # A place in a queue is stored as a seat, numbered from here.


class SeatRow(NamedTuple):
    player_id: str
    desk_id: str
    seat: int
    name: str
    offline: bool


class Listed(NamedTuple):
    """The columns of `desks` that change."""

    code: str | None
    phase: str
    vacancy: int | None
    listing: bytes


class Stored(NamedTuple):
    desk: Desk
    version: int


@dataclass(slots=True)
class Write:
    desk: Desk  # as the write leaves it
    version: int  # rises by 1 with each write; 1 creates the desk
    at: int
    body: bytes
    is_snapshot: bool = False  # if so, the rows before it go
    is_plain_move: bool = True  # if so, no phase, seat or absence has changed
    relist: bool = False
    seats: list[SeatRow] | None = None  # all of them, if any changed
    finished: FinishedHand | None = None


def write_of(steps: Sequence[Step], version: int, at: int) -> Write:
    before, desk = steps[0].before, steps[-1].after
    write = Write(desk, version, at, b"", is_snapshot=version % SNAPSHOT_EVERY == 1)
    if len(steps) > 1 or not isinstance(steps[0].event, Answered) or before.phase != desk.phase:
        write.is_plain_move = False
        write.relist = version == 1 or before.code != desk.code or public.listing(before) != public.listing(desk)
        if (seats := seat_rows(desk)) != seat_rows(before):
            write.seats = seats
        for step in steps:
            if isinstance(step.event, Finished):
                write.finished, write.is_snapshot = finished_hand(step.before, at), True
            elif isinstance(step.event, NameErased):  # the older rows hold the name
                write.is_snapshot = True
    if write.is_snapshot:
        write.body = codec.encode_snapshot(desk)
    else:
        write.body = codec.encode_entry(at, [step.event for step in steps])
    return write


def seat_rows(desk: Desk) -> list[SeatRow]:
    """The seat index and the offline list follow from here alone."""
    seated = [
        SeatRow(player, desk.id, index, desk.seat(index).player.name, desk.seat(index).absence not in ONLINE)
        for player, index in desk.occupants().items()
    ]
    queued = enumerate(desk.queue, FIRST_IN_QUEUE)
    return seated + [
        SeatRow(each.player.id, desk.id, place, each.player.name, not each.online) for place, each in queued
    ]


def vacancy(desk: Desk) -> int | None:
    return None if desk.private else desk.seats.count(None) or FULL


def listed(desk: Desk) -> Listed:
    return Listed(desk.code, desk.phase, vacancy(desk), orjson.dumps(public.listing(desk)))
