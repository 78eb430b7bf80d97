"""Ratings for a round robin: a Bradley-Terry fit on Elo's scale, with a mean of 0."""

from itertools import combinations
from math import log

import numpy as np
from numpy.typing import ArrayLike

from landlord.arena.report import Estimate, estimate

ELO = 400 / log(10)


def ratings(points: ArrayLike, players: int) -> list[Estimate]:
    """`points` are by pair, deck and game, for the pair's first player. Pairs are in the order of `combinations`.

    Each pair is given one drawn game, so that a clean sweep has a finite rating. The intervals are the sandwich
    estimator's, with a deck as the unit, since all games of one deck share its luck.
    """
    won = np.asarray(points) > 0
    wins, decks, games = won.sum(2), won.shape[1], won[0].size + 1
    sides = np.array([first - second for first, second in combinations(np.eye(players), 2)])
    strength = np.zeros(players)
    for _ in range(50):  # Newton's method
        chance = 1 / (1 + np.exp(-sides @ strength))
        information = sides.T * (games * chance * (1 - chance)) @ sides
        # Only differences count. Adding a constant makes the matrix invertible, and keeps the mean at 0.
        response = np.linalg.solve(information + 1, sides.T)
        strength += response @ (wins.sum(1) + 0.5 - games * chance)
    influence = ELO * decks * response @ (wins - wins.mean(1, keepdims=True))
    return [
        {"mean": round(ELO * float(own), 6) + 0.0, "margin": estimate(by_deck.round(6)[:, None].tolist())["margin"]}
        for own, by_deck in zip(strength, influence, strict=True)
    ]
