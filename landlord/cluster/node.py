"""This process as a member of the cluster: joining, leaving, and answering the other nodes."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import orjson

from landlord.cluster import messages as m
from landlord.cluster.lease import Lease
from landlord.cluster.messenger import Messenger, unreachable
from landlord.cluster.owner import Owner
from landlord.cluster.replicas import Replicas
from landlord.cluster.roster import ClusterRoster
from landlord.cluster.router import Router
from landlord.cluster.upkeep import Upkeep
from landlord.cluster.watchers import WatcherCounts
from landlord.desk.state import Player
from landlord.protocol.refusal import Refusal
from landlord.service.clock import Tasks
from landlord.service.live import notices
from landlord.service.live.hub import Hub
from landlord.service.operations.monitor import NodeStatus
from landlord.service.ports import QuickMatch
from landlord.store import leases
from landlord.store.database import Database
from landlord.store.errors import StorageError

HAND_OVER_SECONDS = 1.5


@dataclass
class Node:
    hub: Hub
    database: Database
    tasks: Tasks
    lease: Lease
    messenger: Messenger
    replicas: Replicas
    roster: ClusterRoster
    owner: Owner
    router: Router
    upkeep: Upkeep
    watchers: WatcherCounts
    match_here: QuickMatch
    status: Callable[[str], NodeStatus]
    via: str | None = None  # Only the latest key is kept, since a change of nodes sends some keys elsewhere.

    @property
    def own_id(self) -> str:
        return self.lease.id

    @property
    def leads(self) -> bool:
        return self.owner.working and self.lease.workers[:1] == [self.own_id]

    async def start(self) -> None:
        await self.messenger.start(self._receive, self.upkeep.bus_changed)
        self.tasks.spawn(self.upkeep.keep_lease())
        await self.upkeep.round()
        self.tasks.spawn(self.upkeep.keep_desks())
        self.tasks.spawn(self.watchers.repeat())

    async def close(self) -> None:
        await self.tasks.close()  # The upkeep stops first, or it would load the desks again.
        with suppress(StorageError, TimeoutError):  # The lease then expires by itself.
            async with asyncio.timeout(HAND_OVER_SECONDS):
                await self.owner.pause()
                await self.lease.release()
        self.messenger.send("all", "nodes", m.Wake())
        await self.owner.manager.tasks.close()  # A commit that is still waiting was never acknowledged.
        await self.owner.manager.close()

    async def statuses(self) -> list[NodeStatus]:
        listed = []
        for node in await self.database.read(leases.live):
            if node.status:  # A node without one is still joining.
                status: NodeStatus = self.status(node.id) if node.id == self.own_id else orjson.loads(node.status)
                status["draining"] = node.draining
                listed.append(status)
        return listed

    async def drain(self, node: str) -> None:
        if all(each.id != node for each in await self.database.read(leases.live)):
            raise Refusal("not_found", "there is no such node")
        if not await self.database.write(leases.mark_draining, node):
            raise Refusal("forbidden", "no other node could take its desks")
        self.upkeep.wake()
        self.messenger.send("all", "nodes", m.Wake())

    def reached_by(self, via: str) -> None:
        self.via = via

    async def way_to(self, desk_id: str) -> str | None:
        replica = self.replicas.held.get(desk_id)
        done = await self.messenger.ask(replica.owner, m.AskWay()) if replica else None
        return done.via if done else None

    async def quick_match(self, player: Player) -> str:
        """The first node matches for all, or a burst of players would half fill a desk on each node."""
        request = m.Seek(player, self.own_id)
        for node in self.lease.workers:
            if done := await (self._serve(request) if node == self.own_id else self.messenger.ask(node, request)):
                self.hub.adopt(await self.router.state(done.desk))
                return done.desk
        raise unreachable()

    def _receive(self, message: m.Envelope, reply_to: str) -> None:
        if isinstance(message, m.Update):
            self.replicas.take(message)
        elif isinstance(message, m.Request):
            self.owner.manager.tasks.spawn(self._answer(message, reply_to))
        elif isinstance(message, m.Sat):
            self.tasks.spawn(self.router.follow(message.desk))
        elif isinstance(message, m.Watching):
            self.watchers.take(message)
        elif isinstance(message, m.Wake):
            self.upkeep.wake()
        elif isinstance(message, notices.Notice):
            self.hub.deliver(message)

    async def _answer(self, request: m.Request, reply_to: str) -> None:
        reply: m.Reply
        try:
            reply = await self._serve(request) or m.NotMine()
        except (Refusal, StorageError) as error:
            refusal = error if isinstance(error, Refusal) else Refusal("unavailable")
            reply = m.Refused(refusal.code, str(refusal), refusal.details)
        self.messenger.answer(reply_to, reply)

    async def _serve(self, request: m.Request) -> m.Done | None:
        if isinstance(request, m.AskWay):
            return m.Done(via=self.via)
        if isinstance(request, m.DropSilent):
            visitor = self.hub.visitors.get(request.player)
            return m.Done(changed=not visitor or await visitor.drop_silent())
        if not isinstance(request, m.Seek):
            return await self.owner.serve(request)
        if not self.owner.working:
            return None
        self.router.homes[request.player.id] = request.home
        try:
            return m.Done(await self.match_here(request.player))
        finally:
            self.router.homes.pop(request.player.id, None)
