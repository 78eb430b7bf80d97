"""The solver against a plain memoised search, which is also the oracle of its tests."""

import argparse
import math
import statistics
import time
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from landlord.rules import Combo, classify, legal_plays
from landlord.rules.cards import DECK
from landlord.solver import Position, TooHard, wins

Beat = tuple[int, Combo] | None
HARD = 20_000  # positions that the plain search visits


class Plain:
    """Tries each of `legal_plays` in turn and then the pass, stops at the first that wins, and remembers."""

    def __init__(self, limit: float = math.inf) -> None:
        self.limit = limit
        self.known: dict[tuple[tuple[str, ...], int, Beat], bool] = {}

    def winning_moves(self, hands: tuple[str, ...], turn: int, beat: tuple[int, str] | None) -> list[str]:
        combo = beat and classify(beat[1])
        over = (beat[0], combo) if beat and combo else None
        plays = legal_plays(hands[turn], combo)
        moves = [play.ranks for play in plays if self._play_wins(hands, turn, *play)]
        return [*moves, ""] if over and self._pass_wins(hands, turn, over) else moves

    def wins(self, hands: tuple[str, ...], turn: int, beat: Beat) -> bool:
        key = hands, turn, beat
        won = self.known.get(key)
        if won is None:
            if len(self.known) > self.limit:
                raise TooHard
            for ranks, combo in legal_plays(hands[turn], beat and beat[1]):
                if self._play_wins(hands, turn, ranks, combo):
                    won = True
                    break
            else:
                won = beat is not None and self._pass_wins(hands, turn, beat)
            self.known[key] = won
        return won

    def _play_wins(self, hands: tuple[str, ...], turn: int, ranks: str, combo: Combo) -> bool:
        rest, following = hands[turn], (turn + 1) % len(hands)
        for rank in ranks:
            rest = rest.replace(rank, "", 1)
        after = (*hands[:turn], rest, *hands[turn + 1 :])
        return not rest or self.wins(after, following, (turn, combo)) == (turn > 0 and following > 0)

    def _pass_wins(self, hands: tuple[str, ...], turn: int, beat: tuple[int, Combo]) -> bool:
        following = (turn + 1) % len(hands)
        return self.wins(hands, following, None if beat[0] == following else beat) == (turn > 0 and following > 0)


class Timing(NamedTuple):
    visited: int
    stopped: bool
    plain_seconds: float
    seconds: float


def endgames(seed: int, count: int) -> Iterator[tuple[str, ...]]:
    """Two hands of 18 to 26 cards in all, dealt at random."""
    rng = Random(seed)
    for number in range(count):
        ranks = "".join(card[0] for card in rng.sample(DECK, 18 + number % 9))
        yield Position.of([ranks[::2], ranks[1::2]]).hands


def timed(hands: tuple[str, ...], limit: int) -> Timing:
    began = time.process_time()
    verdict = wins(hands, limit=10**8)
    between = time.process_time()
    plain, stopped = Plain(limit), False
    try:
        if plain.wins(hands, 0, None) != verdict:
            raise SystemExit(f"the two disagree on {hands}")
    except TooHard:
        stopped = True
    return Timing(len(plain.known), stopped, time.process_time() - between, between - began)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--endgames", type=int, default=45)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--stop", type=int, default=500_000, help="positions after which the plain search is stopped")
    arguments = parser.parse_args()
    rows = [timed(hands, arguments.stop) for hands in endgames(arguments.seed, arguments.endgames)]
    print(
        f"{'':<6}{'endgames':>9}{'stopped':>9}{'plain s':>9}{'ours s':>8}{'ratio':>7}{'median ms':>11}{'worst ms':>10}"
    )
    for name, group in ("all", rows), ("hard", [row for row in rows if row.visited >= HARD]):
        if group:
            _, stopped, plain, ours = zip(*group, strict=True)
            print(
                f"{name:<6}{len(group):>9}{sum(stopped):>9}{sum(plain):>9.1f}{sum(ours):>8.2f}"
                f"{sum(plain) / sum(ours):>7.1f}{1000 * statistics.median(ours):>11.0f}{1000 * max(ours):>10.0f}"
            )


if __name__ == "__main__":
    main()
