"""Which hands an export takes."""

from collections.abc import Collection
from enum import StrEnum
from typing import Any, NamedTuple

import msgspec


class Mode(StrEnum):
    CLASSIC = "classic"  # none of the others, which are named after their options
    WILD = "wild"
    NO_SHUFFLE = "no-shuffle"
    OPEN_HANDS = "open-hands"
    SUPER_DOUBLE = "super-double"


class Players(StrEnum):
    PEOPLE = "people"  # in all three seats
    BOTS = "bots"  # in any seat: the server's own, or someone's program
    PROGRAMS = "programs"  # in any seat


class _Seat(msgspec.Struct):
    bot: bool
    program: bool = False


class _Heading(msgspec.Struct):
    options: dict[str, Any]
    players: list[_Seat]
    ended_at: str = ""
    date: str = ""  # An anonymous record has only this.


_read_heading = msgspec.json.Decoder(_Heading).decode


class Selection(NamedTuple):
    since: str | None = None  # Days are YYYY-MM-DD in UTC, and both ends are taken.
    until: str | None = None
    modes: Collection[Mode] = ()  # any of them
    players: Players | None = None

    def takes(self, record: bytes) -> bool:
        """`record` is JSON, whole or anonymous."""
        if not any(self):
            return True
        hand = _read_heading(record)
        day = hand.date or hand.ended_at[:10]
        modes = {mode for mode in Mode if hand.options.get(mode.name.lower())} or {Mode.CLASSIC}
        programs = any(seat.program for seat in hand.players)
        bots = programs or any(seat.bot for seat in hand.players)
        seated = {None: True, Players.PEOPLE: not bots, Players.BOTS: bots, Players.PROGRAMS: programs}
        return (
            (self.since or day) <= day <= (self.until or day)
            and (not self.modes or not modes.isdisjoint(self.modes))
            and seated[self.players]
        )
