"""What an admin can do. Each action reaches every node, and is logged."""

from contextlib import suppress

import structlog

from landlord.desk.commands import Close, Rename
from landlord.protocol.refusal import Refusal
from landlord.protocol.site import Admit
from landlord.service.accounts.credentials import HASHER, random_password
from landlord.service.accounts.names import check_not_reserved
from landlord.service.clock import Clock
from landlord.service.live import notices
from landlord.service.live.seating import Seating
from landlord.service.ports import Desks, Nodes, Post
from landlord.store import accounts, admin, players
from landlord.store.admin import Action, Actor, Kind
from landlord.store.database import Database

log = structlog.get_logger()


class Admin:
    """Each action is first told who takes it, for the log. The routes say which a moderator may take."""

    def __init__(
        self,
        database: Database,
        clock: Clock,
        desks: Desks,
        nodes: Nodes,
        seating: Seating,
        post: Post,
        admit: Admit,
    ) -> None:
        self._database, self._clock, self._desks, self._nodes = database, clock, desks, nodes
        self._seating, self._post, self._admit = seating, post, admit

    async def close_desk(self, by: Actor, desk_id: str) -> None:
        hand = (await self._desks.state(desk_id)).hand
        await self._desks.submit(desk_id, Close("admin"))
        await self._record(self._action(by, "close", desk_id), desk=desk_id, hand=hand.id if hand else None)

    async def take_down(self, by: Actor, tournament_id: str) -> None:
        """The conductor then closes its desks."""
        action = self._action(by, "take_down", tournament_id)
        await self._database.write(admin.take_down, action)
        _log(action, tournament=tournament_id)

    async def mute(self, by: Actor, player_id: str, seconds: int, reason: str) -> None:
        until = self._clock.now() + 1000 * seconds
        detail = f"{_span(seconds)}: {reason}" if reason else _span(seconds)
        await self._sanction(self._action(by, "mute", player_id, detail), muted_until=until)
        self._post(notices.Mute(player_id, until))

    async def unmute(self, by: Actor, player_id: str) -> None:
        await self._sanction(self._action(by, "unmute", player_id), muted_until=0)
        self._post(notices.Mute(player_id, 0))

    async def ban(self, by: Actor, player_id: str, reason: str) -> None:
        await self._sanction(self._action(by, "ban", player_id, reason), banned=True)
        await self._seating.evict(player_id)

    async def unban(self, by: Actor, player_id: str) -> None:
        await self._sanction(self._action(by, "unban", player_id), banned=False)

    async def rename(self, by: Actor, player_id: str, name: str, reason: str) -> None:
        """Also at desks that the player has left. The log holds neither name, since the player may erase them."""
        check_not_reserved(name)
        await self._sanction(self._action(by, "rename", player_id, reason), name=name)
        for player in (await self._database.read(players.by_id, [player_id])).values():
            await self._seating.renamed(player)
            for desk_id in await self._database.read(accounts.desks_naming, player_id):
                with suppress(Refusal):  # The desk may have closed since.
                    await self._desks.submit(desk_id, Rename(player_id, player.name, player.face))

    async def reset_password(self, by: Actor, player_id: str) -> tuple[str, str]:
        """Return the username and the new password."""
        password, action = random_password(), self._action(by, "password", player_id)
        username = await self._database.write(admin.reset_password, action, await HASHER.hash(password))
        _log(action, player=player_id)
        self._post(notices.Kick(player_id))
        return username, password

    async def close_report(self, by: Actor, report_id: str) -> None:
        action = self._action(by, "close_report")
        await self._database.write(admin.close_report, action, report_id)
        _log(action, report=report_id)

    async def approve(self, by: Actor, player_id: str) -> None:
        await self._sanction(self._action(by, "approve", player_id), approved=True)

    async def unapprove(self, by: Actor, player_id: str) -> None:
        await self._sanction(self._action(by, "unapprove", player_id), approved=False, moderator=False)
        if self._admit == "approved":
            await self._seating.evict(player_id)

    async def appoint(self, by: Actor, player_id: str) -> None:
        await self._sanction(self._action(by, "appoint", player_id), moderator=True, approved=True)

    async def dismiss(self, by: Actor, player_id: str) -> None:
        await self._sanction(self._action(by, "dismiss", player_id), moderator=False)

    async def announce(self, by: Actor, text: str) -> None:
        await self._record(self._action(by, "announce", detail=text))
        self._post(notices.Announce(text))

    async def drain(self, by: Actor, node: str) -> None:
        await self._nodes.drain(node)
        await self._record(self._action(by, "drain", node), node=node)

    def _action(self, by: Actor, kind: Kind, target: str = "", detail: str = "") -> Action:
        return Action(self._clock.now(), by.address, kind, target, detail, by.moderator)

    async def _record(self, action: Action, **ids: str | None) -> None:
        """The log line comes first, so that an action leaves a trace even if storage then fails."""
        _log(action, **ids)
        await self._database.write(admin.record, action)

    async def _sanction(self, action: Action, **values: int | str) -> None:
        await self._database.write(admin.sanction, action, values)
        _log(action, player=action.target)


def _log(action: Action, **ids: str | None) -> None:
    by = {"moderator": action.moderator} if action.moderator else {"address": action.address}
    log.info("admin action", action=action.action, **by, **ids)


def _span(seconds: int) -> str:
    size, unit = next(pair for pair in ((86400, "d"), (3600, "h"), (60, "min"), (1, "s")) if seconds % pair[0] == 0)
    return f"{seconds // size} {unit}"
