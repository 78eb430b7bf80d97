"""Prints what the server's rules say, as JSON, for web/src/rules/rules.test.ts to compare with the client's."""

import json
import random
from itertools import combinations_with_replacement, product

from landlord.rules import beats, classify, legal_plays, readings
from landlord.rules.cards import DECK, RANKS, ranks_of
from landlord.rules.reasons import broken_rule
from landlord.rules.score import score

rng = random.Random(1)
plays = legal_plays(ranks_of(DECK), None)
combos = sorted({play.combo for play in plays})
bombs_with_wilds = sorted(
    {play.combo for play in legal_plays("3777789TJQKA2", None, "7") if "_bomb" in play.combo.kind}
)


def possible(ranks: str) -> bool:
    return all(ranks.count(rank) <= (1 if rank in "BR" else 4) for rank in ranks)


def near_miss(ranks: str) -> str:
    """A play with one card added, dropped or changed."""
    at = rng.randrange(len(ranks))
    return ranks[:at] + rng.choice(["", *RANKS]) + ranks[at + rng.randrange(2) :]


small = ["".join(ranks) for size in range(6) for ranks in combinations_with_replacement(RANKS, size)]
selections = filter(possible, small + [near_miss(play.ranks) for play in plays])
hands = [ranks_of(rng.sample(DECK[start : start + span], 20)) for span in (24, 32, 54) for start in range(55 - span)]
positions = [(hand, over) for hand in hands for over in [None, *rng.sample(combos, 40)]]
combos += bombs_with_wilds


def with_wilds(ranks: str) -> tuple[str, str]:
    """The ranks with some cards made wild, and the wild rank."""
    wild = rng.choice(RANKS[:-2])
    naturals = [rank for rank in ranks if rank != wild]
    count = rng.randint(1, min(4, len(ranks)))
    return "".join(rng.sample(naturals, min(len(naturals), len(ranks) - count))) + wild * count, wild


short_plays = [play for play in plays if len(play.ranks) <= 8]
sources = [play.ranks for play in rng.sample(plays, 1500) + short_plays] + rng.sample(small[1:], 1000)
wild_selections = [with_wilds(ranks) for ranks in sources if possible(ranks)]
wild_positions = [
    (hand, wild, over)
    for hand, wild in map(with_wilds, rng.sample(hands, 12))
    for over in [None, *rng.sample(combos, 20), *rng.sample(bombs_with_wilds, 2)]
]
doublings = [(), *product([False, True], repeat=3)]
endings = product(range(3), [1, 2, 3, 8], range(15), [False, True], doublings, [None, 24])

answers = {
    "plays": plays,
    "selections": [(ranks, classify(ranks) or broken_rule(ranks)) for ranks in selections],
    "beats": [(combo, [at for at, over in enumerate(combos) if beats(combo, over)]) for combo in combos],
    "positions": [(hand, over, sorted(play.ranks for play in legal_plays(hand, over))) for hand, over in positions],
    "readings": [(ranks, wild, readings(ranks, wild)) for ranks, wild in wild_selections],
    "wild_positions": [(hand, wild, over, legal_plays(hand, over, wild)) for hand, wild, over in wild_positions],
    "scores": [
        (
            seat,
            stake,
            bombs,
            spring,
            doubles,
            cap,
            score(seat, False, stake << bombs + spring, [1 + yes for yes in doubles], cap),
        )
        for seat, stake, bombs, spring, doubles, cap in endings
    ],
}
print(json.dumps(answers))
