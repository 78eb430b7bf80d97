"""Sends each command to the node that owns its desk, and each notice to the nodes that have its connections."""

import asyncio
from contextlib import suppress

from landlord.cluster import messages as m
from landlord.cluster.lease import Lease
from landlord.cluster.messenger import Messenger, unreachable
from landlord.cluster.owner import Owner
from landlord.cluster.replicas import Replicas
from landlord.cluster.roster import ClusterRoster
from landlord.desk import commands as c
from landlord.desk.spec import DeskSpec
from landlord.desk.state import Desk
from landlord.protocol.refusal import Refusal
from landlord.service.live import notices
from landlord.store import directory
from landlord.store.database import Database
from landlord.store.errors import StorageError

BACKOFF_SECONDS = (0, 0, 0.1, 0.2, 0.4, 0.8)  # A request is retried, so that players do not notice a handover.


class Router:
    """The `Desks` port in a cluster."""

    def __init__(
        self,
        owner: Owner,
        replicas: Replicas,
        roster: ClusterRoster,
        database: Database,
        lease: Lease,
        messenger: Messenger,
    ) -> None:
        self._owner, self._replicas, self._roster = owner, replicas, roster
        self._database, self._lease, self._messenger = database, lease, messenger
        self._manager, self._hub = owner.manager, owner.manager.hub
        self.homes: dict[str, str] = {}  # The node of each player whom this node is quick-matching.

    @property
    def healthy(self) -> bool:
        return self._manager.healthy and self._owner.working and not self._lease.draining

    async def create(self, spec: DeskSpec) -> Desk:
        """A desk opens at its first player's node, so that desks spread as the players do."""
        request, lease = m.CreateDesk(spec), self._lease
        for node in dict.fromkeys([self.homes.get(spec.players[0].id, lease.id), lease.id, *lease.workers]):
            if done := await self._ask(node, request):
                return await self.state(done.desk)
        raise unreachable()

    async def submit(self, desk_id: str, command: c.Command) -> bool:
        return (await self._ask_owner(desk_id, m.Submit(desk_id, command))).changed

    async def state(self, desk_id: str) -> Desk:
        if desk_id not in self._manager.runners or not self._owner.working:
            await self.submit(desk_id, c.Tick())
        if desk_id in self._manager.runners:
            return await self._manager.state(desk_id)
        if (replica := self._replicas.held.get(desk_id)) and replica.desk:
            return replica.desk
        raise unreachable()

    async def desk_of(self, player_id: str) -> str | None:
        return await self._database.read(directory.desk_of, player_id)

    async def arrived(self, player_id: str) -> None:
        if not self._owner.working:
            raise unreachable()
        self._messenger.listen("player", player_id)
        self._roster.unreported.add(player_id)
        self._manager.presence_changed(player_id)
        await self._roster.report()

    def departed(self, player_id: str) -> None:
        self._messenger.ignore("player", player_id)
        self._roster.unreported.add(player_id)
        self._manager.presence_changed(player_id)
        if self._owner.working:
            self._manager.tasks.spawn(self._report())
            if player_id in self._owner.remote_players:  # Their other node may have died since.
                self._owner.recheck_soon(player_id)

    async def settled(self, desk_id: str) -> None:
        try:
            await self._ask_owner(desk_id, m.Recheck([desk_id]))
        except Refusal as refusal:
            if refusal.code != "not_found":
                raise

    async def follow(self, desk_id: str) -> None:
        """Follow a desk at which one of our players took a seat through another node."""
        with suppress(Refusal):
            self._hub.adopt(await self.state(desk_id))

    def post(self, notice: notices.Notice) -> None:
        self._hub.deliver(notice)
        if isinstance(notice, notices.Say):
            self.broadcast(notice.desk, notice)
        elif isinstance(notice, notices.Announce):
            self._messenger.send("all", "nodes", notice)
        else:
            self._messenger.send("player", notice.player, notice)

    def broadcast(self, desk_id: str, message: m.Envelope) -> None:
        """Send to every node that follows the desk. Its owner listens on its own subject, not the desk's."""
        self._messenger.send("desk", desk_id, message)
        if (replica := self._replicas.held.get(desk_id)) and replica.owner:
            self._messenger.send("node", replica.owner, message)

    async def _ask(self, node: str | None, request: m.DeskRequest) -> m.Done | None:
        return await (self._owner.serve(request) if node == self._lease.id else self._messenger.ask(node, request))

    async def _ask_owner(self, desk_id: str, request: m.Submit | m.Recheck) -> m.Done:
        try:
            for tried, pause in enumerate(BACKOFF_SECONDS):
                if pause:
                    await asyncio.sleep(pause)
                if not self._owner.working:
                    break
                if desk_id in self._manager.runners:
                    done = await self._owner.serve(request)
                else:
                    replica = await self._replicas.open(desk_id)
                    if tried:
                        await self._replicas.find_owner(replica)
                    if done := await self._ask(replica.owner, request):
                        await self._replicas.reach(replica, done.version)
                if done:
                    return done
        except StorageError:
            raise Refusal("unavailable") from None
        raise unreachable()

    async def _report(self) -> None:
        with suppress(StorageError):  # The next sweep tries again.
            await self._roster.report()
