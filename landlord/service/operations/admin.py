"""What an admin can do. Each action reaches every node, and is logged."""

from collections.abc import Awaitable, Callable

import structlog

from landlord.desk.commands import Close
from landlord.service.clock import Clock
from landlord.service.live import notices
from landlord.service.ports import Desks, Nodes, Post
from landlord.store import admin
from landlord.store.admin import Action, Kind
from landlord.store.database import Database

log = structlog.get_logger()


class Admin:
    """Each action takes the admin's address first, for the log."""

    def __init__(
        self,
        database: Database,
        clock: Clock,
        desks: Desks,
        nodes: Nodes,
        evict: Callable[[str], Awaitable[None]],
        post: Post,
    ) -> None:
        self._database, self._clock, self._desks, self._nodes = database, clock, desks, nodes
        self._evict, self._post = evict, post

    async def close_desk(self, address: str, desk_id: str) -> None:
        hand = (await self._desks.state(desk_id)).hand
        await self._desks.submit(desk_id, Close("admin"))
        await self._record(self._action(address, "close", desk_id), desk=desk_id, hand=hand.id if hand else None)

    async def mute(self, address: str, player_id: str, seconds: int, reason: str) -> None:
        until = self._clock.now() + 1000 * seconds
        detail = f"{_span(seconds)}: {reason}" if reason else _span(seconds)
        await self._sanction(self._action(address, "mute", player_id, detail), muted_until=until)
        self._post(notices.Mute(player_id, until))

    async def unmute(self, address: str, player_id: str) -> None:
        await self._sanction(self._action(address, "unmute", player_id), muted_until=0)
        self._post(notices.Mute(player_id, 0))

    async def ban(self, address: str, player_id: str, reason: str) -> None:
        await self._sanction(self._action(address, "ban", player_id, reason), banned=True)
        await self._evict(player_id)

    async def unban(self, address: str, player_id: str) -> None:
        await self._sanction(self._action(address, "unban", player_id), banned=False)

    async def announce(self, address: str, text: str) -> None:
        await self._record(self._action(address, "announce", detail=text))
        self._post(notices.Announce(text))

    async def drain(self, address: str, node: str) -> None:
        await self._nodes.drain(node)
        await self._record(self._action(address, "drain", node), node=node)

    def _action(self, address: str, kind: Kind, target: str = "", detail: str = "") -> Action:
        return Action(self._clock.now(), address, kind, target, detail)

    async def _record(self, action: Action, **ids: str | None) -> None:
        """The log line comes first, so that an action leaves a trace even if storage then fails."""
        log.info("admin action", action=action.action, address=action.address, **ids)
        await self._database.write(admin.record, action)

    async def _sanction(self, action: Action, **values: int) -> None:
        await self._database.write(admin.sanction, action, values)
        log.info("admin action", action=action.action, address=action.address, player=action.target)


def _span(seconds: int) -> str:
    size, unit = next(pair for pair in ((86400, "d"), (3600, "h"), (60, "min"), (1, "s")) if seconds % pair[0] == 0)
    return f"{seconds // size} {unit}"
