import asyncio
import signal
import subprocess
import sys

import psutil
import pytest

from landlord import ai
from landlord.ai import coach
from landlord.ai.champion.play import best_moves
from landlord.ai.levels import cards_in
from landlord.ai.position import position_in
from landlord.service.advisor import Advisor, Busy
from tests.ai.positions import plays, views
from tests.support.records import played_record


@pytest.fixture
async def advisor():
    advisor = Advisor(deadline=120)
    await advisor.start()
    yield advisor
    processes = [worker.process for worker in (advisor.player, advisor.coach) if worker.process]
    await advisor.close()
    assert all(process.returncode is not None for process in processes)


async def test_it_answers_as_the_levels_do(advisor):
    for view in views(1)[:10]:
        for level in ai.LEVELS:
            assert await advisor.move(view, level) == ai.choose(view, level)
    assert await advisor.hints(plays(1)[0], "champion") == ai.hints(plays(1)[0], "champion")
    assert (advisor.fallbacks, advisor.coach.process) == (0, None)


async def test_a_crowd_of_desks_shares_the_network_and_each_gets_its_own_answer(advisor):
    crowd = plays(1)[:24]
    moves = best_moves([position_in(view) for view in crowd], search=False)
    assert await asyncio.gather(*(advisor.move(view, "champion") for view in crowd)) == list(
        map(cards_in, crowd, moves)
    )


async def test_a_job_that_fails_spoils_no_other(advisor):
    good = plays(1)[0]
    bad = good | {"hand": good["hand"] | {"cards": []}}
    answers = await asyncio.gather(*(advisor.player.ask(120, "move", view, "champion") for view in (bad, good)))
    assert answers == [None, ai.choose(good, "champion")]


async def test_easy_moves_while_the_worker_is_late_and_its_late_answer_goes_to_nobody(advisor):
    first, second = plays(1)[0], plays(2)[0]
    advisor.player.process.send_signal(signal.SIGSTOP)
    advisor.deadline = 0.05
    assert await advisor.move(first, "champion") == ai.choose(first, "easy")
    assert await advisor.hints(first, "champion") == ai.hints(first, "easy")
    advisor.player.process.send_signal(signal.SIGCONT)
    advisor.deadline = 120
    assert await advisor.move(second, "champion") == ai.choose(second, "champion")
    assert advisor.fallbacks == 2


async def test_a_worker_that_dies_in_mid_move_is_replaced(advisor):
    view, doomed = plays(1)[0], advisor.player.process
    doomed.send_signal(signal.SIGSTOP)
    move = asyncio.create_task(advisor.move(view, "champion"))
    for _ in range(5):  # turns of the loop, in which the job is sent
        await asyncio.sleep(0)
    doomed.kill()
    assert await move == ai.choose(view, "easy")
    assert await advisor.move(view, "champion") == ai.choose(view, "champion")
    assert advisor.player.process.pid != doomed.pid


async def test_reviews_have_their_own_low_priority_process_and_a_bounded_queue(advisor):
    record = played_record(5)
    record["moves"] = record["moves"][:3]
    reviews = await asyncio.gather(*(advisor.review(record, 0) for _ in range(10)), return_exceptions=True)
    assert reviews[:8] == [coach.review(record, 0)] * 8
    assert [type(refusal) for refusal in reviews[8:]] == [Busy, Busy]
    assert psutil.Process(advisor.coach.process.pid).nice() == 19
    advisor.coach.process.send_signal(signal.SIGSTOP)
    assert await advisor.move(plays(1)[0], "club") == ai.choose(plays(1)[0], "club")


def test_the_worker_ends_when_its_server_is_killed():
    code = """
import asyncio
from landlord.service.advisor import Advisor
async def serve():
    await (advisor := Advisor()).start()
    print("started", flush=True)
    await asyncio.Event().wait()
asyncio.run(serve())
"""
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as server:
        assert server.stdout.readline() == b"started\n"
        assert len(psutil.Process(server.pid).children()) == 1
        server.kill()
        assert server.communicate(timeout=120)[1] == b""  # the worker holds this pipe open for as long as it lives
