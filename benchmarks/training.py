"""What each part of the training recipe teaches: small policies trained with it and without it, on a CPU.

Run: python -m benchmarks.training [--decisions N] [--deals N] [--seed N]
"""

import argparse
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import torch
from torch import Tensor

from landlord.ai.champion.network import read_weights
from landlord.ai.table import BID_WORDS, FIRST_BID_BIT
from landlord.training.deals import WEAK, Deals, make_deals
from landlord.training.nn.model import Net, from_arrays
from landlord.training.recipe import CARELESSNESS
from landlord.training.run import POLICY, Run
from landlord.training.selfplay.simulator import Simulator, is_weak, legal_mask, side

SMALL = {"games": 256, "width": 64, "depth": 2}


def train(settings: dict[str, Any]) -> Net:
    with TemporaryDirectory() as folder:
        run = Run(Path(folder), settings, "cpu")
        while not run.finished:
            run.round()
        run.save()
        return from_arrays(read_weights(Path(folder, POLICY)))


def deaf(policy: Net) -> Net:
    """A copy that hears no bids."""
    copy = deepcopy(policy)
    with torch.no_grad():
        copy.embed.view(-1, 64, copy.embed.shape[1])[BID_WORDS, FIRST_BID_BIT:] = 0
    return copy


def play(deals: Deals, landlord: Net, peasants: Net, weak: Net, lapses: float = CARELESSNESS) -> tuple[Tensor, Tensor]:
    """The landlord's points in each deal, and how often the stake doubled. A weak seat mixes `weak` with chance."""
    torch.manual_seed(0)
    games, results = Simulator(deals, 0, "cpu"), torch.zeros(len(deals))
    with torch.no_grad():
        while (live := results == 0).any():
            rows, legal = games.rows, legal_mask(games.rows)
            actions = torch.rand(legal.shape).masked_fill(~legal, -1).argmax(-1)
            careful = torch.rand(len(deals)) >= lapses
            seats = side(rows) > 0, (side(rows) < 0) & ~is_weak(rows), is_weak(rows) & careful
            for net, turn in zip((landlord, peasants, weak), seats, strict=True):
                chosen = live & turn
                actions[chosen] = net(rows[chosen]).masked_fill(~legal[chosen], -1e9).argmax(-1)
            games.step(actions)
            results[live] = games.results[live]
    return results.sign() * torch.exp2(results.abs() - 1), results.abs() - 1


def lead(deals: Deals, ours: Net, theirs: Net) -> Tensor:
    """Our points in a game, over both sides of each deal."""
    return (play(deals, ours, theirs, theirs)[0] - play(deals, theirs, ours, ours)[0]) / 2


def report(name: str, values: Tensor) -> None:
    print(f"| {name} | {values.mean():+.3f} ± {1.96 * values.std() / len(values) ** 0.5:.3f} |", flush=True)


def adaptation(mixed: Deals, always: Net, never: Net) -> None:
    """The second row leaves out the gap in plain strength between the two, which is partly the luck of their runs."""
    weak, sharp = (
        play(mixed, never, never, never, lapses)[0] - play(mixed, never, always, never, lapses)[0]
        for lapses in (CARELESSNESS, 0)
    )
    report("always a weak partner in training, against never: beside a weak one", weak)
    report("that, less the same gap beside a sharp one", weak - sharp)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decisions", type=int, default=1_000_000)
    parser.add_argument("--deals", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    torch.set_num_threads(1)
    recipe = {**SMALL, "decisions": given.decisions, "seed": given.seed}
    full, rng = train(recipe), np.random.default_rng(given.seed)
    deals = make_deals(given.deals, rng, auctions=1)

    report("against a policy trained with no auctions", lead(deals, full, train({**recipe, "auctions": 0})))
    report("against itself with the bids hidden", lead(deals, full, deaf(full)))

    winner = train({**recipe, "reward": "win"})
    report("against a policy trained only to win", lead(deals, full, winner))
    report("doublings, beyond that policy's", play(deals, full, full, full)[1] - play(deals, winner, winner, winner)[1])

    unused_to_it = train({**recipe, "weak_partners": 0})
    mixed = deals.copy()
    mixed[:, WEAK] = rng.integers(1, 3, len(deals))
    lost_without, lost_with = (play(mixed, winner, each, winner)[0] for each in (unused_to_it, full))
    report("beside a weak partner, more than a policy that never had one", lost_without - lost_with)
    adaptation(mixed, train({**recipe, "weak_partners": 1}), unused_to_it)


if __name__ == "__main__":
    main()
