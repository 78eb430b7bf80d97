"""A node's upkeep: renewing its lease, taking over desks, and repairing what lost messages left wrong."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

import orjson
import structlog

from landlord.cluster.lease import RENEW_SECONDS, Lease
from landlord.cluster.messages import Wake
from landlord.cluster.messenger import Messenger
from landlord.cluster.owner import Owner
from landlord.cluster.replicas import Replicas
from landlord.cluster.roster import ClusterRoster
from landlord.cluster.router import Router
from landlord.service.desks.manager import LOAD_AT_ONCE
from landlord.service.operations import metrics
from landlord.service.operations.monitor import NodeStatus
from landlord.store import leases, presence
from landlord.store.desks import SqlDeskStore
from landlord.store.errors import CannotOpen, Conflict, StorageError

log = structlog.get_logger()
ROUND_SECONDS = 0.5
SWEEP_SECONDS = 10  # Every known cause of lost messages also starts a sweep at once.
REMIND_SECONDS = 30  # A failure that goes on is logged this often.
STEADY_SECONDS = 3  # After an outage every lease has expired, so the other nodes get this long to renew theirs.


class Upkeep:
    def __init__(
        self,
        owner: Owner,
        router: Router,
        replicas: Replicas,
        roster: ClusterRoster,
        store: SqlDeskStore,
        lease: Lease,
        messenger: Messenger,
        status: Callable[[str], NodeStatus],
    ) -> None:
        self._owner, self._router, self._replicas, self._roster = owner, router, replicas, roster
        self._store, self._lease, self._messenger, self._status = store, lease, messenger, status
        self._database, self._manager, self._now = store.database, owner.manager, owner.manager.clock.monotonic
        self._woken, self._renew_now = asyncio.Event(), asyncio.Event()
        self._steady_from = 0.0
        self._sweep_due = 0.0
        self._drained = False

    def wake(self) -> None:
        self._sweep_due = 0
        self._renew_now.set()
        self._woken.set()

    def bus_changed(self) -> None:
        """Messages may have been lost in both directions, so every node sweeps."""
        self.wake()
        self._messenger.send("all", "nodes", Wake())

    async def keep_lease(self) -> None:
        """This runs apart from the rounds, so that a long takeover cannot let the lease lapse."""
        await _repeat("renewing the lease", self._renew, RENEW_SECONDS, self._renew_now)

    async def keep_desks(self) -> None:
        await _repeat("looking after desks", self.round, ROUND_SECONDS, self._woken)

    async def round(self) -> None:
        owner, lease = self._owner, self._lease
        if not owner.working:
            if not owner.paused:
                log.warning("pausing this node's desks", node=lease.id, desks=len(self._manager.runners))
                await owner.pause()
            if lease.lost and self._messenger.bus.connected:
                await self._join()
            if not lease.valid or not self._messenger.bus.connected:
                self._steady_from = self._now() + STEADY_SECONDS
                return
            owner.paused, self._sweep_due = False, 0
        may_reap = self._now() >= max(self._steady_from, lease.first_expiry)
        if may_reap and (dead := await self._database.write(leases.reap)):
            log.warning("nodes lost their leases", nodes=dead)
            self._messenger.send("all", "nodes", Wake())
            self._sweep_due = 0
        if lease.draining:
            await self._drain()
        if self._now() >= self._sweep_due:
            self._sweep_due = self._now() + SWEEP_SECONDS
            try:
                await self._sweep()
            except BaseException:
                self._sweep_due = 0
                raise
        await self._roster.report()

    async def _renew(self) -> None:
        """A node that is cut off from the bus does not renew, so that it loses its desks to the others."""
        if self._messenger.bus.connected and not self._lease.lost:
            before = self._lease.workers
            await self._lease.renew(orjson.dumps(self._status(self._lease.id)))
            if self._lease.workers != before:
                self._sweep_due = 0

    async def _join(self) -> None:
        lease = self._lease
        if lease.id:
            log.warning("this node lost its lease, and joins anew", node=lease.id)
            self._messenger.ignore("node", lease.id)
        else:
            await self._manager.bring_back()
        await lease.acquire()
        self._store.lease, self._drained = lease.id, False
        self._messenger.listen("node", lease.id)
        self._roster.unreported.update(self._manager.hub.visitors)
        await self._renew()
        await self._roster.report()
        self._messenger.send("all", "nodes", Wake())

    async def _take_over(self) -> None:
        while claimed := await self._database.write(leases.claim, self._lease.id, LOAD_AT_ONCE):
            log.info("taking over desks", node=self._lease.id, desks=len(claimed))
            metrics.FAILOVERS.inc(len(claimed))
            await self._manager.load(claimed)

    async def _drain(self) -> None:
        if not self._drained:
            await self._owner.unload()
            await self._database.write(leases.give_up_desks, self._lease.id)
            self._drained, self._sweep_due = True, 0
            self._messenger.send("all", "nodes", Wake())
            log.info("drained", node=self._lease.id)

    async def _sweep(self) -> None:
        """Compare all that this node believes with the database."""
        desks, hub = self._manager, self._manager.hub
        if not self._lease.draining:
            await self._take_over()
            # We may own desks that do not run, after a pause or a claim whose outcome was unknown.
            await desks.load([desk_id for desk_id in await self._store.ids() if desk_id not in desks.runners])
        await self._owner.recheck(await self._database.read(presence.misinformed_desks, self._lease.id))
        await self._replicas.audit()
        unseated = list(hub.unseated)
        for start in range(0, len(unseated), 1000):
            for desk_id in await self._database.read(presence.desks_of, unseated[start : start + 1000]):
                desks.tasks.spawn(self._router.follow(desk_id))


async def _repeat(what: str, work: Callable[[], Awaitable[None]], seconds: float, sooner: asyncio.Event) -> None:
    failures, quiet_until = 0, 0.0
    while True:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await sooner.wait()
        sooner.clear()
        try:
            await work()
        except (StorageError, Conflict, CannotOpen) as error:
            failures += 1
            if failures == 1 or time.monotonic() > quiet_until:
                log.warning(f"{what} failed, and will be tried again", reason=str(error), failures=failures)
                quiet_until = time.monotonic() + REMIND_SECONDS
        except Exception:
            log.exception(f"{what} failed")
        else:
            if failures:
                log.info(f"{what} works again", failures=failures)
            failures = 0
