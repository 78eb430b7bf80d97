"""What is due when. Deadlines follow from the state and the settings, so none is stored or needs cancelling."""

from enum import Enum, auto
from typing import NamedTuple

from msgspec import Struct

from landlord.desk.absence import IN_GRACE, ONLINE, STAND_IN
from landlord.desk.rotation import next_up
from landlord.desk.state import Desk, Seat, Turn

LONGEST_WAIT = 86_400_000  # A desk that is told when to deal gives up after this long.


class Timing(NamedTuple):
    """The settings of the same names, in milliseconds."""

    bid: int = 15_000
    turn: int = 25_000
    grace: int = 20_000
    bot_delay: int = 800
    bot_fill: int = 15_000
    ready: int = 30_000
    hold: int = 1_800_000
    idle_desk: int = 3_600_000


class Due(Enum):
    AI_MOVE = auto()
    GRACE_END = auto()
    HOST_AWAY = auto()
    IDLE_SEAT = auto()
    GIVE_WAY = auto()  # An offline player's seat goes to the queue.
    WAITER_AWAY = auto()  # `seat` is then a place in the queue.
    BOTS = auto()
    DEAL = auto()
    CLOSE = auto()


class Deadline(Struct, frozen=True, gc=False):
    at: int
    what: Due
    seat: int = 0


def deadlines(desk: Desk, timing: Timing) -> list[Deadline]:
    due = []
    for index, seat in enumerate(desk.seats):
        if seat and seat.absence in IN_GRACE:
            due.append(Deadline(seat.away_since + _grace(desk, timing) - seat.grace_used, Due.GRACE_END, index))
    for place, waiter in enumerate(desk.queue):
        if not waiter.online:
            due.append(Deadline(waiter.since + timing.hold, Due.WAITER_AWAY, place))
    if desk.turn:
        if (at := ai_moves_at(desk, desk.turn, timing)) is not None:
            due.append(Deadline(at, Due.AI_MOVE, desk.turn.seat))
    elif not desk.hand and not desk.closed:
        due += _in_wait(desk, list(desk.people()), timing)
    return due


def clock(desk: Desk, turn: Turn, timing: Timing) -> int:
    if seconds := desk.options["clock"]:
        return seconds * 1000
    return timing.turn if turn.kind == "play" else timing.bid


def time_left(desk: Desk, turn: Turn, timing: Timing, now: int) -> int:
    running = now - turn.since if desk.clock_runs(turn.seat) else 0
    return max(0, clock(desk, turn, timing) - turn.spent - max(0, running))


def ai_moves_at(desk: Desk, turn: Turn, timing: Timing) -> int | None:
    """When the AI may answer this turn; None while the seat's player is waited for."""
    seat = desk.seat(turn.seat)
    if seat.bot or seat.absence in STAND_IN:
        # The pause is not restarted within a turn. Otherwise a player could stall by toggling autoplay.
        return turn.since + timing.bot_delay - turn.paused
    return turn.since + clock(desk, turn, timing) - turn.spent if desk.clock_runs(turn.seat) else None


def _grace(desk: Desk, timing: Timing) -> int:
    among_friends = desk.private and not desk.hand
    alone_with_bots = desk.policy.holds_solo_games and sum(bool(seat and seat.bot) for seat in desk.seats) == 2
    return timing.hold if among_friends or alone_with_bots else timing.grace


def _in_wait(desk: Desk, people: list[tuple[int, Seat]], timing: Timing) -> list[Deadline]:
    if not desk.policy.deals_at_ready:
        return [Deadline(desk.waiting_since + LONGEST_WAIT, Due.CLOSE)]
    if not people:
        return [Deadline(desk.active_at + timing.hold, Due.CLOSE)]
    # A seat that is being held outlasts the idle limit, whichever setting is longer.
    held = any(seat.absence in IN_GRACE for _, seat in people)
    due = [] if held else [Deadline(desk.active_at + timing.idle_desk, Due.CLOSE)]
    if desk.private:
        due += _among_friends(desk, people, timing)
    elif desk.in_match:
        due.append(Deadline(desk.waiting_since + timing.ready, Due.DEAL))
    if desk.options["rotation"] and next_up(desk):
        away = [(index, seat) for index, seat in people if seat.absence not in ONLINE]
        due += [Deadline(seat.away_since + timing.grace, Due.GIVE_WAY, index) for index, seat in away]
    if desk.policy.must_ready:
        due += [Deadline(seat.since + timing.ready, Due.IDLE_SEAT, index) for index, seat in people if not seat.ready]
    if desk.policy.bots_fill and None in desk.seats and (readied := [seat.since for _, seat in people if seat.ready]):
        due.append(Deadline(min(readied) + timing.bot_fill, Due.BOTS))
    return due


def _among_friends(desk: Desk, people: list[tuple[int, Seat]], timing: Timing) -> list[Deadline]:
    """Nothing moves on while everyone is offline, and the first to return starts the countdown to the next deal."""
    online_since = [seat.away_since for _, seat in people if seat.absence in ONLINE]
    if not online_since:
        return []
    due = [Deadline(min(online_since) + timing.ready, Due.DEAL)] if desk.in_match else []
    host = desk.acting_host
    if host is not None and desk.seat(host).absence not in ONLINE:
        due.append(Deadline(desk.seat(host).away_since + timing.grace, Due.HOST_AWAY, host))
    return due
