import asyncio

from landlord.service.bots.pool import BotPool
from landlord.service.bots.solving import MOST_QUICK
from landlord.solver import Position


async def test_a_crowd_is_told_that_the_solver_is_busy_and_never_reaches_the_bots():
    bots, position, charged = BotPool(1, 0), Position.of(["4", "3"]), []

    def ask():
        return bots.solver.ask("solve", position, 0, lambda: charged.append(True))

    try:
        *answers, refused = await asyncio.gather(*(ask() for _ in range(MOST_QUICK + 1)), return_exceptions=True)
        assert [*answers, await ask()] == [{"wins": True, "moves": ["4"]}] * (MOST_QUICK + 1)
        assert refused.code == "unavailable"
        assert not charged
        assert not any(worker.pid for worker in (*bots.players.workers, *bots.coach.workers))
    finally:
        await bots.close()
