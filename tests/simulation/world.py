"""One run: faults for a while, then none, and then everyone goes home."""

import asyncio
import traceback
from collections import Counter
from functools import partial
from random import Random

from structlog.testing import capture_logs

from landlord.desk.deadlines import Timing
from landlord.desk.events import Answered
from landlord.protocol.options import with_defaults
from landlord.service.clock import Clock
from landlord.service.desks.manager import DeskManager
from landlord.service.live.hub import Hub
from landlord.service.live.seating import Seating
from landlord.service.lobby.matchmaker import Matchmaker
from landlord.store.errors import StorageError
from tests.simulation.loop import VirtualLoop
from tests.simulation.people import WHIMS, FlakyAi, Person
from tests.simulation.referee import Referee
from tests.simulation.storage import Disk, MemoryStore

EPOCH = 1_800_000_000
LONGEST_HAND = 3 * 3600  # seconds; every turn may take its whole clock
LONGEST_GOODBYE = 2 * 86_400
EXPECTED_ERRORS = {"a commit failed", "the AI failed, so the easy level moves"}


class Violation(AssertionError):
    pass


class Plan:
    """Each seed has its own mix, since a fault that is always on hides those that need quiet."""

    def __init__(self, rng):
        self.people = rng.choice([1, 3, 3, 4, 6, 7])
        self.latency = rng.choice([0.001, 0.02, 0.3])
        self.think_seconds = rng.choice([0.05, 0.5, 2])
        self.pace = self.think_seconds + self.latency + 0.2  # so that slow runs see as many hands as quick ones
        self.whim_seconds = self.pace * rng.choice([5, 30, 150])
        self.life_seconds = self.pace * rng.choice([30, 300, 1000])
        self.whims = rng.sample(WHIMS, rng.randint(3, len(WHIMS)))
        self.failures = rng.choice([0, 0.001, 0.01])
        self.slow_answers = rng.choice([0, 0.02, 0.2])
        self.stalls = rng.choice([0, 0, 0.003, 0.03])
        self.ai_faults = rng.choice([0, 0, 0.02])

    @staticmethod
    def timing(rng):
        """Drawn again at each start, since old desks take the new settings."""
        return Timing(
            bid=rng.choice([2000, 15_000]),
            turn=rng.choice([2000, 25_000]),
            grace=rng.choice([0, 1000, 20_000]),
            bot_delay=rng.choice([0, 100, 800]),
            bot_fill=rng.choice([0, 3000, 15_000]),
            ready=rng.choice([3000, 30_000]),
            hold=rng.choice([5000, 1_800_000]),
            idle_desk=rng.choice([30_000, 3_600_000]),
        )


class Life:
    """One server process. Once it is `over`, nothing that it does reaches the disk or a player."""

    store_of = MemoryStore

    def __init__(self, world, now):
        self.world, self.loop = world, VirtualLoop(now)
        self.loop.set_exception_handler(lambda _, context: world.fail("the loop caught a fault", context))
        self.over, self.tabs, self.connecting = False, [], 0

    async def start(self):
        world = self.world
        self.timing = Plan.timing(world.rng)
        self.hub = Hub(self.timing, Clock(EPOCH + self.loop.time()))
        self.desks = DeskManager(self.store_of(self), self.hub, FlakyAi(world), Random(world.rng.random()))
        self.desks.committed = partial(self._committed, self.desks.committed)
        self.matchmaker = Matchmaker(self.desks, self.desks.store, self.desks.tasks, with_defaults())
        self.seating = Seating(self.desks, self.hub, self.matchmaker.seat, self.hub.deliver, max_watchers=2)
        await self.desks.start()
        for person in world.people:
            person.meet(self)
        self.spawn(self._audit())

    def _committed(self, publish, steps, write):
        publish(steps, write)
        if not self.over:
            self.world.referee.published(write.desk, isinstance(steps[0].event, Answered))

    def spawn(self, work):
        self.desks.tasks.spawn(work)

    def run(self, callback, *arguments):
        callback(*arguments)

    async def _audit(self):
        while not self.world.closing_time:
            await asyncio.sleep(self.world.rng.random() * self.world.plan.pace * 20)
            await self.desks.journal.drain()
            if self.desks.healthy and not self.desks.journal._flushing:  # the next write may have begun already
                self.world.referee.at_rest()


class World:
    flags = ""
    life_of = Life

    def __init__(self, seed, length=150):
        """`length` is roughly the moves that a desk makes before the faults stop."""
        self.seed, self.rng = seed, Random(seed)
        self.plan, self.disk, self.tally = Plan(self.rng), Disk(), Counter()
        self.faults_end, self.outage_ends = length * self.plan.pace, -1
        self.faulty, self.closing_time, self.violation = True, False, None
        self.referee = Referee(self)
        self.people = [Person(self, number) for number in range(self.plan.people)]

    def happens(self, chance):
        return self.faulty and chance and self.rng.random() < chance

    def pick_server(self):
        return self.life

    def fail(self, what, *details):
        """Noted and not raised, since the server would catch it and carry on."""
        if not self.life.over:
            where = f"seed {self.seed} at {self.life.loop.time():.3f} s"
            self.violation = self.violation or "\n".join([f"{what} ({where})", *map(str, details)])
            self.life.loop.stop()

    def run(self):
        """Return the tally, or raise a Violation."""
        now = 0
        with capture_logs(processors=[self._judge_log_line]):
            while not self.closing_time and not self.violation:
                life = self.life = self.life_of(self, now)
                script = life.loop.create_task(self._live(life))
                life.loop.run_forever()
                if script.done() and not script.cancelled():
                    script.result()
                if self.closing_time:
                    if not life.loop.idle or asyncio.all_tasks(life.loop):
                        self.fail("a timer or a task is left after everyone has gone", asyncio.all_tasks(life.loop))
                    self.referee.nothing_left()
                life.over, now = True, life.loop.time() + self.rng.choice([0.1, 5, 5000])
                self.faults_end += now - life.loop.time()
                self._set_aside(life)
        return self._verdict()

    def _verdict(self):
        if self.violation:
            raise Violation(f"{self.violation}\nreplay it: python -m tests.simulation {self.flags}--seed {self.seed}")
        self.tally.update(seeds=1, hands=len(self.referee.hands), commits=sum(self.referee.versions.values()))
        return self.tally

    def _set_aside(self, life):
        """What a dead process does while it unwinds comes in no fixed order, so it must leave no trace."""
        rng, tally = self.rng.getstate(), self.tally.copy()
        life.loop.demolish()
        self.rng.setstate(rng)
        self.tally = tally

    async def _live(self, life):
        loop = life.loop
        try:
            ends = loop.time() + self.rng.random() * self.plan.life_seconds
            if ends < self.faults_end and self.rng.random() < 0.8:
                loop.call_at(ends, self._crash)  # perhaps in mid-recovery
            await life.start()
            await asyncio.sleep(min(ends, self.faults_end) - loop.time())
            if ends < self.faults_end:
                await life.desks.close()
                self.tally["clean stops"] += 1
                return loop.stop()
        except StorageError:
            return loop.stop()  # the server cannot start, and is started again
        await self._heal(life)

    def _crash(self):
        self.tally["crashes"] += 1
        self.life.loop.stop()

    async def _heal(self, life):
        self.faulty, began = False, life.loop.time()

        def running():
            return {desk.hand.id for desk in self.referee.live_desks() if desk.hand}

        unfinished = running()
        while unfinished & running() or not life.desks.healthy:
            if life.loop.time() > began + LONGEST_HAND:
                return self.fail("a hand does not end once the faults have stopped", self.referee.live_desks())
            await asyncio.sleep(self.plan.pace * 20)
        self.closing_time = True
        for person in self.people:
            person.go_home()
        life.loop.stops_at = life.loop.time() + LONGEST_GOODBYE

    def _judge_log_line(self, _, level, line):
        if level in ("error", "exception") and line["event"] not in EXPECTED_ERRORS:
            error = line.get("exc_info")
            trace = traceback.format_exception(error) if isinstance(error, BaseException) else [traceback.format_exc()]
            self.fail(f"the server logged: {line['event']}", "".join(trace))
        return line
