"""`legal_plays` against RLCard's move generators, on the same positions in one run.

The positions are every turn of seeded games of random play, so hands shrink and the plays to beat vary as in a game.
Full hands, the most work for both, get rows of their own. Run: python benchmarks/legal_plays.py
"""

import argparse
import random
import time
from collections.abc import Callable, Iterator, Sequence
from types import SimpleNamespace
from typing import Any

from rlcard.games.doudizhu.judger import DoudizhuJudger
from rlcard.games.doudizhu.utils import get_gt_cards

from landlord.rules import classify, legal_plays
from landlord.rules.cards import DECK, ranks_of


def positions(games: int) -> Iterator[tuple[str, str]]:
    """A hand and the ranks to beat, "" on a lead."""
    chance = random.Random(0)
    for _ in range(games):
        deck = chance.sample(DECK, len(DECK))
        hands, moves = [ranks_of(deck[:20]), ranks_of(deck[20:37]), ranks_of(deck[37:])], ["", ""]
        while all(hands):
            seat, target = (len(moves) - 2) % 3, moves[-1] or moves[-2]
            yield hands[seat], target
            plays = [play.ranks for play in legal_plays(hands[seat], classify(target))]
            moves.append(chance.choice(plays + [""] * bool(target)))
            for rank in moves[-1]:
                hands[seat] = hands[seat].replace(rank, "", 1)


def microseconds(function: Callable[..., object], calls: Sequence[tuple[Any, ...]]) -> float:
    start = time.process_time()
    for arguments in calls:
        function(*arguments)
    return (time.process_time() - start) * 1e6 / len(calls)


def compare(name: str, cases: Sequence[tuple[str, str]], rounds: int) -> None:
    """Arguments are made beforehand for both, and each takes its best round."""
    ours = [(hand, classify(target)) for hand, target in cases]
    theirs: list[tuple[Any, ...]] = [
        (
            SimpleNamespace(current_hand=[SimpleNamespace(rank=rank) for rank in hand]),
            SimpleNamespace(played_cards=over),
        )
        if over
        else (hand,)
        for hand, over in cases
    ]
    oracle = get_gt_cards if cases[0][1] else DoudizhuJudger.playable_cards_from_hand
    for mine, other in zip(ours, theirs, strict=True):
        if {play.ranks for play in legal_plays(*mine)} != set(oracle(*other)) - {"pass"}:
            raise SystemExit(f"the two disagree on {mine}")
    times = [(microseconds(legal_plays, ours), microseconds(oracle, theirs)) for _ in range(rounds)]
    fast, slow = map(min, zip(*times, strict=True))
    print(f"{name:<26}{len(cases):>10,}{fast:>10.1f}{slow:>11.1f}{slow / fast:>8.1f}×")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    cases = list(positions(arguments.games))
    leads, follows = [case for case in cases if not case[1]], [case for case in cases if case[1]]
    print(f"{'':<26}{'positions':>10}{'ours µs':>10}{'RLCard µs':>11}{'ratio':>9}")
    compare("lead", leads, arguments.rounds)
    compare("lead, 17 cards or more", [case for case in leads if len(case[0]) >= 17], arguments.rounds)
    compare("follow", follows, arguments.rounds)
    compare("follow, 17 cards or more", [case for case in follows if len(case[0]) >= 17], arguments.rounds)
    compare("follow a solo", [case for case in follows if len(case[1]) == 1], arguments.rounds)


if __name__ == "__main__":
    main()
