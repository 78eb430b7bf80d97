"""Jobs that wait for worker processes. A job outlives the worker that it was given to."""

import asyncio
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from time import monotonic
from typing import Any, NamedTuple

import orjson
import structlog

from landlord.service.bots.process import WorkerProcess
from landlord.service.operations import metrics

log = structlog.get_logger()
ATTEMPTS = 3  # A job fails once this many workers have died, hung or failed to start while it waited for them.
RESTART_PAUSE = 1.0
BACKLOG_SECONDS = 0.25  # A further worker starts when a job has waited this long.
IDLE_SECONDS = 300.0  # A worker that was started on demand ends when it has had no job for this long.


class JobFailed(Exception):
    """The job raised an exception in the worker, or no worker could answer it."""


class QueuePolicy(NamedTuple):
    flags: Sequence[str]  # for the worker's command line
    batch: int  # the most jobs that a worker is given at once
    hang_seconds: float
    gather_seconds: float = 0  # how long an urgent job may wait for others to share its batch


@dataclass
class Job:
    request: bytes
    answer: asyncio.Future[Any]
    since: float
    attempts: int = 0


class JobQueue:
    def __init__(self, workers: int, policy: QueuePolicy) -> None:
        self.workers = [WorkerProcess(policy.flags) for _ in range(workers)]
        self._policy = policy
        self._urgent: deque[Job] = deque()
        self._other: deque[Job] = deque()
        self._arrived = asyncio.Event()
        self._starting = asyncio.Lock()
        self._tasks: list[asyncio.Task[None]] = []
        self._resident: WorkerProcess | None = None

    def __len__(self) -> int:
        return len(self._urgent) + len(self._other)

    @property
    def longest_wait(self) -> float:
        """Seconds that the oldest urgent job in the queue has waited."""
        return monotonic() - self._urgent[0].since if self._urgent else 0

    async def start(self) -> None:
        """Starts one worker now, and keeps it when it is idle. Without this, all start on demand."""
        self._resident = self.workers[0]
        await self._start(self._resident)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await asyncio.gather(*(worker.stop() for worker in self.workers))
        for job in (*self._urgent, *self._other):
            job.answer.cancel()

    async def ask(self, *request: object, urgent: bool = True) -> Any:
        """The answer, however long the queue is. Raises JobFailed."""
        job = Job(orjson.dumps(request), asyncio.get_running_loop().create_future(), monotonic())
        (self._urgent if urgent else self._other).append(job)
        self._arrived.set()
        self._tasks = self._tasks or [asyncio.create_task(self._serve(worker)) for worker in self.workers]
        return await job.answer

    async def _serve(self, worker: WorkerProcess) -> None:
        while True:
            if not len(self):
                await self._idle(worker)
            elif worker.pid is None:
                await self._start_if_needed(worker)
            elif not self._other and len(self) < self._policy.batch and (early := self._gather_left()) > 0:
                await asyncio.sleep(early)
            elif batch := self._take():
                await self._run(worker, batch)

    async def _idle(self, worker: WorkerProcess) -> None:
        self._arrived.clear()
        try:
            async with asyncio.timeout(None if worker is self._resident else IDLE_SECONDS):
                await self._arrived.wait()
        except TimeoutError:
            await worker.stop()

    async def _start_if_needed(self, worker: WorkerProcess) -> None:
        async with self._starting:
            if not self._any_running() or worker is self._resident or self._oldest_age() > BACKLOG_SECONDS:
                return await self._start(worker)
        await asyncio.sleep(BACKLOG_SECONDS)

    async def _start(self, worker: WorkerProcess) -> None:
        try:
            await worker.start()
        except Exception as error:
            _note_failure(error)
            if not self._any_running():
                self._urgent, self._other = deque(_retried(self._urgent)), deque(_retried(self._other))
            await asyncio.sleep(RESTART_PAUSE)

    def _take(self) -> list[Job]:
        """Urgent jobs first. A job that has failed twice goes alone, so that it cannot take others down with it."""
        batch: list[Job] = []
        while len(batch) < self._policy.batch and (waiting := self._urgent or self._other):
            if waiting[0].answer.done():  # Its caller has given up.
                waiting.popleft()
            elif waiting[0].attempts == ATTEMPTS - 1:
                return batch or [waiting.popleft()]
            else:
                batch.append(waiting.popleft())
        return batch

    async def _run(self, worker: WorkerProcess, batch: list[Job]) -> None:
        try:
            answers = await worker.ask([job.request for job in batch], self._policy.hang_seconds)
        except BaseException as error:
            self._urgent.extendleft(reversed(_retried(batch)))
            self._arrived.set()
            if not isinstance(error, Exception):
                raise
            return _note_failure(error)
        for job, answer in zip(batch, answers, strict=True):
            if answer is None:
                _fail(job, "the job raised an exception in the worker")
            elif not job.answer.done():
                job.answer.set_result(answer)

    def _gather_left(self) -> float:
        return self._policy.gather_seconds - self.longest_wait

    def _any_running(self) -> bool:
        return any(worker.pid for worker in self.workers)

    def _oldest_age(self) -> float:
        return max((monotonic() - jobs[0].since for jobs in (self._urgent, self._other) if jobs), default=0)


def _retried(jobs: Sequence[Job]) -> list[Job]:
    """Counts a failed attempt against each job, and returns those that get another."""
    for job in jobs:
        job.attempts += 1
        if job.attempts == ATTEMPTS:
            _fail(job, f"{ATTEMPTS} workers in a row failed")
    return [job for job in jobs if not job.answer.done()]


def _fail(job: Job, reason: str) -> None:
    if not job.answer.done():
        job.answer.set_exception(JobFailed(reason))


def _note_failure(error: Exception) -> None:
    metrics.BOT_WORKER_FAILURES.inc()
    log.warning("a bot worker failed", error=repr(error))
