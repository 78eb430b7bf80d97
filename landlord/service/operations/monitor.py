"""How hard this process works, and the last hour of all nodes for the console's charts."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from typing_extensions import TypedDict

from landlord.protocol.refusal import Refusal
from landlord.records.build import timestamp
from landlord.service.live.hub import Hub
from landlord.service.operations import metrics
from landlord.store.errors import StorageError

SAMPLE_SECONDS = 5
PROBE_SECONDS = 0.25
KEPT_SAMPLES = 3600 // SAMPLE_SECONDS


class Load(TypedDict):
    """Over the last 5 s. `lag_ms` is the worst, the other times are means, and CPU is in cores."""

    moves_per_second: float
    move_ms: float
    commit_ms: float
    lag_ms: float
    cpu: float
    bot_cpu: float
    bot_queue: int
    bot_late_ms: float


class NodeStatus(TypedDict):
    node: str
    draining: bool
    players: int
    connections: int
    desks: int
    load: Load


class Sample(Load):
    """A sample of all nodes. The times are the slowest node's, and the rest are sums."""

    at: str
    connections: int
    desks: int


class Totals(NamedTuple):
    seconds: float
    cpu_seconds: float
    ai_moves: float
    moves: float
    move_seconds: float
    commits: float
    commit_seconds: float
    bot_cpu_seconds: float
    bot_late_seconds: float


class Monitor:
    def __init__(self, hub: Hub, count_desks: Callable[[], int]) -> None:
        self._hub, self._clock, self._count_desks = hub, hub.clock, count_desks
        self.load = Load(
            moves_per_second=0, move_ms=0, commit_ms=0, lag_ms=0, cpu=0, bot_cpu=0, bot_queue=0, bot_late_ms=0
        )
        self.history: deque[Sample] = deque(maxlen=KEPT_SAMPLES)

    def status(self, node: str) -> NodeStatus:
        """The status of this process, under the given id."""
        visitors = self._hub.visitors.values()
        return NodeStatus(
            node=node,
            draining=False,
            players=len(visitors),
            connections=sum(len(visitor.sessions) for visitor in visitors),
            desks=self._count_desks(),
            load=self.load,
        )

    async def run(self, nodes: Callable[[], Awaitable[Sequence[NodeStatus]]]) -> None:
        """Every node keeps the history of all, so the charts do not depend on which one is asked."""
        before = self._totals()
        while True:
            lag = max([await self._lag() for _ in range(round(SAMPLE_SECONDS / PROBE_SECONDS))])
            now = self._totals()
            self.load, before = load_between(before, now, lag, int(metrics.total(metrics.BOT_QUEUE, ""))), now
            with suppress(StorageError, Refusal):
                self.history.append(sample_of(await nodes(), self._clock.now()))

    async def _lag(self) -> float:
        due = self._clock.loop.time() + PROBE_SECONDS
        await asyncio.sleep(PROBE_SECONDS)
        lag = max(self._clock.loop.time() - due, 0)
        metrics.LOOP_LAG_SECONDS.observe(lag)
        return lag

    def _totals(self) -> Totals:
        return Totals(
            seconds=self._clock.loop.time(),
            cpu_seconds=time.process_time(),
            ai_moves=metrics.total(metrics.AI_MOVES, "_total"),
            moves=metrics.total(metrics.MOVE_SECONDS, "_count"),
            move_seconds=metrics.total(metrics.MOVE_SECONDS, "_sum"),
            commits=metrics.total(metrics.COMMIT_SECONDS, "_count"),
            commit_seconds=metrics.total(metrics.COMMIT_SECONDS, "_sum"),
            bot_cpu_seconds=metrics.total(metrics.BOT_CPU_SECONDS, "_total"),
            bot_late_seconds=metrics.total(metrics.BOT_LATE_SECONDS, "_sum"),
        )


def load_between(before: Totals, after: Totals, lag: float, bot_queue: int) -> Load:
    spent = Totals(*(later - earlier for earlier, later in zip(before, after, strict=True)))
    return {
        "moves_per_second": round((spent.moves + spent.ai_moves) / spent.seconds, 1),
        "move_ms": round(1000 * spent.move_seconds / max(spent.moves, 1), 1),
        "commit_ms": round(1000 * spent.commit_seconds / max(spent.commits, 1), 1),
        "lag_ms": round(1000 * lag, 1),
        "cpu": round(spent.cpu_seconds / spent.seconds, 3),
        "bot_cpu": round(spent.bot_cpu_seconds / spent.seconds, 3),
        "bot_queue": bot_queue,
        "bot_late_ms": round(1000 * spent.bot_late_seconds / max(spent.ai_moves, 1), 1),
    }


def sample_of(nodes: Sequence[NodeStatus], at: int) -> Sample:
    loads = [node["load"] for node in nodes]
    return {
        "at": timestamp(at),
        "connections": sum(node["connections"] for node in nodes),
        "desks": sum(node["desks"] for node in nodes),
        "moves_per_second": round(sum(load["moves_per_second"] for load in loads), 1),
        "move_ms": max((load["move_ms"] for load in loads), default=0),
        "commit_ms": max((load["commit_ms"] for load in loads), default=0),
        "lag_ms": max((load["lag_ms"] for load in loads), default=0),
        "cpu": round(sum(load["cpu"] for load in loads), 3),
        "bot_cpu": round(sum(load["bot_cpu"] for load in loads), 3),
        "bot_queue": sum(load["bot_queue"] for load in loads),
        "bot_late_ms": max((load["bot_late_ms"] for load in loads), default=0),
    }
