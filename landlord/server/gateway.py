"""Between a connection and the game: naming the player, and answering every intent."""

from typing import Any

import structlog
from pydantic import ValidationError

from landlord.app import Services
from landlord.protocol.refusal import Refusal
from landlord.server.intents import INTENTS, Asker
from landlord.server.limits import Limits
from landlord.server.parsing import bad_request
from landlord.server.transport import Link
from landlord.service.accounts.sanctions import waits_for
from landlord.service.live.sessions import Session
from landlord.service.operations import metrics
from landlord.store.errors import StorageError
from landlord.store.players import Identity

log = structlog.get_logger()
PROTOCOL = 1


class Gateway:
    def __init__(self, services: Services, limits: Limits, client: str | None) -> None:
        """`client` names the build of the browser client, so that an older page can reload."""
        self._services, self._limits, self._client = services, limits, client

    async def connect(self, link: Link, auth: Any) -> None:
        services = self._services
        if not isinstance(auth, dict) or not isinstance(token := auth.get("token"), str):
            raise Refusal("unauthorized", "a token is needed")
        if type(auth.get("protocol")) is not int or auth["protocol"] != PROTOCOL:
            raise Refusal("unsupported_protocol", f"this server speaks protocol {PROTOCOL}")
        try:
            identity = await self._admitted(token)
            visitor = services.hub.visitors.get(identity.player.id)
            if visitor and len(visitor.sessions) >= services.settings.max_player_connections:
                raise Refusal("rate_limited", "too many connections of this player")
            link.session = Asker(services, self._limits, await self._enter(link, token, identity), link.address)
        except Exception as error:
            raise _as_refusal(error) from None
        if link.closed:  # while we waited for storage
            self.disconnect(link)

    async def _admitted(self, token: str) -> Identity:
        identity = await self._services.identities.of(token)
        if identity is None or identity.banned:
            raise Refusal("unauthorized", "the token is unknown")
        if waits_for(identity, self._services.settings.admit):
            raise Refusal("unauthorized", "this player is not let in yet")
        return identity

    async def _enter(self, link: Link, token: str, first: Identity) -> Session:
        """Looks the token up again once notices can reach the link: a ban in between found no connection to close."""
        session = await self._services.seating.connect(first, link)
        try:
            second = await self._admitted(token)
        except BaseException:
            self._services.seating.disconnect(session)
            raise
        if second.muted_until != first.muted_until:
            session.visitor.muted_until = second.muted_until
        if second.player != first.player:
            session.visitor.player = second.player
        return session

    def opened(self, link: Link) -> None:
        services = self._services
        if link.via:
            services.nodes.reached_by(link.via)
        in_cluster = {"cluster": True} if services.settings.nats else {}
        services.hub.greet(link.session.session, client=self._client, **in_cluster)

    def disconnect(self, link: Link) -> None:
        asker, link.session = link.session, False
        if asker:
            self._services.lobby.unwatch(asker.session)
            self._services.seating.disconnect(asker.session)

    async def intent(self, link: Link, name: Any, arguments: list[Any] | Refusal) -> dict[str, Any]:
        asker: Asker = link.session
        try:
            self._limits.intents.take(asker.session.player.id)
            if isinstance(arguments, Refusal):
                raise arguments
            if not isinstance(name, str) or name not in INTENTS:
                raise Refusal("bad_request", "there is no such intent")
            if len(arguments) > 1:
                raise Refusal("bad_request", "an intent takes one object")
            model, handle = INTENTS[name]
            reply = await handle(asker, model.model_validate({} if arguments in ([], [None]) else arguments[0]))
        except Exception as error:
            refusal = _as_refusal(error)
            metrics.REFUSALS.labels(refusal.code).inc()
            return {"ok": False, "error": refusal.error}
        return {"ok": True, **reply} if reply else {"ok": True}


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, ValidationError):
        return bad_request(error)
    if not isinstance(error, StorageError):
        log.error("a connection's request failed", exc_info=error)
    return Refusal("unavailable")
