# mypy: allow-untyped-calls
"""PPO self-play: one policy for all seats, and a critic that sees every hand. Values are the landlord's points.

A round works in place on tensors made at the start, so that a GPU can record it once and replay it.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from landlord.ai.champion.critic import CRITIC
from landlord.ai.champion.network import POLICY, read_weights
from landlord.training.deals import Deals
from landlord.training.nn.model import HEAD, Net, bits
from landlord.training.nn.optimiser import Optimiser
from landlord.training.recipe import CARELESSNESS, CLIP, HORIZON, Recipe, Schedule
from landlord.training.selfplay.simulator import OPEN, ROW, SEEN, Simulator, bombs, is_weak, legal_mask, side


class RoundStats(NamedTuple):
    entropy: float
    kl: float  # between the policy that played and the one that is learning
    critic_error: float  # mean square
    landlord_wins: float


class Trainer:
    def __init__(self, recipe: Recipe, deals: Deals, device: str) -> None:
        torch.manual_seed(recipe.seed)
        self._games = Simulator(deals, recipe.seed, device)
        self._doubling = 2.0 if recipe.reward == "score" else 1.0  # what a bomb or a spring does to the reward
        self.policy = Net(SEEN, recipe.width, recipe.depth, HEAD + 64).to(device)  # 64 predict the next hand.
        self.critic = Net(OPEN, recipe.width, max(1, recipe.depth - 1)).to(device)
        if recipe.from_shipped:
            self._load_shipped()
        self._schedule = [torch.zeros((), device=device) for _ in Schedule._fields]
        rate, self._entropy, self._td_lambda, self._aux_weight = self._schedule
        self._optimisers = [Optimiser(net, rate) for net in (self.policy, self.critic)]

        shape = HORIZON + 1, recipe.games
        self._rows = torch.zeros(*shape, ROW, dtype=torch.uint8, device=device)
        self._actions = torch.zeros(shape, dtype=torch.int64, device=device)
        self._log_p, self._v, self._q, self._results, self._returns = torch.zeros(5, *shape, device=device)
        self._batch = torch.arange(recipe.games, device=device)
        self._averages = torch.zeros(3, device=device)

        self._act = torch.compile(self._choose, dynamic=False) if device == "cuda" else self._choose
        self._loss = torch.compile(self._ppo_loss, dynamic=False) if device == "cuda" else self._ppo_loss
        # Both run once now. The learning rate is still zero, so this only creates the optimisers' state.
        self._collect, self._learn = _cuda_graph(self._play, device), _cuda_graph(self._step, device)

    def tensors(self) -> list[Tensor]:
        """The state that a checkpoint must hold."""
        learnt = [tensor for optimiser in self._optimisers for tensor in optimiser.tensors()]
        return [*learnt, self._games.state, self._games.rows, self._averages]

    def round(self, schedule: Schedule, deals: Deals, seed: int) -> RoundStats:
        """Make HORIZON decisions at every table, then learn from each of them once."""
        torch.manual_seed(seed)
        self._games.deals.copy_(torch.from_numpy(deals))
        for tensor, value in zip(self._schedule, schedule, strict=True):
            tensor.fill_(value)
        self._collect()
        for batch in torch.randperm(HORIZON * len(self._batch), device=self._batch.device).view(HORIZON, -1):
            self._batch.copy_(batch)
            self._learn()
        entropy, kl, critic_error = self._averages.tolist()
        wins = (self._results > 0).sum() / (self._results != 0).sum().clamp(min=1)
        return RoundStats(entropy, kl, critic_error, float(wins))

    def _load_shipped(self) -> None:
        """The shipped critic has kept its value, as its first output, but not its values of actions."""
        self.policy.load(read_weights(POLICY))
        critic = read_weights(CRITIC)
        for name in ("head", "head_bias"):
            critic[name] = np.concatenate([np.zeros_like(critic[name][:1]).repeat(HEAD - 1, 0), critic[name][:1]])
        self.critic.load(critic)

    def _play(self) -> None:
        with torch.no_grad():
            for t in range(HORIZON + 1):
                self._rows[t] = self._games.rows
                self._actions[t], self._log_p[t], self._v[t], self._q[t] = self._act(self._games.rows)
                if t < HORIZON:
                    self._games.step(self._actions[t])
                    self._results[t] = self._games.results
            rewards = self._results.sign() * self._doubling ** (self._results.abs() - 1)
            fill_returns(self._returns, rewards, self._v, self._q, self._td_lambda)

    def _step(self) -> None:
        self.policy.zero_grad()
        self.critic.zero_grad()
        columns = self._rows, self._actions, self._log_p, self._v, self._returns
        loss, figures = self._loss(*(column.flatten(0, 1).index_select(0, self._batch) for column in columns))
        torch.autograd.backward(loss)
        for optimiser in self._optimisers:
            optimiser.step()
        self._averages.lerp_(figures, 0.05)

    def _values(self, rows: Tensor, chances: Tensor, actions: Tensor) -> tuple[Tensor, Tensor]:
        """V(s) and Q(s, a), such that Q averages to V under the policy."""
        # The champion's search divides the critic's output by 1 + bombs / 2 to get points for each of the stake.
        out = self.critic(rows) * (self._stake(rows) / (1 + bombs(rows) / 2))[:, None]
        edge = _pick(out, actions) - (chances * out).sum(-1)
        return out[:, -1], out[:, -1] + side(rows) * edge

    def _stake(self, rows: Tensor) -> Tensor:
        return torch.pow(self._doubling, bombs(rows))

    def _choose(self, rows: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        log_p = _log_chances(self.policy(rows), rows)
        gumbel = -(-torch.rand_like(log_p).clamp(1e-10, 1 - 1e-7).log()).log()
        actions = (log_p + gumbel).argmax(-1)
        return actions, _pick(log_p, actions), *self._values(rows, log_p.exp(), actions)

    def _ppo_loss(
        self, rows: Tensor, actions: Tensor, old_log_p: Tensor, old_v: Tensor, returns: Tensor
    ) -> tuple[Tensor, Tensor]:
        out = self.policy(rows)
        log_p = _log_chances(out, rows)
        chances = log_p.exp()
        entropy = -(chances * log_p).sum(-1).mean()

        # Errors count relative to the stake. That changes no best move, and keeps a large hand from swamping a batch.
        stake = self._stake(rows)
        advantage = side(rows) * (returns - old_v) / stake
        shift = _pick(log_p, actions) - old_log_p
        ratio = shift.exp()
        gain = torch.minimum(ratio * advantage, ratio.clamp(1 - CLIP, 1 + CLIP) * advantage).mean()
        critic_error = ((self._values(rows, chances.detach(), actions)[1] - returns) / stake).square().mean()

        next_hand = bits(rows[:, SEEN : SEEN + 8]).float()
        aux_loss = 20 * functional.binary_cross_entropy_with_logits(out[:, HEAD:], next_hand)
        aux_loss = aux_loss + 0.5 * (out[:, HEAD - 1] - side(rows) * returns / stake).square().mean()

        loss = critic_error - gain - self._entropy * entropy + self._aux_weight * aux_loss
        return loss, torch.stack([entropy, (ratio - 1 - shift).mean(), critic_error]).detach()


def fill_returns(returns: Tensor, rewards: Tensor, v: Tensor, q: Tensor, td_lambda: Tensor) -> None:
    """Expected SARSA(λ), by step and table. Subtracting Q, not V, cancels the noise of later sampled actions."""
    returns[-1] = q[-1]
    for t in reversed(range(len(returns) - 1)):
        onward = v[t + 1] + td_lambda * (returns[t + 1] - q[t + 1])
        returns[t] = torch.where(rewards[t] != 0, rewards[t], onward)


def _log_chances(out: Tensor, rows: Tensor) -> Tensor:
    """Of the seat on turn. A weak peasant's are detached, so the policy does not learn to play like one."""
    legal = legal_mask(rows)
    log_p = out[:, :HEAD].masked_fill(~legal, -1e9).log_softmax(-1)
    careless = log_p.detach().exp().lerp(legal / legal.sum(-1, keepdim=True), CARELESSNESS)
    return torch.where(is_weak(rows)[:, None], careless.clamp(min=1e-30).log(), log_p)


def _pick(table: Tensor, actions: Tensor) -> Tensor:
    """A gather, written so that its gradient fuses with its neighbours'."""
    return (table * (torch.arange(HEAD, device=table.device) == actions[:, None])).sum(-1)


def _cuda_graph(work: Callable[[], None], device: str) -> Callable[[], None]:
    """Runs the work, and returns the way to run it again: on a GPU, the replay of a CUDA graph."""
    if device != "cuda":
        work()
        return work
    stream = torch.cuda.Stream()
    stream.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(stream):
        work()
        work()
    torch.cuda.synchronize()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        work()
    replay: Callable[[], None] = graph.replay
    return replay
