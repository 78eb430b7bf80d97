"""A player whose connection died gets a fresh clock, when playing alone with bots or among friends."""

from landlord.desk.absence import Absence
from landlord.desk.deadlines import Timing, clock, time_left
from landlord.desk.state import Desk

USABLE_MS = 10_000
CLOCKS_AMONG_FRIENDS = 3  # The limit for one turn, so that repeated drops cannot stall a desk.


class Leniency:
    """Says when the player on turn at one desk is owed a fresh clock."""

    def __init__(self) -> None:
        self._turn, self._given = 0, 0

    def player_to_ping(self, desk: Desk) -> str | None:
        """The player to ping before the AI moves for them, since their connection may have died unnoticed."""
        return self._player(desk, Absence.PRESENT)

    def returns_too_late(self, desk: Desk, online: frozenset[str], timing: Timing, now: int) -> bool:
        """Whether the player is back with little time, since the clock ran on until the drop was noticed."""
        if not desk.turn or self._player(desk, Absence.IN_GRACE) not in online:
            return False
        return time_left(desk, desk.turn, timing, now) < min(USABLE_MS, clock(desk, desk.turn, timing) // 2)

    def count_fresh_clock(self, desk: Desk) -> None:
        self._turn, self._given = desk.last_turn, self._given_for(desk) + 1

    def _player(self, desk: Desk, absence: Absence) -> str | None:
        if (
            not desk.turn
            or desk.policy.matchmade
            or not desk.policy.waits_for_absent
            or (seat := desk.seat(desk.turn.seat)).bot
            or seat.absence is not absence
        ):
            return None
        alone = len(list(desk.people())) == 1
        return seat.player.id if alone or (desk.private and self._given_for(desk) < CLOCKS_AMONG_FRIENDS) else None

    def _given_for(self, desk: Desk) -> int:
        return self._given if self._turn == desk.last_turn else 0
