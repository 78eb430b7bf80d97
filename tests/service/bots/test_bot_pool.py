import asyncio
import signal
import subprocess
import sys

import psutil
import pytest

from landlord import ai
from landlord.ai import coach
from landlord.protocol.refusal import Refusal
from landlord.service.bots import pool, process, queue
from landlord.service.bots.pool import BotPool
from landlord.service.bots.queue import JobFailed
from landlord.service.operations import metrics
from tests.ai.positions import plays, views
from tests.support.players import until
from tests.support.records import played_record


@pytest.fixture
async def start():
    pools = []

    async def started(workers=1):
        pools.append(BotPool(workers, pause=0))
        await pools[-1].start()
        return pools[-1]

    yield started
    for bots in pools:
        await bots.close()
        assert not any(worker.pid for worker in (*bots.players.workers, *bots.coach.workers))


def first_worker(bots):
    return psutil.Process(bots.players.workers[0].pid)


async def sent(bots, job):
    """The job as a task, once a worker has been given it."""
    task = asyncio.create_task(job)
    await asyncio.sleep(0)
    await until(lambda: not len(bots.players))
    return task


async def test_a_crowd_gets_the_answers_that_each_would_get_alone(start):
    bots, cpu = await start(), metrics.total(metrics.BOT_CPU_SECONDS, "_total")
    crowd = [(view, level) for number in (1, 2) for view in views(number) for level in ai.LEVELS]
    hints = [bots.hints(view, "champion") for view in plays(1)[:8]]
    answers = await asyncio.gather(*(bots.move(*job) for job in crowd), *hints)
    assert answers == [*(ai.choose(*job) for job in crowd), *(ai.hints(view, "champion") for view in plays(1)[:8])]
    assert metrics.total(metrics.BOT_CPU_SECONDS, "_total") > cpu
    assert bots.coach.workers[0].pid is None


async def test_a_job_that_fails_spoils_no_other(start):
    bots, good = await start(), plays(1)[0]
    bad = good | {"hand": good["hand"] | {"cards": []}}
    failure, move = await asyncio.gather(*(bots.move(view, "champion") for view in (bad, good)), return_exceptions=True)
    assert (type(failure), move) == (JobFailed, ai.choose(good, "champion"))


@pytest.mark.parametrize("dies", [True, False], ids=["dies", "hangs"])
async def test_when_a_worker_fails_in_mid_move_its_replacement_answers(start, monkeypatch, dies):
    monkeypatch.setattr(pool, "HANG_SECONDS", 120 if dies else 0.5)
    bots, view = await start(), plays(1)[0]
    doomed = first_worker(bots)
    doomed.send_signal(signal.SIGSTOP)
    move = await sent(bots, bots.move(view, "champion"))
    if dies:
        doomed.kill()
    assert await move == ai.choose(view, "champion")
    assert first_worker(bots).pid != doomed.pid and not doomed.is_running()


async def test_a_backlog_starts_another_worker(start, monkeypatch):
    monkeypatch.setattr(pool, "HANG_SECONDS", 120)
    bots, view = await start(workers=2), plays(1)[0]
    await bots.move(view, "club")
    assert metrics.total(metrics.BOT_WORKERS, "") == 1
    first_worker(bots).send_signal(signal.SIGSTOP)
    stuck = await sent(bots, bots.move(view, "champion"))
    assert await bots.move(view, "champion") == ai.choose(view, "champion")
    assert (metrics.total(metrics.BOT_WORKERS, ""), stuck.done()) == (2, False)


async def test_a_move_fails_when_no_worker_can_start(start, monkeypatch):
    monkeypatch.setattr(queue, "RESTART_PAUSE", 0.01)
    monkeypatch.setattr(process.sys, "executable", "/no/such/python")
    bots = await start()
    with pytest.raises(JobFailed, match="3 workers in a row"):
        await bots.move(plays(1)[0], "champion")
    monkeypatch.undo()
    assert await bots.move(plays(1)[0], "club") == ai.choose(plays(1)[0], "club")


async def test_under_overload_moves_are_late_but_the_same_and_hints_wait_behind_them(start, monkeypatch):
    for name, seconds in {"HANG_SECONDS": 120, "HINT_SECONDS": 120, "MAX_LATENESS": 0.05}.items():
        monkeypatch.setattr(pool, name, seconds)
    bots, view, order = await start(), plays(1)[0], []
    first_worker(bots).send_signal(signal.SIGSTOP)
    tasks = [await sent(bots, bots.move(view, "club"))]
    tasks += [asyncio.create_task(bots.hints(view, "champion")) for _ in range(20)]
    await until(lambda: len(bots.players))
    tasks += [asyncio.create_task(bots.move(view, "champion")) for _ in range(70)]
    for task in tasks:
        task.add_done_callback(order.append)
    await until(lambda: bots.overloaded)
    assert metrics.total(metrics.BOT_QUEUE, "") == 71  # the twenty hints are one job
    first_worker(bots).send_signal(signal.SIGCONT)
    answers = await asyncio.gather(*tasks)
    assert answers[1:] == [ai.hints(view, "champion")] * 20 + [ai.choose(view, "champion")] * 70
    assert set(order[-20:]) == set(tasks[1:21])
    assert not bots.overloaded


async def test_a_hint_that_is_too_late_is_refused_and_can_be_asked_for_again(start, monkeypatch):
    monkeypatch.setattr(pool, "HINT_SECONDS", 0.05)
    bots, view = await start(), plays(1)[0]
    (worker := first_worker(bots)).send_signal(signal.SIGSTOP)
    with pytest.raises(Refusal, match="too busy for a hint"):
        await bots.hints(view, "champion")
    worker.send_signal(signal.SIGCONT)
    monkeypatch.setattr(pool, "HINT_SECONDS", 120)
    assert await bots.hints(view, "champion") == ai.hints(view, "champion")


async def test_reviews_have_their_own_low_priority_process_and_a_bounded_queue(start):
    bots, record = await start(), played_record(5)
    record["moves"] = record["moves"][:3]
    reviews = await asyncio.gather(*(bots.review(record, 0) for _ in range(10)), return_exceptions=True)
    assert reviews[:8] == [coach.review(record, 0)] * 8
    assert [refusal.code for refusal in reviews[8:]] == ["unavailable"] * 2
    reviewer = psutil.Process(bots.coach.workers[0].pid)
    assert reviewer.nice() == 19
    reviewer.send_signal(signal.SIGSTOP)
    assert await bots.move(plays(1)[0], "club") == ai.choose(plays(1)[0], "club")


def test_the_worker_ends_when_its_server_is_killed():
    code = """
import asyncio
from landlord.service.bots.pool import BotPool
async def serve():
    await (bots := BotPool(0, 0)).start()
    print("started", flush=True)
    await asyncio.Event().wait()
asyncio.run(serve())
"""
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as server:
        assert server.stdout.readline() == b"started\n"
        assert len(psutil.Process(server.pid).children()) == 1
        server.kill()
        assert server.communicate(timeout=120)[1] == b""  # the worker holds this pipe open for as long as it lives
