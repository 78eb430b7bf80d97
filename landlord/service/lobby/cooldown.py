"""The wait before quick match, for one who keeps abandoning hands."""

from landlord.protocol.refusal import Refusal
from landlord.service.game import Game
from landlord.service.live.sessions import Session
from landlord.store import standings


async def check_cooldown(game: Game, session: Session, desk_id: str | None = None) -> None:
    """Refuses a seat by quick match, or at `desk_id` if that is a quick-match desk."""
    if not game.settings.rate_limits or session.visitor.seated_at:
        return
    player_id = session.player.id
    wait = await game.database.read(standings.wait_until, player_id) - game.clock.now()
    if wait > 0 and (desk_id is None or await _is_new_quick_desk(game, desk_id, player_id)):
        raise Refusal("cooldown", "you abandoned several hands, so quick match must wait", retry_ms=wait)


async def _is_new_quick_desk(game: Game, desk_id: str, player_id: str) -> bool:
    """Going back to a hand that one left is always welcome."""
    desk = await game.desks.state(desk_id)
    return desk.policy.cooldown and all(seat.player.id != player_id for _, seat in desk.people())
