"""A run around one tournament, solo or live, with the real services and SQL. The first person directs it."""

import asyncio
from contextlib import suppress
from random import Random

from sqlalchemy import insert

from landlord.service.clock import Tasks
from landlord.service.tournaments.office import Tournaments
from landlord.settings import Settings
from landlord.store import tables
from landlord.store.errors import StorageError
from landlord.store.players import Identity
from landlord.store.tournaments import rows
from tests.simulation.board_referee import BoardReferee
from tests.simulation.people import Person, Tab, some_choice, some_options
from tests.simulation.sql import SqlStore, empty_database
from tests.simulation.world import EPOCH, LONGEST_HAND, Life, World

MONTH = 30 * 86_400


class Evening(Life):
    """It has two conductors, as a cluster may in a failover."""

    store_of = SqlStore

    async def start(self):
        await super().start()
        world, self.tasks = self.world, Tasks()
        settings = Settings(break_seconds=world.rng.choice([0, 1, 8]))
        shared = settings, self.desks.store, self.hub.clock, self.tasks, self.desks, self.hub.deliver, self._champion
        self.offices = [Tournaments(*shared, Random(world.rng.random())) for _ in range(2)]
        self.offices[0].run(lambda: True)
        self.offices[1].run(lambda: world.happens(0.3))

    async def _champion(self, view):
        await asyncio.sleep(self.world.rng.random() / 20)
        return some_choice(view, self.world.rng)


class OverheardTab(Tab):
    def send(self, message):
        if not self.life.over and not self.closed:
            self.world.referee.overheard(self, message.name, message.body)
        super().send(message)


class Entrant(Person):
    tab_of = OverheardTab

    def meet(self, life):
        super().meet(life)
        self._later(self.world.plan.pace * 5, self._look_around)

    def _ask(self, work):
        """`work` is called with an office, the tournament's id and a session."""
        if self.tabs:
            office = self.rng.choice(self.life.offices)
            self.rng.choice(self.tabs).ask(lambda session: work(office, self.world.tournament.id, session))

    def _act(self):
        state = self.tabs and self.tabs[0].state
        if state and state["board"] and not state["boards_left"] and state["board"]["format"] == "solo":
            self._thinking = False
            return self._ask(lambda office, id, session: office.play(session, id))
        super()._act()

    def _find_a_seat(self, tab):
        if self.rng.random() < 0.02:
            super()._find_a_seat(tab)

    def _look_around(self):
        world = self.world
        if not world.faulty:
            return
        self._later(world.plan.pace * 20, self._look_around)
        viewer = self.rng.choice([self.id, self.id, None])
        world.referee.try_every_door(viewer)

        async def look(office, id, _):
            view = await office.view(id, viewer, world.tournament.invite, 300)
            if not self.life.over:
                world.referee.viewed(viewer, view)

        self._ask(look)
        self._ask(lambda office, id, _: office.enter(id, Identity(self.player, ""), world.tournament.invite))
        self._ask(lambda office, id, session: office.play(session, id))
        if self.rng.random() < 0.1:
            self._ask(lambda office, id, _: office.withdraw(id, self.id))
        if self.id == world.tournament.director_id:
            self._direct()

    def _direct(self):
        other, roll = self.rng.choice(self.world.people).id, self.rng.random()
        self._ask(lambda office, id, _: office.start(id, self.id))
        self._ask(lambda office, id, _: office.pause(id, self.id, roll < 0.2))
        self._ask(lambda office, id, _: office.say(id, self.id, f"hello {roll}"))
        self._ask(lambda office, id, _: (office.remove if roll > 0.9 else office.admit)(id, self.id, other))
        if self.rng.random() < 0.01:
            self._ask(lambda office, id, _: office.end(id, self.id))


class TournamentWorld(World):
    flags = "--tournament "
    life_of = Evening

    def __init__(self, seed, length=150):
        super().__init__(seed, length)
        rng, self.sql = self.rng, empty_database()
        self.referee = BoardReferee(self)
        self.people = [Entrant(self, number) for number in range(self.plan.people)]
        people = [{"id": each.id, "name": each.player.name, "created_at": 0, "seen_at": 0} for each in self.people]
        self.referee.read(lambda connection: connection.execute(insert(tables.players), people))
        format, options = rng.choice(["solo", "live", "live"]), some_options(rng)
        self.tournament = rows.Tournament(
            id="t",
            name="Simulated",
            format=format,
            status="running" if format == "solo" else "open",
            options=options | {"match": None, "on_bid_leave": "stand_in", "rotation": None},
            boards=rng.randint(1, 2),
            rounds=rng.randint(1, 3),
            created_at=0,
            ends_at=(EPOCH + MONTH) * 1000,
            director_id=self.people[0].id,
            invite="invite",
        )
        self.referee.read(rows.create, self.tournament, [rng.randbytes(32).hex() for _ in range(self.tournament.total)])
        self.deals = self.referee.read(rows.deals, self.tournament)

    async def _heal(self, life):
        """A live one that can go on must play itself out. Any other is ended."""
        self.faulty, office, began = False, life.offices[0], life.loop.time()
        director = self.tournament.director_id
        while (now := self.referee.read(rows.find, self.tournament.id)).entrants is None:
            if life.loop.time() > began + LONGEST_HAND:
                return self.fail("a tournament does not end once the faults have stopped", now)
            if now.stage is None or (now.paused and now.stage == "between"):
                with suppress(StorageError):
                    await office.end(now.id, director)
            await asyncio.sleep(self.plan.pace * 5)
        self.tally["evenings played out"] += now.board == now.total
        await asyncio.sleep(max(0, self.outage_ends - life.loop.time()) + 1)
        self.referee.check_final(await office.view(now.id, director, None, 300))
        await life.tasks.close()
        await super()._heal(life)
