"""The loads of `benchmarks.compare`, at three lengths."""

from collections.abc import Sequence
from typing import NamedTuple

from landlord.loadtest.bots import HAND_SECONDS
from landlord.loadtest.load import Load


class Plan(NamedTuple):
    parts: Sequence[str]
    saturated: Load
    paced: Load
    steady: Load  # which a cluster on one small machine can keep up with
    lobby: Load
    bots: Load
    crowd: Load
    restarts: Sequence[int]  # desks
    rounds: int  # of the saturated load
    hands: int  # in the archive
    games: int  # for legal_plays


# Node needs the long warm-up to compile its hot paths.
FULL = Plan(
    parts=("moves", "databases", "lobby", "archive", "bots", "crowd", "restarts", "rules"),
    saturated=Load(100, 5, warm_up=4),
    paced=Load(100, 10, pace=0.1, warm_up=4),
    steady=Load(150, 12, pace=0.4),
    lobby=Load(100, 20, pace=1, warm_up=4),
    bots=Load(1000, 30, pace=2, warm_up=HAND_SECONDS),
    crowd=Load(3334, 20, pace=3, warm_up=3),
    restarts=(334, 3334),
    rounds=3,
    hands=100_000,
    games=100,
)
SHORT = FULL._replace(
    parts=("moves", "databases", "lobby", "archive", "bots"),
    saturated=Load(100, 2.5, warm_up=2),
    paced=Load(100, 3, pace=0.1, warm_up=2),
    steady=Load(150, 4, pace=0.4, warm_up=0.5),
    lobby=Load(100, 5, pace=1, warm_up=2),
    bots=Load(1000, 15, pace=2, warm_up=HAND_SECONDS / 2),
)
BRIEF = FULL._replace(
    saturated=Load(2, 1, 0.02, 0),
    paced=Load(2, 1, 0.05, 0),
    steady=Load(2, 1, 0.04, 0),
    lobby=Load(2, 2, 0.1, 0),
    bots=Load(2, 1, 0, 0),
    crowd=Load(3, 1, 0.1, 0),
    restarts=(3,),
    rounds=1,
    hands=600,
    games=2,
)
