"""A node's lease. Its id is also the fencing token: an id is never used twice, so a stale writer is refused."""

import asyncio
import re
import socket
from random import Random

from landlord.service.clock import Clock
from landlord.store import leases
from landlord.store.database import Database
from landlord.store.errors import CannotOpen
from landlord.store.leases import NodeRow

LEASE_SECONDS = 5
RENEW_SECONDS = 1


def node_name(port: int, *, alone: bool) -> str:
    host = re.sub(r"\W", "", socket.gethostname().split(".")[0], flags=re.ASCII)[:24]
    return f"{leases.ALONE * alone}{host}-{port}"


class Lease:
    def __init__(self, database: Database, name: str, clock: Clock, rng: Random) -> None:
        self._database, self._name, self._now, self._rng = database, name, clock.monotonic, rng
        self.id = ""
        self.lost = True
        self.draining = False
        self.nodes: list[NodeRow] = []  # These were alive at the last renewal.
        self.first_expiry = 0.0  # No known lease can expire before this time.
        self._valid_until = 0.0

    @property
    def valid(self) -> bool:
        """We count from before the renewal was sent, so our lease ends here before it does in the database."""
        return not self.lost and self._now() < self._valid_until

    @property
    def workers(self) -> list[str]:
        """The nodes that take desks, in the same order on every node."""
        return [node.id for node in self.nodes if not node.draining]

    async def acquire(self) -> None:
        """Waits for the lease of a killed server to expire. Raises CannotOpen if a live one is in the way."""
        for _ in range(2 * LEASE_SECONDS + 2):
            name = f"{self._name}-{self._rng.randbytes(3).hex()}"
            obstacle = await self._database.write(leases.acquire, name, LEASE_SECONDS * 1000)
            if obstacle is None:
                if self.draining:
                    self.draining = await self._database.write(leases.mark_draining, name)
                self.id, self.lost, self._valid_until = name, False, 0
                return
            await asyncio.sleep(0.5)
        raise CannotOpen(obstacle)

    async def renew(self, status: bytes) -> None:
        name, sent = self.id, self._now()
        nodes = await self._database.write(leases.renew, name, LEASE_SECONDS * 1000, status)
        if name != self.id:
            return
        self.nodes = [node for node in nodes if node.ms_left > 0]
        self.first_expiry = sent + min((node.ms_left for node in nodes), default=0) / 1000
        if own := next((node for node in self.nodes if node.id == name), None):
            self._valid_until, self.draining = sent + LEASE_SECONDS, own.draining
        elif self._now() < sent + LEASE_SECONDS:  # A slower renewal may have expired on its way, and can be repeated.
            self.lost = True

    async def release(self) -> None:
        self.lost = True
        await self._database.write(leases.release, self.id)
