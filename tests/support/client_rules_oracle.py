"""Prints what the server's rules say, as JSON, for web/src/rules/rules.test.ts to compare with the client's."""

import json
import random
from itertools import combinations_with_replacement, product

from landlord.rules import beats, classify, legal_plays
from landlord.rules.cards import DECK, RANKS, ranks_of
from landlord.rules.reasons import broken_rule
from landlord.rules.score import score

rng = random.Random(1)
plays = legal_plays(ranks_of(DECK), None)
combos = sorted({play.combo for play in plays})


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
doublings = [(), *product([False, True], repeat=3)]
endings = product(range(3), [1, 2, 3, 8], range(15), [False, True], doublings, [None, 24])

answers = {
    "plays": plays,
    "selections": [(ranks, classify(ranks) or broken_rule(ranks)) for ranks in selections],
    "beats": [(combo, [at for at, over in enumerate(combos) if beats(combo, over)]) for combo in combos],
    "positions": [(hand, over, sorted(play.ranks for play in legal_plays(hand, over))) for hand, over in positions],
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
