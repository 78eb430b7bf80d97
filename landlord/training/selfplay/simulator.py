"""Builds simulator.c for the CPU or the GPU, and steps it over tensors."""

import ctypes
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from torch import Tensor

from landlord.ai.actions import BODIES
from landlord.ai.table import OPEN_WORDS, SEEN_WORDS
from landlord.training.deals import Deals
from landlord.training.nn.model import bits
from landlord.training.recipe import TrainingError

SOURCE = Path(__file__).with_name("simulator.c")
COMPILERS = {"cpu": ["cc"], "cuda": ["nvcc", "-x", "cu", "-arch=native", "-Xcompiler"]}
# Where the parts of an observation end, in bytes: the seat's view, then the hidden hands, then the legal action mask.
SEEN, OPEN, ROW = 8 * SEEN_WORDS, 8 * OPEN_WORDS, 8 * (OPEN_WORDS + 6)
FACTS = 8 * 13  # the lowest bit of this byte says that the landlord is on turn
WEAK_TURN = OPEN - 1  # bit 6 of this byte says that the weak peasant is on turn
GAME_WORDS, KITTY, RNG = 24, 3, 4  # places in a game's state, which begins with the three hands
LOOK, DEAL = -1, -2  # in place of an action


class Simulator:
    """`rows` holds each table's observation. `results` is 0, or the landlord's ±(1 + doublings) if a game just ended.

    There is a table for each deal. Later games are drawn from `deals`, which may be refilled in place.
    """

    def __init__(self, deals: Deals, seed: int, device: str) -> None:
        tables, self.deals = len(deals), torch.tensor(deals, device=device)
        self.state = torch.zeros(tables, GAME_WORDS, dtype=torch.int64, device=device)
        self.state[:, RNG] = torch.randint(2**62, (tables,), generator=torch.Generator().manual_seed(seed)).to(device)
        self.rows = torch.zeros(tables, ROW, dtype=torch.uint8, device=device)
        self.results = torch.zeros(tables, device=device)
        self._bodies = torch.tensor(BODIES, dtype=torch.int64, device=device)
        self.step(torch.full((tables,), DEAL, device=device))

    def step(self, actions: Tensor) -> None:
        """Take one legal action, an int64, at every table."""
        stream = torch.cuda.current_stream().cuda_stream if actions.is_cuda else None
        tensors = self.state, self._bodies, self.deals, actions, self.rows, self.results
        if error := _library(actions.device.type).step(len(actions), *map(Tensor.data_ptr, tensors), stream):
            raise TrainingError(f"the simulator failed with CUDA error {error}")


def legal_mask(rows: Tensor) -> Tensor:
    return bits(rows[..., OPEN:]).bool()


def side(rows: Tensor) -> Tensor:
    """1 where the landlord is on turn, and -1 where a peasant is."""
    return torch.where((rows[..., FACTS] & 1).bool(), 1.0, -1.0)


def bombs(rows: Tensor) -> Tensor:
    """How many have been played, up to six."""
    return bits(rows[..., FACTS : FACTS + 2])[..., 3:9].sum(-1)


def is_weak(rows: Tensor) -> Tensor:
    return (rows[..., WEAK_TURN] & 1 << 6).bool()


@cache
def _library(device: str) -> ctypes.CDLL:
    compiler = COMPILERS[device]
    with TemporaryDirectory() as folder:
        built = f"{folder}/simulator.so"
        command = [*compiler, "-fPIC", "-O3", "-shared", str(SOURCE), "-o", built]
        try:
            subprocess.run(command, check=True, capture_output=True, errors="replace")
            library = ctypes.CDLL(built)
        except subprocess.CalledProcessError as error:
            raise TrainingError(f"{compiler[0]} could not build the simulator: {error.stderr.strip()}") from None
        except OSError as error:
            raise TrainingError(f"training builds its simulator with `{compiler[0]}`: {error}") from None
    library.step.argtypes = [ctypes.c_int] + [ctypes.c_void_p] * 7
    return library
