"""A bot whose every answer is made legal, with a count of its time and its forfeits."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Self

import orjson

from landlord import ai
from landlord.client.answers import Bot, Forfeit, checked
from landlord.protocol.wire import By, Level, State
from landlord.rules.answers import Choice

FALLBACK: Level = "easy"
BIDDER: Level = "club"  # Bids and doubles for players that only play cards.


class BadPlayer(ValueError):
    """The name does not give a usable player."""


class Forfeiting(Exception):
    """A player forfeited most of its moves, so a result would be the fallback's and not its own."""


@dataclass
class MoveStats:
    """How long a player's moves took, and how many it forfeited."""

    moves: int = 0
    seconds: float = 0.0
    slowest: float = 0.0
    forfeits: int = 0
    first_forfeit: str | None = None

    def add(self, later: Self) -> None:
        self.moves += later.moves
        self.seconds += later.seconds
        self.slowest = max(self.slowest, later.slowest)
        self.forfeits += later.forfeits
        self.first_forfeit = self.first_forfeit or later.first_forfeit

    def check(self, name: str, share: float = 0.5) -> None:
        """Raises Forfeiting if more than this share of the moves were forfeited."""
        if self.forfeits > share * self.moves:
            raise Forfeiting(
                f"{name} forfeited {self.forfeits:,} of its {self.moves:,} moves. The first cause: {self.first_forfeit}"
            )


@dataclass
class Contestant:
    """A bad answer counts as a forfeit, and the fallback answers instead."""

    bot: Bot
    clock: Callable[[], float] = time.thread_time
    close: Callable[[], None] = lambda: None
    on_forfeit: Callable[[str], None] = lambda reason: None
    stats: MoveStats = field(default_factory=MoveStats)
    knows_wild: bool = True
    bids: bool = True
    by: By = "player"  # who gave the latest answer

    def check_rules(self, name: str, wild: bool) -> None:
        if wild and not self.knows_wild:
            raise BadPlayer(
                f"{name} cannot play with wild cards: it is told each move's cards, but not what they stand for. "
                "Our levels, classic, random and a function of (view) can"
            )

    def __call__(self, view: State) -> Choice:
        self.by = "stand_in"
        if not self.bids and view["phase"] != "play":
            return ai.choose(view, BIDDER)
        copy = orjson.loads(orjson.dumps(view))  # The bot may change its copy.
        start = self.clock()
        try:
            given = self.bot(copy)
            took = self.clock() - start
            answer = checked(view, given)
        except (Exception, SystemExit) as error:
            reason = (str(error) if isinstance(error, Forfeit) else f"{type(error).__name__}: {error}")[:300]
            took = self.clock() - start
            self.stats.add(MoveStats(1, took, took, 1, reason))
            self.on_forfeit(reason)
            return ai.choose(view, FALLBACK)
        self.stats.add(MoveStats(1, took, took))
        self.by = "player"
        return answer
