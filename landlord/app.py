"""The one place that wires the services together, for a single process or for a node of a cluster."""

from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from random import Random, SystemRandom

from landlord.cluster.bus import Bus, NoBus
from landlord.cluster.lease import Lease, node_name
from landlord.cluster.messenger import Messenger
from landlord.cluster.node import Node
from landlord.cluster.owner import Owner
from landlord.cluster.replicas import Replicas
from landlord.cluster.roster import ClusterRoster
from landlord.cluster.router import Router
from landlord.cluster.upkeep import Upkeep
from landlord.cluster.watchers import WatcherCounts
from landlord.desk.deadlines import Timing
from landlord.protocol.options import Options
from landlord.service import ports
from landlord.service.accounts.access import recheck_access
from landlord.service.accounts.housekeeping import keep_house
from landlord.service.accounts.identities import Identities
from landlord.service.accounts.logins import Accounts
from landlord.service.bots.pool import BotPool
from landlord.service.clock import Clock, Tasks
from landlord.service.clubs.desks import ClubDesks
from landlord.service.clubs.evenings import evening_of
from landlord.service.clubs.pages import ClubPages
from landlord.service.desks.ai_turn import Mover
from landlord.service.desks.manager import DeskManager
from landlord.service.live.hub import Hub
from landlord.service.live.seating import Seating
from landlord.service.lobby.challenges import Challenges
from landlord.service.lobby.cooldown import Cooldown
from landlord.service.lobby.listing import Lobby
from landlord.service.lobby.matchmaker import Matchmaker
from landlord.service.local import LocalNode, LocalRoster
from landlord.service.moderation.reports import Reports
from landlord.service.moderation.words import Words, read_words
from landlord.service.operations.admin import Admin
from landlord.service.operations.monitor import Monitor, NodeStatus
from landlord.service.operations.readiness import Readiness
from landlord.service.tournaments.office import Tournaments
from landlord.settings import Settings, SettingsError
from landlord.store import club_scores, hands, results, scrub
from landlord.store.database import Database, Sqlite
from landlord.store.desks import SqlDeskStore
from landlord.store.opening import another_pool
from landlord.store.tournaments.results import score

HAND_END_HANDLERS = (hands.archive, results.rate, score)


@dataclass(frozen=True, slots=True)
class Services:
    """What intents and routes may use."""

    settings: Settings
    database: Database
    clock: Clock
    hub: Hub
    bots: BotPool
    desks: ports.Desks
    own_desks: DeskManager
    nodes: ports.Nodes
    seating: Seating
    lobby: Lobby
    challenges: Challenges
    club_desks: ClubDesks
    club_pages: ClubPages
    cooldown: Cooldown
    identities: Identities
    accounts: Accounts
    admin: Admin
    reports: Reports
    words: Words
    monitor: Monitor
    readiness: Readiness
    tournaments: Tournaments


@asynccontextmanager
async def build(settings: Settings, database: Database, port: int) -> AsyncIterator[Services]:
    """Start the services, and stop them in reverse order on exit."""
    clock, tasks, rng = Clock(), Tasks(), SystemRandom()
    hub = Hub(Timing(*(round(1000 * getattr(settings, f"{name}_seconds")) for name in Timing._fields)), clock)
    bots = BotPool(settings.bot_workers, settings.bot_delay_seconds)
    monitor = Monitor(hub, lambda: len(manager.runners))
    words, reports = read_words(settings.refused_words), Reports(database, clock)
    handlers = (*HAND_END_HANDLERS, partial(club_scores.count_hands, partial(evening_of, settings.time_zone)))
    desks: ports.Desks
    roster: ports.Roster
    nodes: ports.Nodes
    async with AsyncExitStack() as stack:
        if isinstance(database, Sqlite):
            manager = desks = DeskManager(SqlDeskStore(database, handlers), hub, bots, rng)
            roster, nodes, post = LocalRoster(hub), LocalNode(monitor.status), hub.deliver
            quick_match = Matchmaker(desks, manager.store, manager.tasks, settings.quick_options).seat
            start_desks, stop_desks = manager.start, manager.close
        else:
            # These pools are separate, so that a crowd that reconnects delays neither the lease nor the moves.
            bus, for_lease, for_desks = _bus(settings.nats), another_pool(settings.db), another_pool(settings.db)
            for close in (for_desks.close, for_lease.close, bus.close):
                stack.push_async_callback(close)
            lease = Lease(for_lease, node_name(port, alone=settings.nats is None), clock, rng)
            store = SqlDeskStore(for_desks, handlers)
            nodes = node = wire_node(
                hub, bots, rng, database, store, lease, bus, monitor.status, settings.quick_options
            )
            manager, desks, roster, post = node.owner.manager, node.router, node.roster, node.router.post
            quick_match, start_desks, stop_desks = node.quick_match, node.start, node.close
        seating = Seating(desks, hub, quick_match, post, settings.max_watchers)

        for close in (bots.close, tasks.close, stop_desks):
            stack.push_async_callback(close)
        await scrub.vacuum_once(database)
        await bots.start()
        await start_desks()
        tasks.spawn(monitor.run(nodes.statuses))
        tasks.spawn(recheck_access(database, hub, seating.evict, settings.admit))
        tasks.spawn(reports.expire())
        tasks.spawn(keep_house(database, hub, settings.guest_days))
        tournaments = Tournaments(settings, database, clock, tasks, desks, post, bots.unhurried_champion, rng)
        tournaments.run(lambda: nodes.leads)
        yield Services(
            settings=settings,
            database=database,
            clock=clock,
            hub=hub,
            bots=bots,
            desks=desks,
            own_desks=manager,
            nodes=nodes,
            seating=seating,
            lobby=Lobby(database, roster, tasks),
            challenges=Challenges(database, clock, desks, seating, roster, post, settings.challenge_seconds),
            club_desks=ClubDesks(database, desks, seating, post),
            club_pages=ClubPages(database, clock, roster, settings.time_zone),
            cooldown=Cooldown(database, clock, desks, enabled=settings.rate_limits),
            identities=Identities(database, clock, tasks),
            accounts=Accounts(settings, database, clock, tasks, desks, seating, post),
            admin=Admin(database, clock, desks, nodes, seating, post, settings.admit),
            reports=reports,
            words=words,
            monitor=monitor,
            readiness=Readiness(desks, manager.store, clock),
            tournaments=tournaments,
        )


def wire_node(
    hub: Hub,
    mover: Mover,
    rng: Random,
    database: Database,
    store: SqlDeskStore,
    lease: Lease,
    bus: Bus,
    status: Callable[[str], NodeStatus],
    quick_options: Options,
) -> Node:
    """The simulation calls this too, with a database and a bus in memory."""
    tasks, messenger = Tasks(), Messenger(bus)
    replicas = Replicas(database, hub, messenger, tasks)
    roster = ClusterRoster(hub, database, lease, messenger)
    owner = Owner(store, hub, mover, rng, database, lease, messenger, replicas)
    router = Router(owner, replicas, roster, database, lease, messenger)
    upkeep = Upkeep(owner, router, replicas, roster, store, lease, messenger, status)
    watchers = WatcherCounts(hub, lease, router.broadcast)
    match = Matchmaker(router, store, owner.manager.tasks, quick_options).seat
    return Node(
        hub, database, tasks, lease, messenger, replicas, roster, owner, router, upkeep, watchers, match, status
    )


def _bus(url: str | None) -> Bus:
    if url is None:
        return NoBus()
    try:
        from landlord.cluster.nats_bus import NatsBus
    except ImportError:
        raise SettingsError('nats needs the cluster extra: pip install ".[cluster]"') from None
    return NatsBus(url)
