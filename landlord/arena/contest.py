"""Plays many decks between two players, or three. The result does not depend on the number of processes."""

import gc
import multiprocessing
import os
import random
import signal
import sys
import threading
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import ExitStack, closing, contextmanager, redirect_stdout
from functools import partial
from hashlib import sha256
from itertools import pairwise
from multiprocessing.connection import Connection
from typing import NamedTuple

from landlord.arena.contestant import Contestant, MoveStats
from landlord.arena.game import ArenaHand, ArenaRules
from landlord.arena.players import load
from landlord.arena.process import stop_all
from landlord.arena.records import kept
from landlord.protocol.wire import By, State
from landlord.rules.answers import Choice

# Which of the two players takes each seat. Without bidding, seat 0 is the landlord.
SIDES_SWAPPED = ((0, 1, 1), (1, 0, 0))
EVERY_SEATING = (*SIDES_SWAPPED, (1, 0, 1), (0, 1, 0), (1, 1, 0), (0, 0, 1))
SINGLE_DECKS = 4  # The first batches are this small, so that a broken player is found soon.


class Contest(NamedTuple):
    first: str
    second: str
    decks: int
    seed: int = 0
    rules: ArenaRules = ArenaRules()
    cards: str | None = None  # plays every seat's cards, so that the two only bid and double
    move_seconds: float = 5.0
    third: str | None = None  # With one, the three sit in this order and never change seats.
    records: bool = False

    @property
    def sides(self) -> list[str]:
        return [self.first, self.second] + ([self.third] if self.third is not None else [])

    @property
    def names(self) -> list[str]:
        return self.sides + ([self.cards] if self.cards is not None else [])

    @property
    def seatings(self) -> tuple[tuple[int, ...], ...]:
        if self.third is not None:
            return ((0, 1, 2),)
        return EVERY_SEATING if self.rules.bidding else SIDES_SWAPPED


class Game(NamedTuple):
    seating: tuple[int, ...]  # the side in each seat
    landlord: int  # a side
    scores: tuple[int, ...]  # by seat

    def points(self, side: int) -> int:
        return sum(score for score, seated in zip(self.scores, self.seating, strict=True) if seated == side)


class Batch(NamedTuple):
    decks: list[list[Game]]
    stats: list[MoveStats]  # in the order of `Contest.names`
    records: list[bytes]  # a line for each game, if the contest keeps them


class Side:
    """A player, and the one that plays its cards, which is mostly the same."""

    def __init__(self, name: str, bidder: Contestant, card_player: Contestant) -> None:
        self.name, self._bidder, self._card_player = name, bidder, card_player
        self.by: By = "player"

    def __call__(self, view: State) -> Choice:
        player = self._card_player if view["phase"] == "play" else self._bidder
        answer, self.by = player(view), player.by
        return answer


def check_players(contest: Contest) -> None:
    """Raises BadPlayer."""
    with _players(contest):
        pass


def run(contest: Contest, workers: int) -> Generator[Batch]:
    """Every deck, in order. Raises BadPlayer before any is played, and Forfeiting at the end or once it is plain."""
    check_players(contest)
    totals = [MoveStats() for _ in contest.names]
    with closing(_batches(contest, workers)) as batches:
        for batch in batches:
            for name, total, part in zip(contest.names, totals, batch.stats, strict=True):
                total.add(part)
                if total.moves >= 100:
                    total.check(name, 0.9)
            yield batch
    for name, total in zip(contest.names, totals, strict=True):
        total.check(name)


def _batches(contest: Contest, workers: int) -> Generator[Batch]:
    size = max(1, min(20, contest.decks // (8 * workers)))
    starts = [*range(min(SINGLE_DECKS, contest.decks)), *range(SINGLE_DECKS, contest.decks, size), contest.decks]
    batches = [range(*ends) for ends in pairwise(starts)]
    if workers == 1:
        yield from map(partial(play_decks, contest), batches)
        return
    context = multiprocessing.get_context("spawn")
    pipe, our_end = context.Pipe(duplex=False)
    with ProcessPoolExecutor(min(workers, len(batches)), context, _follow_parent, (pipe,)) as pool, our_end:
        pending: deque[Future[Batch]] = deque()
        for batch in batches:
            pending.append(pool.submit(play_decks, contest, batch))
            if len(pending) > 8 * workers:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)
        pool.shutdown()


def play_decks(contest: Contest, decks: range) -> Batch:
    with _players(contest) as players:
        sides = [
            Side(name, own, own) if contest.cards is None else Side(f"{name} + {contest.cards}", own, players[-1])
            for name, own in zip(contest.sides, players, strict=False)
        ]
        batch = Batch([], [player.stats for player in players], [])
        for deck in decks:
            seed = sha256(f"arena|{contest.seed}|{deck}".encode()).hexdigest()
            batch.decks.append([_play(contest, sides, seating, seed, batch.records) for seating in contest.seatings])
        return batch


def _play(contest: Contest, sides: list[Side], seating: tuple[int, ...], seed: str, records: list[bytes]) -> Game:
    _seed_generators(int(sha256(f"{seed}|name".encode()).hexdigest()[:8], 16))
    seated = [sides[side] for side in seating]
    hand = ArenaHand(seated, seed, contest.rules, lambda seat: seated[seat].by)
    landlord, scores = hand.play()
    if contest.records:
        records.append(kept(hand.record(), [side.name for side in seated]))
    return Game(seating, seating[landlord], scores)


def _seed_generators(seed: int) -> None:
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed)


@contextmanager
def _players(contest: Contest) -> Iterator[list[Contestant]]:
    with ExitStack() as stack:
        stack.enter_context(redirect_stdout(sys.stderr))  # A bot's prints must not end up in the report.
        players = []
        for name in contest.names:
            players.append(load(name, contest.move_seconds))
            stack.callback(players[-1].close)
            if contest.cards in (None, name):
                players[-1].check_rules(name, "wild" in contest.rules.modes)
        gc.freeze()  # Otherwise a full garbage collection would now and then be timed as part of a move.
        stack.callback(gc.unfreeze)
        yield players


def _follow_parent(pipe: Connection) -> None:
    """Leaves Ctrl-C to the parent, and exits as soon as the parent closes the pipe or dies."""
    signal.signal(signal.SIGINT, lambda *_: None)

    def follow() -> None:
        pipe.poll(None)
        stop_all()
        os._exit(1)

    threading.Thread(target=follow, daemon=True).start()
