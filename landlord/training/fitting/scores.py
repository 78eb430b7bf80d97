"""Fits the two regressions that turn a deal into the points that its landlord can expect."""

from pathlib import Path

import numpy as np

from landlord.ai.champion.critic import evaluate
from landlord.ai.champion.hand_strength import critic_terms, hand_strength, matchup_terms
from landlord.ai.champion.network import Floats
from landlord.ai.table import Table
from landlord.training.fitting.games import PlayedGames


def fit_scores(bidder: Path, critic: Path, games: PlayedGames) -> dict[str, Floats]:
    """`critic` is the file that ships, with the chance of winning."""
    worlds = [(Table(kitty), (own + kitty, after, before)) for own, after, before, kitty in games.deals.tolist()]
    evaluations = [evaluate(worlds[start : start + 1000], critic=critic) for start in range(0, len(worlds), 1000)]
    terms = {
        "matchup": matchup_terms(hand_strength(games.deals[:, :3], bidder)),
        "prospects": np.concatenate([critic_terms(evaluation) for evaluation in evaluations]),
    }
    return {name: np.linalg.lstsq(inputs, games.scores)[0].astype(np.float32) for name, inputs in terms.items()}
