"""What a run of `landlord train --from-shipped` has gained over the shipped networks, on fresh deals with auctions.

Run: python -m benchmarks.fine_tuning FOLDER [--deals N]
"""

import argparse
from pathlib import Path

import numpy as np
import torch

from benchmarks.training import lead, report
from landlord.ai.champion.critic import CRITIC
from landlord.ai.champion.network import POLICY, forward, read_weights
from landlord.training.deals import make_deals
from landlord.training.nn.model import from_arrays
from landlord.training.selfplay.bidder import play_out
from landlord.training.selfplay.simulator import OPEN, Simulator


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--deals", type=int, default=5000)
    given = parser.parse_args()
    deals = make_deals(given.deals, np.random.default_rng(0), auctions=1)
    shipped, tuned = (from_arrays(read_weights(path)) for path in (POLICY, given.folder / POLICY.name))
    report("the policy's points against the shipped one", lead(deals, tuned, shipped))

    games = Simulator(deals, 0, "cpu")
    words = games.rows[:, :OPEN].contiguous().view(torch.int64).tolist()
    points = play_out(games, shipped) / 2
    before, after = forward(words, CRITIC)[:, 0], forward(words, given.folder / CRITIC.name)[:, -1]
    errors = [(torch.from_numpy(value) - points).square() for value in (before, after)]
    report("the shipped critic's squared error in the score, at the opening lead", errors[0])
    report("the run's critic's, less that", errors[1] - errors[0])


if __name__ == "__main__":
    main()
