"""Random play in `landlord.env` and in RLCard's `doudizhu`, in CPU time, with an observation for every step.

Both count whole moves, although ours takes further steps to choose kickers. The two take turns, and each is given its
best round. Run: python -m benchmarks.environment
"""

import argparse
import random
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import rlcard

from landlord.env import FIELDS, env

CHOOSING = FIELDS["combo"]


def ours(game: Any, hands: int) -> int:
    chance, moves = random.Random(0), 0
    for number in range(hands):
        game.reset(seed=number)
        for _ in game.agent_iter():
            seen, _, over, _, _ = game.last()
            if over:
                game.step(None)
            else:
                moves += 1 not in seen["observation"].data[CHOOSING].tobytes()
                game.step(chance.choice(seen["action_mask"].nonzero()[0]))
    return moves


def theirs(game: Any, hands: int) -> int:
    chance, moves = random.Random(0), 0
    game.seed(0)
    for _ in range(hands):
        state, _ = game.reset()
        while not game.is_over():
            moves += 1
            state, _ = game.step(chance.choice(list(state["legal_actions"])))
    return moves


def rate(play: Callable[[int], int], hands: int) -> float:
    start = time.process_time()
    return play(hands) / (time.process_time() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    plays = {
        "RLCard": partial(theirs, rlcard.make("doudizhu")),
        "card play alone": partial(ours, env()),
        "whole hands": partial(ours, env(bidding="points", doubling=True)),
        "wild cards": partial(ours, env(wild=True)),
    }
    rounds = [[rate(play, arguments.hands) for play in plays.values()] for _ in range(arguments.rounds)]
    best = [max(rates) for rates in zip(*rounds, strict=True)]
    print(f"{'':<18}{'moves a second':>15}{'ratio':>8}")
    for name, moves in zip(plays, best, strict=True):
        print(f"{name:<18}{moves:>15,.0f}{moves / best[0]:>7.1f}×")


if __name__ == "__main__":
    main()
