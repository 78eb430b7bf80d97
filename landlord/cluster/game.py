"""The service as a node."""

import asyncio
from contextlib import suppress

import orjson

from landlord.cluster import messages as m
from landlord.cluster.bus import Bus
from landlord.cluster.desks import ClusterDesks
from landlord.cluster.lease import Lease
from landlord.cluster.messenger import Messenger, unreachable
from landlord.cluster.roster import ClusterRoster
from landlord.cluster.upkeep import Upkeep
from landlord.cluster.watchers import WatcherCounts
from landlord.desk.state import Player
from landlord.protocol.refusal import Refusal
from landlord.service.game import Game
from landlord.service.live import notices
from landlord.service.operations.monitor import NodeStatus
from landlord.settings import Settings, SettingsError
from landlord.store import leases
from landlord.store.database import Database
from landlord.store.desks import SqlDeskStore
from landlord.store.errors import StorageError
from landlord.store.opening import another_pool

HAND_OVER_SECONDS = 1.5


class ClusterGame(Game):
    desks: ClusterDesks

    def __init__(self, settings: Settings, database: Database, port: int) -> None:
        # Pools of their own, so that a crowd that reconnects holds up neither the lease nor the moves.
        self._for_lease, self._for_desks = another_pool(settings.db), another_pool(settings.db)
        self._lease = Lease(self._for_lease, port, alone=settings.nats is None)
        self._messenger = Messenger(_bus(settings.nats), self._receive)
        super().__init__(settings, database)
        self._watchers = WatcherCounts(self.hub, self._lease, self._spread)

    @property
    def node(self) -> str:
        return self._lease.id

    async def close(self) -> None:
        await self.tasks.close()  # the upkeep first, or it would load the desks again
        with suppress(StorageError, TimeoutError):  # then the lease ends by itself
            async with asyncio.timeout(HAND_OVER_SECONDS):
                await self.desks.pause()
                await self._lease.release()
        self._messenger.send("all", "nodes", m.Wake())
        await self.desks.tasks.close()  # a commit that is still waiting was never acknowledged
        await super().close()
        await asyncio.gather(self._messenger.bus.close(), self._for_lease.close(), self._for_desks.close())

    def post(self, notice: notices.Notice) -> None:
        super().post(notice)
        if isinstance(notice, notices.Say):
            self._spread(notice.desk, notice)
        elif isinstance(notice, notices.Announce):
            self._messenger.send("all", "nodes", notice)
        else:
            self._messenger.send("player", notice.player, notice)

    async def nodes(self) -> list[NodeStatus]:
        listed = []
        for node in await self.database.read(leases.live):
            if node.status:  # else it is only just joining
                status: NodeStatus = self.status() if node.id == self.node else orjson.loads(node.status)
                status["draining"] = node.draining
                listed.append(status)
        return listed

    async def drain(self, node: str) -> None:
        if all(each.id != node for each in await self.database.read(leases.live)):
            raise Refusal("not_found", "there is no such node")
        if not await self.database.write(leases.mark_draining, node):
            raise Refusal("forbidden", "no other node could take its desks")
        self._upkeep.wake()
        self._messenger.send("all", "nodes", m.Wake())

    def _desks_and_roster(self) -> tuple[ClusterDesks, ClusterRoster]:
        store, roster = (
            SqlDeskStore(self._for_desks),
            ClusterRoster(self.hub, self.database, self._lease, self._messenger),
        )
        desks = ClusterDesks(store, self.bots, roster, self._lease, self._messenger)
        self._upkeep = Upkeep(desks, store, roster, self._lease, self._messenger, lambda: orjson.dumps(self.status()))
        return desks, roster

    async def _start_desks(self) -> None:
        await self._messenger.bus.start(self._upkeep.wake)
        self._messenger.listen("all", "nodes")
        self.tasks.spawn(self._upkeep.keep_lease())
        await self._upkeep.round()
        self.tasks.spawn(self._upkeep.keep_desks())
        self.tasks.spawn(self._watchers.repeat())

    async def _quick_match(self, player: Player) -> str:
        """One node matches for all, or a burst would half fill desks on each. Two at once do no other harm."""
        request = m.Seek(player, self.node)
        for node in self._lease.workers:
            if done := await (self._serve(request) if node == self.node else self._messenger.ask(node, request)):
                self.hub.adopt(await self.desks.state(done.desk))
                return done.desk
        raise unreachable()

    def _spread(self, desk_id: str, message: m.Envelope) -> None:
        """To every node that follows the desk. Its owner listens on its own subject instead."""
        self._messenger.send("desk", desk_id, message)
        if (replica := self.desks.replicas.held.get(desk_id)) and replica.owner:
            self._messenger.send("node", replica.owner, message)

    def _receive(self, message: m.Envelope, reply_to: str) -> None:
        if isinstance(message, m.Update):
            self.desks.replicas.take(message)
        elif isinstance(message, m.Request):
            self.desks.tasks.spawn(self._answer(message, reply_to))
        elif isinstance(message, m.Sat):
            self.tasks.spawn(self.desks.follow(message.desk))
        elif isinstance(message, m.Watching):
            self._watchers.take(message)
        elif isinstance(message, m.Wake):
            self._upkeep.wake()
        elif isinstance(message, notices.Notice):
            self.hub.deliver(message)

    async def _answer(self, request: m.Request, reply_to: str) -> None:
        reply: m.Reply
        try:
            reply = await self._serve(request) or m.NotMine()
        except (Refusal, StorageError) as error:
            refusal = error if isinstance(error, Refusal) else Refusal("unavailable")
            reply = m.Refused(refusal.code, str(refusal), refusal.details)
        self._messenger.answer(reply_to, reply)

    async def _serve(self, request: m.Request) -> m.Done | None:
        if isinstance(request, m.DropSilent):
            visitor = self.hub.visitors.get(request.player)
            return m.Done(changed=not visitor or await visitor.drop_silent())
        if not isinstance(request, m.Seek):
            return await self.desks.serve(request)
        if not self.desks.working:
            return None
        self.desks.homes[request.player.id] = request.home
        try:
            return m.Done(await self.matchmaker.seat(request.player))
        finally:
            self.desks.homes.pop(request.player.id, None)


def _bus(url: str | None) -> Bus:
    if url is None:
        return Bus()
    try:
        from landlord.cluster.nats_bus import NatsBus
    except ImportError:
        raise SettingsError('nats needs the cluster extra: pip install ".[cluster]"') from None
    return NatsBus(url)
