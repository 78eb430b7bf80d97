"""The settings of a run, and how they change as it goes."""

from typing import Literal, NamedTuple

HORIZON = 32  # decisions at each table in a round
LEARNING_RATE = 6e-4
WARM_UP_ROUNDS = 4
WEIGHT_DECAY = 0.03
CLIP = 0.2
CARELESSNESS = 0.3  # the chance that a weak peasant takes an action at random
FIRST_ENTROPY, LAST_ENTROPY = 0.03, 0.004
OPENING = 0.25  # The first share of a run, which has the higher λ and the auxiliary losses.
FINE_TUNING_RATE, FINE_TUNING_GAMES = 1.5e-4, 32_768  # A smaller batch is noisier, and gets a lower rate.
Reward = Literal["score", "win"]


class TrainingError(Exception):
    """A run cannot start or go on, for a reason that its message gives."""


class Schedule(NamedTuple):
    learning_rate: float
    entropy: float  # the entropy bonus, in units of reward
    td_lambda: float  # there is no discount
    aux_weight: float  # of the auxiliary losses, for predicting the return and the next seat's hand


class Recipe(NamedTuple):
    decisions: int = 8_500_000_000  # each has two or more legal actions
    games: int = 32_768  # played at once; also the size of a batch
    width: int = 384
    depth: int = 5  # of the policy; the critic has one block fewer
    seed: int = 0
    auctions: float = 0.75  # The share of deals with one. The rest teach the policy to play without knowing the bids.
    weak_partners: float = 0.2  # the share of deals in which one peasant plays badly
    reward: Reward = "score"
    from_shipped: bool = False

    @property
    def round_size(self) -> int:
        return self.games * HORIZON

    def schedule(self, done: int) -> Schedule:
        """For the round that starts after `done` decisions."""
        progress = done / self.decisions
        warm_up = min(1, (done // self.round_size + 1) / WARM_UP_ROUNDS)
        if self.from_shipped:  # It goes on where the shipped schedule ended.
            rate = FINE_TUNING_RATE * min(1, self.games / FINE_TUNING_GAMES) ** 0.5
            return Schedule(rate * (1 - progress) * warm_up, LAST_ENTROPY, 0.6, 0)
        return Schedule(
            LEARNING_RATE * (1 - progress) * warm_up,
            FIRST_ENTROPY * (LAST_ENTROPY / FIRST_ENTROPY) ** progress,
            0.75 if progress < OPENING else 0.6,
            0.1 * (1 - progress) ** 2 if progress < OPENING else 0,
        )
