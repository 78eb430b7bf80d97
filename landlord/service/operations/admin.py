"""What an admin can do. Each action reaches every node, and is logged."""

import structlog

from landlord.desk.commands import Close
from landlord.service.game import Game
from landlord.service.live import notices
from landlord.store import admin
from landlord.store.admin import Action, Kind

log = structlog.get_logger()


class Admin:
    def __init__(self, game: Game, address: str) -> None:
        self._game, self._address = game, address

    async def close_desk(self, desk_id: str) -> None:
        hand = (await self._game.desks.state(desk_id)).hand
        await self._game.desks.submit(desk_id, Close("admin"))
        await self._record(self._action("close", desk_id), desk=desk_id, hand=hand.id if hand else None)

    async def mute(self, player_id: str, seconds: int, reason: str) -> None:
        until = self._game.clock.now() + 1000 * seconds
        detail = f"{_span(seconds)}: {reason}" if reason else _span(seconds)
        await self._sanction(self._action("mute", player_id, detail), muted_until=until)
        self._game.post(notices.Mute(player_id, until))

    async def unmute(self, player_id: str) -> None:
        await self._sanction(self._action("unmute", player_id), muted_until=0)
        self._game.post(notices.Mute(player_id, 0))

    async def ban(self, player_id: str, reason: str) -> None:
        await self._sanction(self._action("ban", player_id, reason), banned=True)
        await self._game.evict(player_id)

    async def unban(self, player_id: str) -> None:
        await self._sanction(self._action("unban", player_id), banned=False)

    async def announce(self, text: str) -> None:
        await self._record(self._action("announce", detail=text))
        self._game.post(notices.Announce(text))

    async def drain(self, node: str) -> None:
        await self._game.drain(node)
        await self._record(self._action("drain", node), node=node)

    def _action(self, kind: Kind, target: str = "", detail: str = "") -> Action:
        return Action(self._game.clock.now(), self._address, kind, target, detail)

    async def _record(self, action: Action, **ids: str | None) -> None:
        """The log line comes first, so that a deed leaves a trace even if storage then fails."""
        log.info("admin action", action=action.action, address=action.address, **ids)
        await self._game.database.write(admin.record, action)

    async def _sanction(self, action: Action, **values: int) -> None:
        await self._game.database.write(admin.sanction, action, values)
        log.info("admin action", action=action.action, address=action.address, player=action.target)


def _span(seconds: int) -> str:
    size, unit = next(pair for pair in ((86400, "d"), (3600, "h"), (60, "min"), (1, "s")) if seconds % pair[0] == 0)
    return f"{seconds // size} {unit}"
