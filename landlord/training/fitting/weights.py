"""The last step of making the champion's weights. It runs on a CPU, and takes about 100 minutes of one core."""

import math
from pathlib import Path

import numpy as np

from landlord.ai.champion.network import read_weights
from landlord.training.fitting.belief import fit_belief
from landlord.training.fitting.candidates import examples, fit_candidates
from landlord.training.fitting.casual import fit_casual, play_casual_games
from landlord.training.fitting.critic import fit_critic
from landlord.training.fitting.files import save_halves, save_small
from landlord.training.fitting.games import self_play
from landlord.training.fitting.scores import fit_scores
from landlord.training.fitting.small_policy import fit_small_policy
from landlord.training.fitting.stakes import BombDecisions, fit_stakes

BELIEF_STEPS = 31  # Quantising this coarsely costs only 0.01 nat, and compresses well.
CASUAL_SHARE = 2 / 3  # further games, against casual opponents
SEARCHED_SHARE = 0.1  # further games, in which every choice is searched


def fit_weights(
    policy: Path, critic: Path, bidder: Path, out: Path, games: int, seed: int = 0, auctions: float = 0
) -> None:
    """Fills `out` with the files of landlord/ai/weights/, from the three that training made and games of self-play."""
    if (out / "critic.npz").resolve() == critic.resolve():
        raise ValueError(f"the small critic would overwrite {critic}; choose another folder")
    out.mkdir(parents=True, exist_ok=True)
    save_halves(out / "policy.npz", read_weights(policy))
    save_halves(out / "bidder.npz", read_weights(bidder))
    played = self_play(policy, games, np.random.default_rng(seed), auctions)
    save_small(out / "critic.npz", fit_critic(critic, played, np.random.default_rng(seed)))
    save_small(out / "scores.npz", fit_scores(bidder, out / "critic.npz", played))
    save_small(out / "stakes.npz", fit_stakes(BombDecisions(played, out / "critic.npz"), seed))
    save_small(out / "belief.npz", fit_belief(played.decisions, seed).arrays(), BELIEF_STEPS)
    save_small(out / "mimic.npz", fit_small_policy(played.decisions, policy, seed).arrays())
    del played
    casual_games = play_casual_games(out, math.ceil(games * CASUAL_SHARE), np.random.default_rng(seed))
    save_small(out / "casual.npz", fit_casual(casual_games, seed))
    searched = examples(out, math.ceil(games * SEARCHED_SHARE), np.random.default_rng(seed))
    save_small(out / "triage.npz", fit_candidates(searched, seed))
