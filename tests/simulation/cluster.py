"""One run of a cluster: storms of faults, each followed by a calm in which every node must put itself right."""

import asyncio
from collections import deque
from contextlib import suppress
from contextvars import Context, ContextVar
from random import Random

from structlog.testing import capture_logs

from landlord.app import wire_node
from landlord.cluster.lease import Lease
from landlord.protocol.options import with_defaults
from landlord.protocol.refusal import Refusal
from landlord.service.clock import Clock
from landlord.service.live.hub import Hub
from landlord.service.live.seating import Seating
from landlord.store.errors import Conflict, StorageError
from tests.simulation.cluster_storage import NodeStore, Tables
from tests.simulation.loop import VirtualLoop
from tests.simulation.network import MemoryBus, Network
from tests.simulation.people import FlakyAi
from tests.simulation.world import EPOCH, Plan, World

PROCESS = ContextVar("process")
STORMS, STORM_SECONDS = 2, 30
CALM_SECONDS = 35  # This covers an outage, a lease and a sweep.
LONGEST_WAIT = 600


class ReadyQueue(deque):
    """The loop's queue of callbacks. Those of a frozen or dead process are held back."""

    def popleft(self):
        handle = super().popleft()
        process = handle._context.get(PROCESS)
        if process and process.frozen:
            process.held.append(handle)
            handle = asyncio.Handle(lambda: None, (), process.world.loop, Context())
        return handle


class Process:
    """One node, wired as the real ones are. Everything that it runs carries its context."""

    def __init__(self, world, slot):
        self.world, self.loop, self.slot = world, world.loop, slot
        self.context = Context()
        self.context.run(PROCESS.set, self)
        self.frozen = self.over = self.serving = self.freezes_at_commit = False
        self.held, self.tabs, self.connecting = [], [], 0
        self.bus, store, rng = MemoryBus(self), NodeStore(self), Random(world.rng.random())
        self.hub = Hub(world.timing, Clock(EPOCH + self.loop.time()))
        lease = Lease(store, f"node{slot}", self.hub.clock, rng)
        node = self.node = wire_node(
            self.hub, FlakyAi(world), rng, store, store, lease, self.bus, lambda _: {}, with_defaults()
        )
        self.desks, self.manager = node.router, node.owner.manager
        self.seating = Seating(node.router, self.hub, node.quick_match, node.router.post, max_watchers=2)
        self.spawn(self._start())

    def run(self, callback, *arguments):
        self.loop.call_soon(callback, *arguments, context=self.context)

    def spawn(self, work):
        task = self.loop.create_task(work, context=self.context.copy())
        task.add_done_callback(self._check, context=Context())
        self.world.tasks.append(task)

    def _check(self, task):
        if not task.cancelled() and task.exception():
            self.world.fail("a task failed", repr(task.exception()))

    async def _start(self):
        try:
            await self.node.start()
            self.serving = True
        except (StorageError, Conflict):
            self._exit()

    def _exit(self):
        if not self.over:
            self.frozen = self.over = True
            self.world.later(0, self._drop_tabs)
            self.world.later(self.world.rng.choice([0.1, 3, 10]), lambda: self.world.start(self.slot))

    def _drop_tabs(self):
        for person in self.world.people:
            for tab in [tab for tab in person.tabs if tab.life is self]:
                person.reconnect(tab)

    def thaw(self):
        self.frozen = self.over
        self.release_held()

    def release_held(self):
        held, self.held = self.held, []
        self.loop._ready.extend(held)

    # Faults

    def crash(self):
        self.world.tally["crashes"] += 1
        self._exit()

    def freeze(self):
        self.world.tally["freezes"] += 1
        self.frozen = True
        self.world.later(self.world.rng.choice([0.5, 4, 7, 12]), self.thaw)

    def freeze_in_mid_commit(self):
        self.freezes_at_commit = True

    def cut_off(self):
        self.world.tally["cuts from the bus"] += 1
        self.bus.set_connected(False)
        self.world.later(self.world.rng.choice([0.5, 4, 12]), lambda: self.bus.set_connected(True))

    def stop(self):
        async def stop():
            self.serving = False
            await self.node.close()
            self.world.tally["clean stops"] += 1
            self._exit()

        self.spawn(stop())

    def drain_and_stop(self):
        async def drain():
            with suppress(Refusal, StorageError):
                await self.node.drain(self.node.own_id)
                self.world.tally["drains"] += 1
                await asyncio.sleep(5)
                if self.serving:
                    self.stop()

        self.spawn(drain())


FAULTS = [
    Process.crash,
    Process.freeze,
    Process.freeze_in_mid_commit,
    Process.cut_off,
    Process.stop,
    Process.drain_and_stop,
]


class ClusterWorld(World):
    """All nodes share one loop. The world itself is the `life` in which people live, and outlasts every node."""

    flags = "--cluster "

    def __init__(self, seed):
        super().__init__(seed)
        rng, plan = self.rng, self.plan
        plan.latency = rng.choice([0.001, 0.02, 0.1])
        plan.lost_messages = rng.choice([0, 0.02, 0.2])
        plan.failures /= 5  # A node's upkeep makes many calls.
        plan.fault_seconds, plan.faults = rng.choice([5, 20, 60]), rng.sample(FAULTS, rng.randint(1, len(FAULTS)))
        plan.whim_seconds = rng.choice([5, 30])
        self.timing = Plan.timing(rng)
        self.life, self.over, self.loop = self, False, VirtualLoop(0)
        self.loop._ready = ReadyQueue()
        self.loop.set_exception_handler(lambda _, context: self.fail("the loop caught a fault", context))
        self.network, self.tables = Network(), Tables(self.disk, self.loop.time)
        self.processes, self.all_processes, self.tasks = [None] * rng.choice([2, 3, 3, 4]), [], []

    @property
    def tabs(self):
        return [tab for process in self.processes for tab in process.tabs]

    def later(self, seconds, callback):
        self.loop.call_later(seconds, lambda: self.over or callback(), context=Context())

    def start(self, slot):
        self.processes[slot] = Process(self, slot)
        self.all_processes.append(self.processes[slot])

    def pick_server(self):
        serving = [process for process in self.processes if process.serving and not process.over]
        return self.rng.choice(serving) if serving else None

    def run(self):
        with capture_logs(processors=[self._judge_log_line]):
            script = self.loop.create_task(self._script(), context=Context())
            script.add_done_callback(lambda _: self.loop.stop())
            self.loop.run_forever()
            if script.done():
                script.result()
            self.over = True
            for process in self.all_processes:
                process.frozen, process.over = False, True
                process.release_held()
            self._set_aside(self)
        return self._verdict()

    async def _script(self):
        for slot in range(len(self.processes)):
            self.start(slot)
        for person in self.people:
            person.meet(self)
        for _ in range(STORMS):
            await self._storm()
            await self._calm()

    async def _storm(self):
        self.faulty, ends = True, self.loop.time() + STORM_SECONDS
        for person in self.people:
            person.wake()
        while (pause := self.rng.random() * self.plan.fault_seconds) < ends - self.loop.time():
            await asyncio.sleep(pause)
            if (process := self.pick_server()) and not process.frozen and process.bus.connected:
                self.rng.choice(self.plan.faults)(process)
        await asyncio.sleep(ends - self.loop.time())

    async def _calm(self):
        self.faulty = False
        await asyncio.sleep(CALM_SECONDS)
        began, before = self.loop.time(), None
        while (now := self._activity()) != before:  # Wait until nothing is on its way.
            if self.loop.time() > began + LONGEST_WAIT:
                return self.fail("the cluster does not come to rest")
            before = now
            await asyncio.sleep(12 * self.plan.latency)
        self.referee.cluster_at_rest()
        self.tally["calms"] += 1

    def _activity(self):
        return sum(self.referee.versions.values()), [list(person.tabs) for person in self.people], self.tabs
