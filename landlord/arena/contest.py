"""Plays many decks between two players. The result does not depend on the number of processes."""

import gc
import multiprocessing
import os
import random
import signal
import sys
import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, redirect_stdout
from functools import partial
from hashlib import sha256
from multiprocessing.connection import Connection
from typing import NamedTuple

from landlord.arena.game import ArenaHand, ArenaRules, Seated
from landlord.arena.players import Contestant, MoveStats, load
from landlord.arena.process import stop_all
from landlord.protocol.wire import State
from landlord.rules.answers import Choice

# Which of the two players takes each seat. Without bidding, seat 0 is the landlord.
SIDES_SWAPPED = ((0, 1, 1), (1, 0, 0))
EVERY_SEATING = (*SIDES_SWAPPED, (1, 0, 1), (0, 1, 0), (1, 1, 0), (0, 0, 1))


class Contest(NamedTuple):
    first: str
    second: str
    decks: int
    seed: int = 0
    rules: ArenaRules = ArenaRules()
    cards: str | None = None  # plays every seat's cards, so that the two only bid and double
    move_seconds: float = 5.0

    @property
    def names(self) -> list[str]:
        return [self.first, self.second] + ([self.cards] if self.cards is not None else [])


class Score(NamedTuple):
    """One game, from the first player's side."""

    landlord: bool
    points: int


class Batch(NamedTuple):
    decks: list[list[Score]]
    stats: list[MoveStats]  # in the order of `Contest.names`


def run(contest: Contest, workers: int) -> Iterator[Batch]:
    """Every deck, in order. Raises BadPlayer before any is played."""
    with _players(contest):
        pass
    size = max(1, min(20, contest.decks // (8 * workers)))
    batches = [range(start, min(start + size, contest.decks)) for start in range(0, contest.decks, size)]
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
        sides: list[Seated] = [partial(_bid_or_play, bidder, players[2]) for bidder in players[:2] if players[2:]]
        scores = [_play_deck(contest, sides or list(players), deck) for deck in decks]
        return Batch(scores, [player.stats for player in players])


def _play_deck(contest: Contest, sides: list[Seated], deck: int) -> list[Score]:
    seed = sha256(f"arena|{contest.seed}|{deck}".encode()).hexdigest()
    scores = []
    for seating in EVERY_SEATING if contest.rules.bidding else SIDES_SWAPPED:
        name = sha256(f"{seed}|name".encode()).hexdigest()[:16]
        _seed_generators(int(name[:8], 16))
        landlord, points = ArenaHand([sides[side] for side in seating], seed, contest.rules).play()
        ours = sum(gain for gain, side in zip(points, seating, strict=True) if side == 0)
        scores.append(Score(seating[landlord] == 0, ours))
    return scores


def _bid_or_play(bidder: Contestant, card_player: Contestant, view: State) -> Choice:
    return (card_player if view["phase"] == "play" else bidder)(view)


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
