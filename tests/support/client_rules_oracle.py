"""Prints what the server's rules say, as JSON, for web/src/rules/rules.test.ts to compare with the client's."""

import json
import random
from itertools import combinations_with_replacement

from landlord.rules import Combo, Kind, beats, classify, legal_plays, readings
from landlord.rules.cards import DECK, RANKS, ranks_of
from landlord.rules.combos import ROCKET
from landlord.rules.reasons import broken_rule
from landlord.rules.score import bomb_factor, score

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
    for over in [None, *rng.sample(combos, 20), Combo(Kind.SOFT_BOMB, "9", 1), Combo(Kind.WILD_BOMB, wild, 1)]
]


def ending() -> tuple[dict[str, object], int | None]:
    """A hand that the peasants won, in any mix of modes, as its result tells it; and the desk's cap."""
    landlord, stake, cap = rng.randrange(3), rng.choice([1, 2, 3, 8]), rng.choice([None, 24, 1000])
    spring, wild, super_double, doubling = rng.choices([False, True], k=4)
    bombs = rng.choices([ROCKET, classify("3333"), *(bombs_with_wilds[-3:] if wild else [])], k=rng.randrange(6))
    opened = rng.choices([1, 2, 5], [6, 1, 1], k=3)
    factors = rng.choices([1, 2, 4] if super_double else [1, 2], k=3 * (doubling or super_double))
    unit = stake * bomb_factor(bombs, wild) * (1 + spring) * max(opened)
    result = {
        "landlord": landlord,
        "stake": stake,
        "bombs": len(bombs),
        "soft_bombs": sum(bomb.kind == "soft_bomb" for bomb in bombs),
        "spring": spring,
        "wild": "7" if wild else None,
        "open": opened,
        "super_double": super_double,
        "doubles": [
            {"seat": (landlord + step) % 3, "double": factor > 1, "factor": factor}
            for step, factor in enumerate(factors, 1)
        ],
        "scores": score(landlord, False, unit, factors, cap, super_double),
    }
    return result, cap


ranked = combos + bombs_with_wilds
answers = {
    "plays": plays,
    "selections": [(ranks, classify(ranks) or broken_rule(ranks)) for ranks in selections],
    "beats": [(combo, [at for at, over in enumerate(ranked) if beats(combo, over)]) for combo in ranked],
    "positions": [(hand, over, sorted(play.ranks for play in legal_plays(hand, over))) for hand, over in positions],
    "readings": [(ranks, wild, readings(ranks, wild)) for ranks, wild in wild_selections],
    "wild_positions": [(hand, wild, over, legal_plays(hand, over, wild)) for hand, wild, over in wild_positions],
    "scores": [ending() for _ in range(4000)],
}
print(json.dumps(answers))
