"""What a connection does at desks: coming and going, sitting, watching, moving and talking."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from landlord.desk import checks, public, views
from landlord.desk import commands as c
from landlord.desk.spec import DeskSpec
from landlord.desk.state import Desk, Player
from landlord.protocol import wire
from landlord.protocol.options import Options
from landlord.protocol.refusal import Refusal
from landlord.service.accounts.sanctions import check_not_muted
from landlord.service.live.hub import Hub
from landlord.service.live.notices import Kick, Rename, Say
from landlord.service.live.sessions import Connection, Session
from landlord.service.ports import Desks, Post, QuickMatch
from landlord.store.players import Identity

Keep = Callable[[Desk], Awaitable[None]]


class Seating:
    def __init__(self, desks: Desks, hub: Hub, quick_match: QuickMatch, post: Post, max_watchers: int) -> None:
        self._desks, self._hub = desks, hub
        self._quick_match, self._post, self._max_watchers = quick_match, post, max_watchers

    async def connect(self, identity: Identity, connection: Connection) -> Session:
        """Returns with the player back in their seat, if they have one. The hub's `greet` comes next."""
        session = self._hub.arrive(identity, connection)  # This comes first, so no seat taken meanwhile is missed.
        try:
            await self._desks.arrived(identity.player.id)
            if desk_id := await self._desks.desk_of(identity.player.id):
                await self._desks.settled(desk_id)
                try:
                    self._hub.adopt(await self._desks.state(desk_id))
                except Refusal as refusal:
                    if refusal.code != "not_found":
                        raise
        except BaseException:
            self.disconnect(session)
            raise
        return session

    def disconnect(self, session: Session) -> None:
        self._hub.depart(session)
        if not session.visitor.sessions:
            self._desks.departed(session.player.id)

    async def quick(self, session: Session) -> str:
        async with session.visitor.seating:
            check_unseated(session)
            return await self._quick_match(session.player)

    async def create(self, session: Session, options: Options, code: str | None, club: str | None = None) -> Desk:
        async with session.visitor.seating:
            check_unseated(session)
            return await self._desks.create(DeskSpec((session.player,), options, code=code, club=club))

    async def join(self, session: Session, desk_id: str, invite: str | None, *, queue: bool = False) -> None:
        async with session.visitor.seating:
            check_unseated(session)
            await self._desks.submit(desk_id, c.Sit(session.player, invite, queue))

    async def unqueue(self, session: Session) -> str | None:
        """Returns the invite with which to watch again after a drop, which a player who was rotated out may lack."""
        desk = _followed_desk(session)
        await self._desks.submit(desk.id, c.Unqueue(session.player.id))
        return desk.invite if session.player.id in desk.places() and not desk.club else None

    async def watch(self, session: Session, desk_id: str, invite: str | None) -> None:
        check_unseated(session)
        desk = await self._desks.state(desk_id)
        check_unseated(session)
        checks.check_entry(desk, session.player.id, invite)
        if desk.policy.sealed:
            raise Refusal("forbidden", "a tournament's boards cannot be watched")
        watching = session.following is not None and session.following.desk.id == desk_id
        if not watching and self._hub.watchers(desk_id) >= self._max_watchers:
            raise Refusal("desk_full", "this desk has all the watchers that it can take")
        if session.greeted:  # The connection may have ended while the desk was fetched.
            self._hub.watch(session, desk)

    async def leave(self, session: Session) -> None:
        if session.following and not session.visitor.seated_at:
            self._hub.unfollow(session)
        else:
            await self.act(session, c.Leave(session.player.id))

    def act(self, session: Session, command: c.Command) -> Awaitable[bool]:
        """Send a command to the player's own desk."""
        return self._desks.submit(own_desk(session).id, command)

    async def sync(self, session: Session) -> None:
        if session.following:
            await self._desks.state(session.following.desk.id)  # In a cluster, this catches up with the owner.
        if not session.following:
            raise Refusal("not_seated", "you have no seat, and watch no desk")
        self._hub.sync(session)

    async def say(self, session: Session, name: str, fields: dict[str, Any], keep: Keep, *, free_text: bool) -> None:
        """`keep` stores the line as evidence, once it is allowed and before anyone hears it."""
        desk, player = _followed_desk(session), session.player
        check_not_muted(session.visitor.muted_until, self._hub.clock.now())
        await self._desks.submit(desk.id, c.Speak(player.id, free_text))
        speaker = {"player": public.player(player), "seat": desk.occupants().get(player.id)}
        await keep(desk)
        self._post(Say(desk.id, name, {"desk": desk.id, **speaker, **fields}))

    def hint_view(self, session: Session, turn: int) -> tuple[wire.State, wire.Level]:
        """What the AI is shown for a hint, and the level that gives it."""
        desk = own_desk(session)
        if not desk.options["hints"] or not desk.policy.assisted:
            raise Refusal("forbidden", "hints are off at this desk")
        seat = checks.own_turn(desk, checks.seat_of(desk, session.player.id), turn, "play").seat
        return views.state_for(desk, seat, self._hub.timing, self._hub.clock.now()), desk.policy.hint_level

    async def renamed(self, player: Player) -> None:
        """Show a name and face that are already stored on the player's connections and seat."""
        self._post(Rename(player.id, player.name, player.face))
        await self._tell_desk_of(player.id, c.Rename(player.id, player.name, player.face))

    async def evict(self, player_id: str) -> None:
        """Close a player's connections and give up their seat, as for a ban."""
        self._post(Kick(player_id))
        await self._tell_desk_of(player_id, c.Leave(player_id))

    async def _tell_desk_of(self, player_id: str, command: c.Command) -> None:
        if desk_id := await self._desks.desk_of(player_id):
            with suppress(Refusal):
                await self._desks.submit(desk_id, command)


def own_desk(session: Session) -> Desk:
    if audience := session.visitor.seated_at:
        return audience.desk
    raise Refusal("not_seated")


def _followed_desk(session: Session) -> Desk:
    return session.following.desk if session.following else own_desk(session)


def check_unseated(session: Session) -> None:
    if session.visitor.seated_at:
        raise Refusal("already_seated")
