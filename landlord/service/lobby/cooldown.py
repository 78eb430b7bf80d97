"""The wait before quick match, for a player who keeps abandoning hands."""

from landlord.protocol.refusal import Refusal
from landlord.service.clock import Clock
from landlord.service.live.sessions import Session
from landlord.service.ports import Desks
from landlord.store import standings
from landlord.store.database import Database


class Cooldown:
    def __init__(self, database: Database, clock: Clock, desks: Desks, *, enabled: bool) -> None:
        self._database, self._clock, self._desks, self._enabled = database, clock, desks, enabled

    async def check(self, session: Session, desk_id: str | None = None) -> None:
        """Refuses a seat by quick match, or at `desk_id` if that is a quick-match desk."""
        if not self._enabled or session.visitor.seated_at:
            return
        wait = await self._database.read(standings.wait_until, session.player.id) - self._clock.now()
        if wait > 0 and (desk_id is None or await self._is_new_quick_desk(desk_id, session.player.id)):
            raise Refusal("cooldown", "you abandoned several hands, so quick match must wait", retry_ms=wait)

    async def _is_new_quick_desk(self, desk_id: str, player_id: str) -> bool:
        """A player may always go back to a hand that they left."""
        desk = await self._desks.state(desk_id)
        return desk.policy.cooldown and all(seat.player.id != player_id for _, seat in desk.people())
