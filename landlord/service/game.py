"""The whole service, put together."""

import asyncio
from contextlib import suppress
from random import SystemRandom

from landlord.desk import checks, views
from landlord.desk import commands as c
from landlord.desk.deadlines import Timing
from landlord.desk.state import Desk, Player
from landlord.protocol.options import Options
from landlord.protocol.refusal import Refusal
from landlord.service.accounts.access import recheck_access
from landlord.service.accounts.housekeeping import keep_house
from landlord.service.accounts.identities import Identities
from landlord.service.bots.pool import BotPool
from landlord.service.clock import Clock, Tasks
from landlord.service.desks.manager import DeskManager
from landlord.service.desks.random_parts import free_code
from landlord.service.live import notices
from landlord.service.live.hub import Hub
from landlord.service.live.roster import Roster
from landlord.service.live.seating import Seating, check_unseated, own_desk
from landlord.service.live.sessions import Session
from landlord.service.lobby.challenges import Challenges
from landlord.service.lobby.listing import Lobby
from landlord.service.lobby.matchmaker import Matchmaker
from landlord.service.operations.monitor import Monitor, NodeStatus
from landlord.settings import Settings
from landlord.store import directory, scrub
from landlord.store.database import Database
from landlord.store.desks import SqlDeskStore
from landlord.store.errors import StorageError
from landlord.store.players import Identity

PROBE_LASTS = 1000  # ms; anyone may ask /readyz, so they must not get a write each


class Game:
    """On one process. `ClusterGame` replaces the parts that must reach other nodes."""

    def __init__(self, settings: Settings, database: Database) -> None:
        self.settings, self.database = settings, database
        self.clock, self.tasks = Clock(), Tasks()
        self.bots = BotPool(settings.bot_workers, settings.bot_delay_seconds)
        self.hub = Hub(
            Timing(*(round(1000 * getattr(settings, f"{name}_seconds")) for name in Timing._fields)), self.clock
        )
        self.desks, self.roster = self._desks_and_roster()
        self.matchmaker = Matchmaker(self.desks)
        self.seating = Seating(self.desks, self._quick_match, self.post, settings.max_watchers)
        self.lobby = Lobby(database, self.roster, self.tasks)
        lifetime = round(1000 * settings.challenge_seconds)
        self.challenges = Challenges(database, self.desks, self.seating, self.roster, self.post, lifetime)
        self.monitor = Monitor(self.clock)
        self._identities = Identities(database, self.clock, self.tasks)
        self._probe: tuple[int, asyncio.Task[bool]] | None = None

    @property
    def node(self) -> str:
        return "local"

    async def start(self) -> None:
        await scrub.vacuum_once(self.database)
        await self.bots.start()
        await self._start_desks()
        self.tasks.spawn(self.monitor.run(self.nodes))
        self.tasks.spawn(recheck_access(self.database, self.hub, self.evict))
        self.tasks.spawn(keep_house(self.database, self.hub, self.settings.guest_days))

    async def close(self) -> None:
        await self.desks.close()
        await self.tasks.close()
        await self.bots.close()

    def post(self, notice: notices.Notice) -> None:
        self.hub.deliver(notice)

    async def is_ready(self) -> bool:
        if not self.desks.healthy:
            return False
        if self._probe is None or (self._probe[1].done() and abs(self.clock.now() - self._probe[0]) > PROBE_LASTS):
            self._probe = self.clock.now(), asyncio.create_task(self._storage_works())
        return await asyncio.shield(self._probe[1])

    def status(self) -> NodeStatus:
        """Of this process alone."""
        visitors = self.hub.visitors.values()
        connections = sum(len(visitor.sessions) for visitor in visitors)
        return NodeStatus(
            node=self.node,
            draining=False,
            players=len(visitors),
            connections=connections,
            desks=len(self.desks.runners),
            load=self.monitor.load,
        )

    async def nodes(self) -> list[NodeStatus]:
        return [self.status()]

    async def drain(self, node: str) -> None:
        """Have a node hand its desks and players to the others."""
        raise Refusal("forbidden", "only a node of a cluster can be drained")

    async def identify(self, token: str) -> Identity | None:
        return await self._identities.of(token)

    async def renamed(self, player_id: str, name: str) -> None:
        """Show a name that is already stored on the player's connections and seat."""
        self.post(notices.Rename(player_id, name))
        if desk_id := await self.desks.desk_of(player_id):
            with suppress(Refusal):
                await self.desks.submit(desk_id, c.Rename(player_id, name))

    async def evict(self, player_id: str) -> None:
        """Close a player's connections and give up their seat, as for a ban."""
        self.post(notices.Kick(player_id))
        if desk_id := await self.desks.desk_of(player_id):
            with suppress(Refusal):
                await self.desks.submit(desk_id, c.Leave(player_id))

    async def create_desk(self, session: Session, options: Options, *, private: bool) -> Desk:
        check_unseated(session)
        return await self.seating.create(session, options, await free_code(self.database) if private else None)

    async def sync(self, session: Session) -> None:
        if session.following:
            await self.desks.state(session.following.desk.id)  # in a cluster, this catches up with the owner
        self.seating.sync(session)

    async def desk_with_code(self, code: str) -> Desk:
        desk_id = await self.database.read(directory.desk_with_code, code)
        if desk_id is None:
            raise Refusal("not_found")
        return await self.desks.state(desk_id)

    async def hints(self, session: Session, turn: int) -> list[list[str]]:
        desk = own_desk(session)
        if not desk.options["hints"]:
            raise Refusal("forbidden", "hints are off at this desk")
        seat = checks.own_turn(desk, checks.seat_of(desk, session.player.id), turn, "play").seat
        view = views.state_for(desk, seat, self.hub.timing, self.clock.now())
        return await self.bots.hints(view, desk.policy.hint_level)

    def _desks_and_roster(self) -> tuple[DeskManager, Roster]:
        return DeskManager(SqlDeskStore(self.database), self.hub, self.bots, SystemRandom()), Roster(self.hub)

    async def _start_desks(self) -> None:
        await self.desks.start()

    async def _quick_match(self, player: Player) -> str:
        return await self.matchmaker.seat(player)

    async def _storage_works(self) -> bool:
        try:
            await self.desks.store.probe()
        except StorageError:
            return False
        return True
