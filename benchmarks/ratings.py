"""Do the ratings put the bot levels in order? Plays hands with bidding, and rates the bots as if they were people.

python benchmarks/ratings.py [--hands 1500] [--seed 1]
"""

import argparse
import random
from functools import partial
from statistics import mean

import numpy as np
from rich.progress import track

from landlord.ai import LEVELS, choose
from landlord.arena.game import ArenaHand, ArenaRules
from landlord.ratings.rating import BOT_MEANS, LANDLORD_EDGE, Skill, update

EACH = 10  # players of each level
ELO = 800 / np.log(10)  # rating points of a whole side for each unit of log-odds


def simulate(hands: int, seed: int) -> tuple[dict[str, list[Skill]], list[tuple[list[str], bool]]]:
    """Each level's skills at the end, and each hand as its levels, the landlord's first, and whether that one won."""
    rng = random.Random(seed)
    skills = {(level, number): Skill() for level in LEVELS for number in range(EACH)}
    outcomes: list[tuple[list[str], bool]] = []
    for _ in track(range(hands), description="Playing", transient=True):
        seated = rng.sample(list(skills), 3)
        players = [partial(choose, level=level) for level, _ in seated]
        landlord, scores = ArenaHand(players, rng.randbytes(32).hex(), ArenaRules("points")).play()
        after = update([skills[player] for player in seated], landlord, scores[landlord] > 0)
        skills.update(zip(seated, after, strict=True))
        outcomes.append(([seated[(landlord + step) % 3][0] for step in range(3)], scores[landlord] > 0))
    return {level: [skills[level, number] for number in range(EACH)] for level in LEVELS}, outcomes


def fit(outcomes: list[tuple[list[str], bool]]) -> dict[str, tuple[float, float]]:
    """The likeliest landlord's edge and distances from `club`, with standard errors, by logistic regression."""
    others = ("easy", "champion")
    sides = np.array([[1, *(3 * (at[0] == level) - at.count(level) for level in others)] for at, _ in outcomes])
    wins, weights = np.array([landlord_won for _, landlord_won in outcomes]), np.zeros(3)
    for _ in range(20):
        chance = 1 / (1 + np.exp(-sides @ weights))
        covariance = np.linalg.inv(sides.T * (chance * (1 - chance)) @ sides)
        weights += covariance @ sides.T @ (wins - chance)
    errors = np.sqrt(np.diag(covariance))
    return dict(zip(("edge", *others), zip(ELO * weights, ELO * errors, strict=True), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=1500)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    skills, outcomes = simulate(arguments.hands, arguments.seed)
    for level, each in skills.items():
        ratings = sorted(skill.rating for skill in each)
        print(f"{level:<9} mean rating {mean(ratings):.0f}, from {ratings[0]} to {ratings[-1]}")
    print(f"the landlord won {mean(landlord_won for _, landlord_won in outcomes):.1%} of {len(outcomes)} hands")
    in_use = {"edge": LANDLORD_EDGE} | {level: mu - BOT_MEANS["club"] for level, mu in BOT_MEANS.items()}
    for name, (value, error) in fit(outcomes).items():
        print(f"fitted {name:<9}{value:+5.0f} ± {error:.0f}   in use {in_use[name]:+.0f}")


if __name__ == "__main__":
    main()
