"""Sends each committed step to those who follow the desk, as each may see it."""

from collections.abc import Callable, Sequence
from typing import Any, assert_never

from msgspec.structs import replace

from landlord.desk import events as e
from landlord.desk import public, views
from landlord.desk.deadlines import Timing
from landlord.desk.state import Desk
from landlord.protocol import wire
from landlord.service.clock import Clock
from landlord.service.live import notices as n
from landlord.service.live.sessions import Audience, Connection, Message, Session, Visitor
from landlord.store.players import Identity

RECOUNT_SECONDS = 0.5  # Changes in the count of watchers are sent at most this often.
SEATING = (e.Seated, e.Left, e.Queued, e.Unqueued, e.AbsenceChanged, e.Closed)
# These have no event on the wire, or one that a client may not know, so a whole state follows them.
RESYNCING = (e.MatchEnded, e.NameChanged, e.NameErased, e.Resumed, e.OptionsChanged, e.KeptOut)


class Hub:
    def __init__(self, timing: Timing, clock: Clock) -> None:
        self.timing, self.clock = timing, clock
        self.visitors: dict[str, Visitor] = {}
        self.unseated: dict[str, Visitor] = {}
        self.audiences: dict[str, Audience] = {}
        self.watchers_elsewhere: Callable[[str], int] = lambda desk_id: 0

    # Connections

    def arrive(self, identity: Identity, connection: Connection) -> Session:
        player = identity.player
        if player.id not in self.visitors:
            self.visitors[player.id] = self.unseated[player.id] = Visitor(player, identity.muted_until)
        session = Session(connection, self.visitors[player.id], identity.token_hash)
        session.visitor.sessions.append(session)
        return session

    def greet(self, session: Session, **extra: Any) -> None:
        audience = session.visitor.seated_at
        session.greeted = True
        desk_id = audience.desk.id if audience else None
        session.send(Message("hello", {"player": public.player(session.player), "desk": desk_id, **extra}))
        if audience:
            self._follow(session, audience, audience.desk.places()[session.player.id])

    def depart(self, session: Session) -> None:
        visitor, session.greeted = session.visitor, False
        self.unfollow(session)
        visitor.sessions.remove(session)
        if not visitor.sessions:
            self._unseat(visitor, "left")
            del self.visitors[visitor.player.id], self.unseated[visitor.player.id]

    def adopt(self, desk: Desk) -> None:
        """Learn of a desk at which someone who has just arrived may have a seat."""
        audience = self._audience(desk)
        self._reseat(audience, "left")
        self._prune(audience)

    def watch(self, session: Session, desk: Desk) -> None:
        self._follow(session, self._audience(desk), None)

    def unfollow(self, session: Session, reason: wire.GoneReason | None = "left") -> None:
        if audience := session.following:
            session.following = None
            if audience.followers.pop(session) is None:
                self._count_watcher(audience, -1)
            if reason:
                session.send(Message("desk:gone", {"desk": audience.desk.id, "reason": reason}))
            self._prune(audience)

    def sync(self, session: Session) -> None:
        if audience := session.following:
            seat, watchers = audience.followers[session], self.watchers(audience.desk.id)
            session.send(
                Message("desk:state", views.state_for(audience.desk, seat, self.timing, self.clock.now(), watchers))
            )

    def watchers(self, desk_id: str) -> int:
        audience = self.audiences.get(desk_id)
        return (audience.watchers if audience else 0) + self.watchers_elsewhere(desk_id)

    # Desks

    def publish(self, steps: Sequence[e.Step]) -> None:
        now = self.clock.now()
        for step in steps:
            event, audience = step.event, self._audience(step.after)
            audience.desk = step.after
            if audience.followers:
                self._send_step(audience, step, now)
            if isinstance(event, e.Closed):
                self.vanish(step.after.id)
            elif isinstance(event, SEATING):
                self._reseat(audience, event.reason if isinstance(event, e.Left | e.Unqueued) else "left")
            self._prune(audience)

    def reset(self, desk: Desk) -> None:
        """Replace a desk with one read from storage, and resend its state if followers missed a step."""
        audience = self._audience(desk)
        known, audience.desk = audience.desk, desk
        self._reseat(audience, "left")
        if known != desk:
            for session in audience.followers:
                self.sync(session)
        self._prune(audience)

    def vanish(self, desk_id: str) -> None:
        if audience := self.audiences.get(desk_id):
            for visitor in list(audience.seated.values()):
                self._unseat(visitor, "closed")
            for session in list(audience.followers):
                self.unfollow(session, "closed")
            self._prune(audience)

    def deliver(self, notice: n.Notice) -> None:
        match notice:
            case n.Say():
                if audience := self.audiences.get(notice.desk):
                    _send_all(audience, Message(notice.name, notice.body))
            case n.Announce():
                message = Message("announcement", {"text": notice.text})
                for visitor in self.visitors.values():
                    for session in visitor.sessions:
                        session.send(message)
            case n.EndWatch():
                audience = self.audiences.get(notice.desk)
                for session in list(audience.followers) if audience else ():
                    if session.player.id == notice.player and not session.visitor.seated_at:
                        self.unfollow(session, "removed")
            case _:
                if addressee := self.visitors.get(notice.player):
                    _deliver_to(addressee, notice)

    def recount_soon(self, audience: Audience) -> None:
        def recount() -> None:
            audience.recount, desk_id = None, audience.desk.id
            _send_all(audience, Message("desk:watchers", {"desk": desk_id, "count": self.watchers(desk_id)}))

        audience.recount = audience.recount or self.clock.loop.call_later(RECOUNT_SECONDS, recount)

    def _send_step(self, audience: Audience, step: e.Step, now: int) -> None:
        if views.is_personal(step.event):
            seats = set(audience.followers.values())
            messages = {
                seat: Message("desk:event", views.event_for(step, seat, self.timing, now) or {}) for seat in seats
            }
            for session, seat in audience.followers.items():
                session.connection.send(messages[seat])
        elif body := views.event_for(step, None, self.timing, now):
            _send_all(audience, Message("desk:event", body))
        if isinstance(step.event, RESYNCING):
            for session in audience.followers:
                self.sync(session)

    def _reseat(self, audience: Audience, reason: wire.GoneReason | None) -> None:
        """Those in the queue follow the desk as its players do, with a watcher's view."""
        places = audience.desk.places()
        for player, seat in places.items():
            visitor = self.visitors.get(player)
            if visitor is None:
                continue
            if visitor.seated_at is not audience:
                self._unseat(visitor, "left")
                visitor.seated_at, audience.seated[player] = audience, self.unseated.pop(player)
            for session in visitor.sessions:
                if session.greeted and (session.following is not audience or audience.followers[session] != seat):
                    self._follow(session, audience, seat)
        for player in [player for player in audience.seated if player not in places]:
            self._unseat(audience.seated[player], reason)

    def _unseat(self, visitor: Visitor, reason: wire.GoneReason | None) -> None:
        """With no reason, the player has left a queue and goes on watching."""
        if audience := visitor.seated_at:
            for session in visitor.sessions if reason else ():
                self.unfollow(session, reason)
            visitor.seated_at = None
            self.unseated[visitor.player.id] = audience.seated.pop(visitor.player.id)
            self._prune(audience)

    def _follow(self, session: Session, audience: Audience, seat: int | None) -> None:
        self.unfollow(session, None if session.following is audience else "left")
        self.audiences[audience.desk.id] = session.following = audience
        audience.followers[session] = seat
        if seat is None:
            self._count_watcher(audience, 1)
        self.sync(session)

    def _count_watcher(self, audience: Audience, change: int) -> None:
        audience.watchers += change
        self.recount_soon(audience)

    def _audience(self, desk: Desk) -> Audience:
        return self.audiences.get(desk.id) or self.audiences.setdefault(desk.id, Audience(desk))

    def _prune(self, audience: Audience) -> None:
        if not audience.followers and not audience.seated:
            self.audiences.pop(audience.desk.id, None)


def _send_all(audience: Audience, message: Message) -> None:
    for session in audience.followers:
        session.connection.send(message)


def _deliver_to(visitor: Visitor, notice: n.Tell | n.Kick | n.Mute | n.Rename) -> None:
    match notice:
        case n.Tell():
            for session in visitor.sessions:
                session.send(Message(notice.name, notice.body))
        case n.Kick():
            for session in list(visitor.sessions):
                if session.token_hash != notice.spare:
                    session.connection.close()
        case n.Mute():
            visitor.muted_until = notice.until
        case n.Rename():
            visitor.player = replace(visitor.player, name=notice.name, face=notice.face)
        case _:
            assert_never(notice)
