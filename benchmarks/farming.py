"""Can an average player reach the top by having guests lose to them? Rates a simulated year, with weights and without.

python -m benchmarks.farming [--seeds 10]
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from statistics import correlation, median

from landlord.ratings.rating import BOT_MEANS, LANDLORD_EDGE, Skill, bot_skill, part_way, update
from landlord.ratings.weights import Meetings, Pair, pairs, weigh

DAY = 86_400_000
DAYS = 365
HONEST = 40  # players, whose true skills are spread evenly from 1250 to 1750
HONEST_HANDS = 15  # a day, among all of them
BOTS = ("bot 1", "bot 2")


class Ladder:
    """The ratings of one server, moved by the server's own functions."""

    def __init__(self, seed: int, *, weighted: bool) -> None:
        self.rng, self.weighted, self.day = random.Random(seed), weighted, 0
        self.honest = {f"honest {at}": 1250 + 500 * at / (HONEST - 1) for at in range(HONEST)}
        self.truth = self.honest | dict.fromkeys(BOTS, BOT_MEANS["champion"])
        self.skills: dict[str, Skill] = defaultdict(Skill, dict.fromkeys(BOTS, bot_skill("champion")))
        self.met: dict[Pair, Meetings] = defaultdict(Meetings)

    def play(self, seated: Sequence[str], winner: str | None = None) -> None:
        """By true skill, unless the others let `winner` win."""
        landlord, now = self.rng.randrange(3), self.day * DAY
        truths = [self.truth.get(player, Skill().mu) for player in seated]
        chance = 1 / (1 + 10 ** ((sum(truths) - 3 * truths[landlord] - LANDLORD_EDGE) / 800))
        won = self.rng.random() < chance if winner is None else seated[landlord] == winner
        people = {player: self.skills[player] for player in seated if player not in BOTS}
        weights = weigh(people, self.met, now)
        for player, after in zip(seated, update([self.skills[each] for each in seated], landlord, won), strict=True):
            if player in people:
                self.skills[player] = part_way(people[player], after, weights[player].share if self.weighted else 1)
        for pair in pairs(list(people)):
            self.met[pair] = self.met[pair].one_more(now)

    def feed(self, guests: str, hands: int) -> None:
        for _ in range(hands):
            self.play(["farmer", f"{guests} a", f"{guests} b"], "farmer")

    def season(self, guests: str, hands: int) -> None:
        for _ in range(hands):
            for guest in (f"{guests} a", f"{guests} b"):
                self.play([guest, *BOTS])

    def place(self, player: str) -> int:
        return 1 + sum(self.skills[other].rating > self.skills[player].rating for other in self.honest)

    def order(self) -> float:
        """The correlation of the honest players' ratings with their true skills."""
        return correlation(list(self.honest.values()), [self.skills[player].rating for player in self.honest])


def _seasoned(hands: int) -> Callable[[Ladder], None]:
    def day(ladder: Ladder) -> None:
        if ladder.day % 30 == 0:
            ladder.season(f"pair {ladder.day}", hands)
            ladder.feed(f"pair {ladder.day}", 10)

    return day


# What the farmer does each day.
SCHEMES: dict[str, Callable[[Ladder], None]] = {
    "the same two guests, 5 hands a day": lambda ladder: ladder.feed("same", 5),
    "the same two guests, a hand a week": lambda ladder: ladder.feed("same", ladder.day % 7 == 0),
    "two new guests a day, 5 hands each time": lambda ladder: ladder.feed(f"pair {ladder.day}", 5),
    "two new guests a month, each first playing 25 honest hands": _seasoned(25),
    "two new guests a month, each first playing 100 honest hands": _seasoned(100),
}


def simulate(scheme: str, seed: int, *, weighted: bool, days: int = DAYS) -> Ladder:
    ladder = Ladder(seed, weighted=weighted)
    for ladder.day in range(days):
        for _ in range(HONEST_HANDS):
            people = ladder.rng.sample(list(ladder.honest), ladder.rng.randint(1, 3))
            ladder.play([*people, *BOTS][:3])
        SCHEMES[scheme](ladder)
    return ladder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10)
    seeds = range(parser.parse_args().seeds)
    for scheme in SCHEMES:
        print(scheme)
        for weighted in (False, True):
            ladders = [simulate(scheme, seed, weighted=weighted) for seed in seeds]
            places = [ladder.place("farmer") for ladder in ladders]
            print(
                f"  {'with' if weighted else 'without':<7} weights:",
                f"rating {median(ladder.skills['farmer'].rating for ladder in ladders):.0f},",
                f"place {median(places):g} of {HONEST + 1}, first in {places.count(1)} of {len(seeds)} runs;",
                f"best honest {median(max(each.skills[p].rating for p in each.honest) for each in ladders):.0f},",
                f"correlation with true skill {median(ladder.order() for ladder in ladders):.2f}",
            )


if __name__ == "__main__":
    main()
