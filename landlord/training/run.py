"""A run and its folder: the checkpoint to resume from, and the weights so far."""

import math
import os
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import IO, Any
from zlib import crc32

import numpy as np
import torch

from landlord.ai.actions import ACTIONS
from landlord.ai.champion.network import READS_BIDS
from landlord.training.deals import Deals, make_deals
from landlord.training.fitting.weights import fit_weights
from landlord.training.nn.model import HEAD, Arrays, from_arrays
from landlord.training.recipe import Recipe, TrainingError
from landlord.training.selfplay import bidder
from landlord.training.selfplay.ppo import RoundStats, Trainer

CHECKPOINT, POLICY, CRITIC, BIDDER, WEIGHTS = "checkpoint.pt", "policy.npz", "critic.npz", "bidder.npz", "weights"
DEALS_FOR_EACH_GAME = 7  # The bidder gets more deals, because the simulator plays them cheaply.
FORMAT = 1


class Run:
    def __init__(self, folder: Path, settings: Mapping[str, Any], device: str) -> None:
        """`settings` are the fields of Recipe that were asked for. A run that has begun keeps its own."""
        if device == "cuda" and not torch.cuda.is_available():
            raise TrainingError("PyTorch sees no GPU; try a small run with --device cpu --games 256 --width 64")
        saved = _read(folder / CHECKPOINT)
        if saved is None and any((folder / name).exists() for name in (POLICY, CRITIC, BIDDER, WEIGHTS)):
            raise TrainingError(f"{folder} holds weights but no {CHECKPOINT}; a new run there would overwrite them")
        self.folder, self._device = folder, device
        self.recipe = recipe = Recipe(**{**(saved["recipe"] if saved else {}), **settings})
        self.done: int = saved["done"] if saved else 0
        for name, was in Recipe(**saved["recipe"])._asdict().items() if saved else ():
            if name != "decisions" and settings.get(name, was) != was:
                flag = name.replace("_", "-")
                raise TrainingError(f"the run in {folder} has --{flag} {was}; only --decisions can change")
        if recipe.from_shipped and (recipe.width, recipe.depth) != (shipped := (Recipe().width, Recipe().depth)):
            raise TrainingError("the shipped weights have --width {} and --depth {}".format(*shipped))
        self._trainer = Trainer(recipe, self._deals(-1), device)
        self._dealer = ThreadPoolExecutor(1)  # It deals the next round while a GPU plays this one.
        self._next_deals = self._dealer.submit(self._deals, self.done)
        if saved:
            with torch.no_grad():  # Copy in place, because the CUDA graphs hold these tensors' addresses.
                for tensor, value in zip(self._trainer.tensors(), saved["tensors"], strict=True):
                    tensor.copy_(value)

    @property
    def finished(self) -> bool:
        return self.done >= self.recipe.decisions

    def round(self) -> RoundStats:
        deals = self._next_deals.result()
        self._next_deals = self._dealer.submit(self._deals, self.done + self.recipe.round_size)
        stats = self._trainer.round(self.recipe.schedule(self.done), deals, self._seed(self.done))
        if not all(map(math.isfinite, stats)):
            raise TrainingError(f"training diverged after {self.done:,} decisions; the last checkpoint is unharmed")
        self.done += self.recipe.round_size
        return stats

    def save(self) -> None:
        tensors = [tensor.detach().cpu() for tensor in self._trainer.tensors()]
        checkpoint = {"format": FORMAT, "recipe": self.recipe._asdict(), "done": self.done, "tensors": tensors}
        _replace(self.folder / CHECKPOINT, lambda file: torch.save(checkpoint, file))
        self._export()

    def fit_bidder(self, games: int) -> float:
        """Returns the share of held-out deals whose winner it names from the landlord's cards."""
        self._export()  # A run that was killed during its last save may have older files.
        policy = from_arrays(self._trainer.policy.arrays(ACTIONS)).to(self._device)
        played = bidder.self_play(policy, DEALS_FOR_EACH_GAME * games, self.recipe.seed, self._device)
        arrays, right = bidder.fit(*played, self.recipe.seed)
        _save_arrays(self.folder / BIDDER, arrays)
        return right

    def fit_the_rest(self, games: int) -> Path:
        """Returns the folder that now holds every file that the champion needs."""
        policy, critic, bidder, weights = (self.folder / name for name in (POLICY, CRITIC, BIDDER, WEIGHTS))
        fit_weights(policy, critic, bidder, weights, games, self.recipe.seed, self.recipe.auctions)
        return weights

    def _seed(self, done: int) -> int:
        """A resumed run draws the same numbers."""
        return crc32(f"{self.recipe.seed} {done}".encode())

    def _deals(self, done: int) -> Deals:
        recipe = self.recipe
        return make_deals(recipe.games, np.random.default_rng(self._seed(done)), recipe.auctions, recipe.weak_partners)

    def _export(self) -> None:
        mark: Arrays = {READS_BIDS: np.ones((), np.float16)} if self.recipe.auctions else {}
        _save_arrays(self.folder / POLICY, self._trainer.policy.arrays(ACTIONS) | mark)
        _save_arrays(self.folder / CRITIC, self._trainer.critic.arrays(HEAD) | mark)


def _save_arrays(path: Path, arrays: Arrays) -> None:
    named: dict[str, Any] = arrays
    _replace(path, lambda file: np.savez(file, **named))


def _replace(path: Path, write: Callable[[IO[bytes]], None]) -> None:
    """Replaces the file atomically, so that a crash leaves the old one intact."""
    draft = path.with_suffix(".partial")
    try:
        with draft.open("wb") as file:
            write(file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except (OSError, RuntimeError) as error:  # torch.save reports a full disk as the latter
        raise TrainingError(f"cannot write {path}: {error}") from None
    finally:
        draft.unlink(missing_ok=True)


def _read(path: Path) -> dict[str, Any] | None:
    if not path.exists():
        return None
    try:
        saved: dict[str, Any] = torch.load(path, map_location="cpu", weights_only=True)
        version = saved["format"]
    except Exception as error:  # a damaged archive raises almost anything
        raise TrainingError(f"{path} is not a readable checkpoint ({type(error).__name__})") from None
    if version != FORMAT:
        raise TrainingError(f"{path} has format {version}, and this version of Landlord reads {FORMAT}")
    return saved
