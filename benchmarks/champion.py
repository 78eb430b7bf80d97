"""This champion against another checkout's: python -m benchmarks.champion CHECKOUT [--decks N] [--first N]

Each deck is played twice, with the sides swapped and no bidding. Each champion thinks in a process of its own, about
many hands at once as on a busy server, and only one thinks at a time.
"""

import argparse
import json
import random
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean, stdev

from benchmarks.checkouts import THIS, Checkout, earlier
from landlord.loadtest.sockets import BenchError
from landlord.rules import classify
from landlord.rules.cards import DECK
from landlord.rules.combos import is_bomb
from landlord.service.bots.process import ONE_THREAD

BATCH, DECKS_AT_ONCE = 64, 128
# This runs in either checkout. Each answer is a line of moves, with the CPU seconds that they took.
THINKER = """
import gc, json, sys, time
from landlord.ai.position import read_position
try:
    from landlord.ai.champion.network import load_all
    from landlord.ai.champion.play import best_moves
except ImportError:  # The first release has these elsewhere.
    from landlord.ai.champion import moves as best_moves
    from landlord.ai.network import load_all
load_all()
gc.freeze()
for line in sys.stdin:
    turns, start = json.loads(line), time.process_time()
    moves = best_moves([read_position(*turn) for turn in turns])
    print(json.dumps([moves, time.process_time() - start]), flush=True)
"""


@dataclass
class Game:
    hands: list[list[str]]  # by role
    kitty: str
    ours_is_landlord: bool
    history: list[str] = field(default_factory=list)

    @property
    def role(self) -> int:
        return len(self.history) % 3

    @property
    def our_turn(self) -> bool:
        return self.ours_is_landlord == (self.role == 0)

    @property
    def points(self) -> int:
        """Ours, once the game is over."""
        bombs = sum(is_bomb(combo) for combo in map(classify, filter(None, self.history)) if combo)
        return (2 if self.ours_is_landlord != bool(self.hands[0]) else -2) << bombs

    def play(self, move: str) -> None:
        for rank in move:
            self.hands[self.role].remove(rank)
        self.history.append(move)


class Champion:
    def __init__(self, checkout: Checkout, stack: ExitStack) -> None:
        self.name, self.moves, self.seconds = checkout.name, 0, 0.0
        process = subprocess.Popen(
            [sys.executable, "-c", THINKER],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=checkout.root,
            env=checkout.variables | ONE_THREAD,
            text=True,
        )
        self._process = stack.enter_context(process)

    def play(self, games: list[Game]) -> None:
        assert self._process.stdin and self._process.stdout
        for start in range(0, len(games), BATCH):
            batch = games[start : start + BATCH]
            turns = [("".join(game.hands[game.role]), game.role, game.kitty, game.history) for game in batch]
            print(json.dumps(turns), file=self._process.stdin, flush=True)
            if not (line := self._process.stdout.readline()):
                raise BenchError(f"the champion of {self.name} stopped")
            moves, seconds = json.loads(line)
            self.moves, self.seconds = self.moves + len(moves), self.seconds + seconds
            for game, move in zip(batch, moves, strict=True):
                game.play(move)

    @property
    def milliseconds(self) -> float:
        return 1000 * self.seconds / self.moves


def both_ways(deck: int) -> list[Game]:
    ranks = [card[0] for card in DECK]
    random.Random(deck).shuffle(ranks)
    return [Game([ranks[:20], ranks[20:37], ranks[37:]], "".join(ranks[:3]), ours) for ours in (True, False)]


def contest(other: Checkout, decks: range) -> Iterator[str]:
    """The result so far, after each few decks."""
    pairs: list[list[Game]] = []
    with ExitStack() as stack:
        ours, theirs = Champion(THIS, stack), Champion(other, stack)
        for start in range(0, len(decks), DECKS_AT_ONCE):
            fresh = [both_ways(deck) for deck in decks[start : start + DECKS_AT_ONCE]]
            while running := [game for pair in fresh for game in pair if all(game.hands)]:
                for_us, for_them = ([game for game in running if game.our_turn == side] for side in (True, False))
                ours.play(for_us)
                theirs.play(for_them)
            pairs += fresh
            wins = [fmean(game.points > 0 for game in pair) for pair in pairs]
            points = [fmean(game.points for game in pair) for pair in pairs]
            yield (
                f"{len(pairs)} decks: WP {fmean(wins):.4f} ± {margin(wins):.4f}, "
                f"ADP {fmean(points):+.3f} ± {margin(points):.3f}, CPU for a move {ours.milliseconds:.2f} ms "
                f"against {theirs.milliseconds:.2f}, or {ours.milliseconds / theirs.milliseconds:.2f} times"
            )


def margin(values: list[float]) -> float:
    """Of the mean, at 95%."""
    return float(1.96 * stdev(values) / len(values) ** 0.5)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="the folder of another version of Landlord")
    parser.add_argument("--decks", type=int, default=1024)
    parser.add_argument("--first", type=int, default=0, help="the number of the first deck, to add to an earlier run")
    arguments = parser.parse_args()
    if arguments.decks < 2:
        parser.error("--decks must be at least 2")
    try:
        for line in contest(earlier(arguments.checkout), range(arguments.first, arguments.first + arguments.decks)):
            print(line, flush=True)
    except BenchError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
