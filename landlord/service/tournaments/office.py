"""What routes and intents ask of tournaments."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from random import Random
from typing import NamedTuple

from landlord.desk import commands as c
from landlord.protocol import tournaments as shown
from landlord.protocol.options import Options, with_defaults
from landlord.protocol.refusal import Refusal
from landlord.protocol.wire import TournamentFormat
from landlord.service.clock import Clock, Tasks
from landlord.service.days import day_at, start_of
from landlord.service.desks.random_parts import free_code, new_invite
from landlord.service.live.notices import Tell
from landlord.service.live.sessions import Session
from landlord.service.ports import Desks, Post
from landlord.service.tournaments.conductor import Conductor
from landlord.service.tournaments.floor import Floor
from landlord.service.tournaments.followers import Followers
from landlord.service.tournaments.pages import Pages
from landlord.service.tournaments.playing import Playing
from landlord.service.tournaments.references import Champion, References
from landlord.settings import Settings
from landlord.store.database import Database
from landlord.store.errors import StorageError
from landlord.store.players import Identity
from landlord.store.tournaments import entries, orders, rows
from landlord.store.tournaments.rows import Tournament

TODAY = "daily"  # stands for the id of today's deals
HOUR = 3_600_000
DAY = 24 * HOUR
CLEAR_EVERY_SECONDS = 6 * 3600


class Plan(NamedTuple):
    """What a director chooses."""

    name: str
    format: TournamentFormat
    boards: int
    rounds: int
    options: Options
    hours: float
    admit: shown.Admission = "anyone"
    club: str | None = None
    key: str | None = None


class Tournaments:
    def __init__(
        self,
        settings: Settings,
        database: Database,
        clock: Clock,
        tasks: Tasks,
        desks: Desks,
        post: Post,
        champion: Champion,
        rng: Random,
    ) -> None:
        """`rng` must be the system's randomness, except in a simulation."""
        self._settings, self._database, self._clock = settings, database, clock
        self._tasks, self._post, self._rng = tasks, post, rng
        self._floor, references = Floor(database, desks, post), References(database, clock, tasks, champion, rng)
        self._conductor = Conductor(database, clock, tasks, self._floor, references, rng, _break_ms(settings))
        self._pages, self._followers = Pages(database, clock, tasks, references), Followers(database, tasks)
        self._playing = Playing(database, clock, desks, self._floor, references)

    def run(self, leads: Callable[[], bool]) -> None:
        self._tasks.spawn(self._conductor.run(leads))
        self._tasks.spawn(self._clear_away())

    @property
    def today(self) -> date:
        return day_at(self._clock.now(), self._settings.time_zone)

    async def create(self, director_id: str, plan: Plan) -> Tournament:
        new = self._new(plan, self._clock.now() + round(plan.hours * HOUR))
        code = None if plan.club else await free_code(self._database)
        return await self._store(new._replace(director_id=director_id, invite=new_invite(self._rng), code=code))

    # Asked by anyone who may look

    async def view(
        self, tournament_id: str, viewer: str | None, invite: str | None, limit: int, closed_only: bool = False
    ) -> shown.Tournament:
        return await self._pages.view(await self._resolved(tournament_id), viewer, invite, limit, closed_only)

    async def follow(self, session: Session, tournament_id: str | None, invite: str | None) -> None:
        await self._followers.follow(session, tournament_id and await self._resolved(tournament_id), invite)

    # Asked by entrants

    async def enter(self, tournament_id: str, who: Identity, invite: str | None) -> shown.EntryState:
        tournament_id = await self._resolved(tournament_id)
        return await self._database.write(entries.enter, tournament_id, who, invite, self._clock.now())

    async def withdraw(self, tournament_id: str, player_id: str) -> None:
        found = await self._database.write(entries.withdraw, await self._resolved(tournament_id), player_id)
        if found.desk_id:
            await self._floor.tell(found.desk_id, c.Leave(player_id))

    async def play(self, session: Session, tournament_id: str) -> str:
        return await self._playing.play(session, await self._resolved(tournament_id))

    # Asked by the director

    async def start(self, tournament_id: str, director_id: str) -> None:
        await self._database.write(orders.start, tournament_id, director_id, self._clock.now())
        self._conductor.wake()

    async def pause(self, tournament_id: str, director_id: str, paused: bool) -> None:
        await self._database.write(orders.pause, tournament_id, director_id, paused)
        self._conductor.wake()

    async def end(self, tournament_id: str, director_id: str) -> None:
        await self._database.write(orders.end, tournament_id, director_id, self._clock.now())
        self._conductor.wake()

    async def admit(self, tournament_id: str, director_id: str, player_id: str) -> None:
        await self._database.write(entries.admit, tournament_id, director_id, player_id)

    async def remove(self, tournament_id: str, director_id: str, player_id: str) -> None:
        if player_id == director_id:  # Their entry must keep its desk, which tells whether they may speak.
            return await self.withdraw(tournament_id, player_id)
        await self._unseat(await self._database.write(entries.remove, tournament_id, director_id, player_id), player_id)

    async def left_club(self, club_id: str, player_id: str) -> None:
        """Or they would still be seated in each round, and hear the director."""
        for found in await self._database.write(entries.withdraw_from_club, club_id, player_id):
            await self._unseat(found, player_id)

    async def _unseat(self, found: entries.Visit, player_id: str) -> None:
        if found.desk_id:
            # A solo hand is played out by the table, so that someone who is let back in has no second try.
            solo = found.tournament.format == "solo"
            await self._floor.tell(found.desk_id, c.Leave(player_id) if solo else c.Revoke(player_id))

    async def say(self, tournament_id: str, director_id: str, text: str, key: str | None = None) -> None:
        tournament, hearers = await self._database.write(orders.say, tournament_id, director_id, text, key)
        body = {"tournament": tournament.id, "name": tournament.name, "text": text}
        for player_id in hearers:
            self._post(Tell(player_id, "tournament:message", body))

    async def _resolved(self, tournament_id: str) -> str:
        """Today's deals are made when they are first asked for."""
        if tournament_id != TODAY:
            return tournament_id
        boards, today = self._settings.daily_boards, self.today
        if not boards:
            raise Refusal("not_found", "this server has no deals of the day")
        if made := await self._database.read(rows.of_day, today.isoformat()):
            return made.id
        midnight = start_of(today + timedelta(1), self._settings.time_zone)
        new = self._new(Plan("", "solo", boards, 1, with_defaults(), 0), midnight)
        return (await self._store(new._replace(day=today.isoformat()))).id

    def _new(self, plan: Plan, ends_at: int) -> Tournament:
        return Tournament(
            id=self._rng.randbytes(8).hex(),
            name=plan.name,
            format=plan.format,
            status="running" if plan.format == "solo" else "open",
            options={**plan.options, "hints": False},
            boards=plan.boards,
            rounds=plan.rounds,
            created_at=self._clock.now(),
            ends_at=ends_at,
            admit=plan.admit,
            club_id=plan.club,
            request_key=plan.key,
        )

    async def _store(self, new: Tournament) -> Tournament:
        return await self._database.write(rows.create, new, [self._rng.randbytes(32).hex() for _ in range(new.total)])

    async def _clear_away(self) -> None:
        while True:
            now = self._clock.now()
            before = now - shown.KEPT_DAYS * DAY, now - shown.DAYS_KEPT_DAYS * DAY
            with suppress(StorageError):
                while old := await self._database.read(rows.first_old, *before):
                    await self._database.write(rows.clear_away, old)
            await asyncio.sleep(CLEAR_EVERY_SECONDS)


def _break_ms(settings: Settings) -> int:
    chosen = settings.break_seconds
    return round(1000 * (max(1, 10 * settings.bot_delay_seconds) if chosen is None else chosen))
