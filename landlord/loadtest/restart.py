"""Kill a server with hands running, start it again, and have every player knock at once."""

import asyncio
from dataclasses import dataclass
from time import perf_counter

from landlord.loadtest.load import seated
from landlord.loadtest.people import People
from landlord.loadtest.processes import Child
from landlord.loadtest.sockets import BenchError

RETURN_SECONDS = 120


@dataclass(frozen=True)
class Recovery:
    desks: int
    start_seconds: float  # from launching the process until it listens
    return_seconds: float  # from then until the last player has their desk's state
    retries: int  # connections that were refused or cut, and tried again
    seats_lost: int
    desks_with_stand_in: int  # where someone's grace ran out in the rush
    desks_playing: int  # where the next move was then accepted


async def restart(server: Child, desks: int) -> Recovery:
    async with seated(People, [server.address], desks) as parties:
        try:
            async with asyncio.timeout(RETURN_SECONDS):
                await asyncio.gather(*(party.deal_if_between_hands() for party in parties))
            server.kill()
            killed = perf_counter()
            await server.start()
            started = perf_counter()
            async with asyncio.timeout(RETURN_SECONDS):
                await asyncio.gather(*(party.come_back() for party in parties))
                returned = perf_counter()
                whole = [party for party in parties if not party.seats_lost]
                moves = await asyncio.gather(*(party.move() for party in whole), return_exceptions=True)
        except TimeoutError:
            raise BenchError(f"not every desk was playing after {RETURN_SECONDS} s") from None
    return Recovery(
        desks=desks,
        start_seconds=round(started - killed, 2),
        return_seconds=round(returned - started, 2),
        retries=sum(party.retries for party in parties),
        seats_lost=sum(party.seats_lost for party in parties),
        desks_with_stand_in=sum(bool(party.stand_ins) for party in parties),
        desks_playing=moves.count(None),
    )
