"""The last step of making the champion's weights. It runs on a CPU, and takes about 40 minutes of one core."""

from pathlib import Path

import numpy as np

from landlord.ai.fitting.belief import fit_belief
from landlord.ai.fitting.critic import fit_critic
from landlord.ai.fitting.files import save_compressed, save_small
from landlord.ai.fitting.games import self_play
from landlord.ai.fitting.scores import fit_scores
from landlord.ai.fitting.stakes import Trail, fit_stakes

BELIEF_STEPS = 31  # costs a hundredth of a nat, and keeps all the weights under 8 MB


def fit_weights(policy: Path, critic: Path, bidder: Path, out: Path, games: int, seed: int = 0) -> None:
    """Fills `out` with the files of landlord/ai/weights/, from the three that training made and games of self-play."""
    if (out / "critic.npz").resolve() == critic.resolve():
        raise ValueError(f"the small critic would overwrite {critic}; choose another folder")
    out.mkdir(parents=True, exist_ok=True)
    for name, path in (("policy.npz", policy), ("bidder.npz", bidder)):
        with np.load(path) as stored:
            arrays = dict(stored)
        save_compressed(out / name, arrays)
    played = self_play(policy, games, np.random.default_rng(seed))
    save_small(out / "critic.npz", fit_critic(critic, played, np.random.default_rng(seed)))
    save_small(out / "scores.npz", fit_scores(bidder, out / "critic.npz", played))
    save_small(out / "stakes.npz", fit_stakes(Trail(played, out / "critic.npz"), seed))
    save_small(out / "belief.npz", fit_belief(played.decisions, seed).arrays(), BELIEF_STEPS)
