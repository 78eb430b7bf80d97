"""`legal_plays` against RLCard's move generators, on the same positions in one run.

The positions are every turn of seeded games of random play, so hands shrink and the plays to beat vary as in a game.
Full hands, the most work for both, get rows of their own. RLCard has no wild cards, so those leads stand alone.
Run: python benchmarks/legal_plays.py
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
from landlord.rules.cards import DECK, WILD_RANKS, ranks_of

WORST_WILD_LEAD = "34555677889TJJQK2222", None, "2"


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


def wild_leads(wilds: int, count: int) -> list[tuple[str, None, str]]:
    """Leads from 20 cards, of which this many are wild."""
    chance, leads = random.Random(wilds), []
    for wild in chance.choices(WILD_RANKS, k=count):
        naturals = chance.sample([card for card in DECK if card[0] != wild], 20 - wilds)
        leads.append((ranks_of(naturals) + wild * wilds, None, wild))
    return leads


def time_wild(name: str, leads: Sequence[tuple[str, None, str]], rounds: int) -> None:
    times = [min(microseconds(legal_plays, [lead]) for _ in range(rounds)) for lead in leads]
    most = max(len(legal_plays(*lead)) for lead in leads)
    print(f"{name:<26}{len(leads):>10,}{sum(times) / len(times):>10.1f}{max(times):>11.1f}{most:>12,}")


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
    print(f"\n{'lead, 20 cards':<26}{'positions':>10}{'mean µs':>10}{'worst µs':>11}{'most plays':>12}")
    for wilds in (1, 2, 4):
        time_wild(f"{wilds} wild", wild_leads(wilds, max(1, arguments.games // 10)), arguments.rounds)
    time_wild("the worst hand known", [WORST_WILD_LEAD], arguments.rounds)


if __name__ == "__main__":
    main()
