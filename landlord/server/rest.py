"""REST routes as typed functions. Their annotations check the request, and make the OpenAPI document."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from hmac import compare_digest
from typing import Any, Literal, TypeVar, get_type_hints

import orjson
import structlog
from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import BaseModel, Field, ValidationError, field_validator
from typing_extensions import TypedDict

from landlord.app import Services
from landlord.protocol.refusal import Refusal
from landlord.server.addresses import client_address
from landlord.server.limits import Limits
from landlord.server.pacing import ROWS_A_STEP
from landlord.server.parsing import PlainText, bad_request, parse_json
from landlord.service.accounts.sanctions import check_admitted, check_not_banned, waits_for
from landlord.store import meta
from landlord.store.admin import Actor
from landlord.store.errors import StorageError
from landlord.store.players import Identity, hash_token

log = structlog.get_logger()
# A newcomer is any player, let in or not. A moderator's routes take the admin token too.
Who = Literal["anyone", "newcomer", "player", "moderator", "admin"]
F = TypeVar("F", bound=Callable[..., Awaitable[Any]])
T = TypeVar("T")
STATUS = {
    "bad_request": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "not_found": 404,
    "too_large": 413,
    "rate_limited": 429,
    "unavailable": 503,
}
ADMIN_TOKEN_KEY = "admin_token_hash"
ADMIN_TOKEN_GIVEN_KEY = "admin_token_given"  # "yes" if the last server to start had the admin_token setting
LONGEST_PAGE = 200
BODY_SECONDS = 30


class Error(TypedDict):
    code: str
    message: str


class ErrorBody(TypedDict):
    error: Error


class PageQuery(BaseModel):
    limit: int = Field(50, ge=1, description=f"More than {LONGEST_PAGE} counts as {LONGEST_PAGE}.")
    cursor: PlainText = Field("", description="The `next` of the page before.")

    @field_validator("limit")
    @classmethod
    def _capped(cls, limit: int) -> int:
        return min(limit, LONGEST_PAGE)

    def page(self, rows: list[T], cursor_of: Callable[[T], str]) -> tuple[list[T], str | None]:
        """From up to `limit + 1` rows, the page and its `next`."""
        return rows[: self.limit], cursor_of(rows[self.limit - 1]) if len(rows) > self.limit else None


@dataclass(slots=True)
class Site:
    """What all requests share."""

    services: Services
    limits: Limits
    url: str | None = None  # the base of invite links


SITE = web.AppKey("site", Site)


@dataclass(slots=True)
class Call:
    request: web.Request
    site: Site
    services: Services
    identity: Identity | None = None

    @property
    def me(self) -> Identity:
        assert self.identity, "only a route for players knows who calls"
        return self.identity

    @property
    def token(self) -> str:
        """From the Authorization header; empty if it has none."""
        scheme, _, token = self.request.headers.get("Authorization", "").partition(" ")
        return token.strip() if scheme.lower() == "bearer" else ""

    async def viewer(self) -> Identity | None:
        """Who calls a route that is for anyone, if they sent a player's token, are let in and are not banned."""
        who = self.identity or (await self.services.identities.of(self.token) if self.token else None)
        return None if who is None or who.banned or waits_for(who, self.services.settings.admit) else who

    @property
    def address(self) -> str:
        return client_address(self.request, self.services.settings)

    @property
    def actor(self) -> Actor:
        """Who calls an admin route, for the log: a moderator by name, or the operator by address."""
        return Actor(moderator=self.identity.player.id) if self.identity else Actor(self.address)


@dataclass(frozen=True)
class Route:
    """`handle` takes a Call, the path's parameters, and optionally models named `body` and `query`."""

    method: str
    path: str
    who: Who
    status: int
    takes_record: bool  # whether its body may be as large as a hand record
    handle: Callable[..., Awaitable[Any]]
    hints: dict[str, Any]

    async def serve(self, request: web.Request) -> web.StreamResponse:
        site = request.app[SITE]
        call = Call(request, site, site.services)
        await self._authorize(call)
        arguments: dict[str, Any] = dict(request.match_info)
        if not all(value.isprintable() for value in arguments.values()):
            raise Refusal("not_found", "there is nothing at this address")
        try:
            if "query" in self.hints:
                arguments["query"] = self.hints["query"].model_validate(dict(request.query))
            if "body" in self.hints:
                arguments["body"] = self.hints["body"].model_validate(await self._read_body(call))
        except ValidationError as error:
            raise bad_request(error) from None
        if isinstance(query := arguments.get("query"), PageQuery):
            await site.limits.requests.wait(call.address, query.limit / ROWS_A_STEP)
        reply = await self.handle(call, **arguments)
        if isinstance(reply, web.StreamResponse):
            return reply
        return web.Response(status=204) if reply is None else json_response(reply, self.status)

    async def _authorize(self, call: Call) -> None:
        if self.who == "anyone":
            return
        if not (token := call.token):
            raise Refusal("unauthorized", "send the header Authorization: Bearer TOKEN")
        if self.who in ("moderator", "admin") and await _is_admin(call.services, token):
            return
        call.identity = await call.services.identities.of(token)
        if call.identity is None:
            raise Refusal("unauthorized", "the token is unknown")
        if self.who == "admin":
            raise Refusal("forbidden", "this route needs the admin token")
        if self.who == "moderator" and not call.identity.moderator:
            raise Refusal("forbidden", "this route needs the admin token, or a moderator's", rule="not_moderator")
        check_not_banned(call.identity.banned)
        if self.who != "newcomer":
            check_admitted(call.identity, call.services.settings.admit)

    async def _read_body(self, call: Call) -> Any:
        settings = call.services.settings
        if self.takes_record:
            call.site.limits.records.take(call.address)  # before a body this large is read
        most = settings.max_record_bytes if self.takes_record else settings.max_body_bytes
        too_large = Refusal("too_large", f"the body may have {most} bytes at most")
        if (call.request.content_length or 0) > most:
            raise too_large
        try:
            async with asyncio.timeout(BODY_SECONDS):
                raw = await call.request.clone(client_max_size=most).read()
        except web.HTTPRequestEntityTooLarge:
            raise too_large from None
        except (web.RequestPayloadError, ConnectionError, TimeoutError):
            raise Refusal("bad_request", "the body could not be read") from None
        try:
            return parse_json(raw.removeprefix(b"\xef\xbb\xbf"), settings.max_json_depth)
        except Refusal as refusal:
            if self.takes_record:
                raise Refusal(refusal.code, str(refusal.error["message"]), rule="file") from None
            raise


ROUTES: list[Route] = []


def route(
    method: str, path: str, who: Who = "anyone", status: int = 200, *, takes_record: bool = False
) -> Callable[[F], F]:
    """A handler that returns None answers 204; one that returns a web.Response is passed through."""

    def register(handle: F) -> F:
        ROUTES.append(Route(method, path, who, status, takes_record, handle, get_type_hints(handle)))
        return handle

    return register


def json_response(value: Any, status: int = 200) -> web.Response:
    headers = {"Cache-Control": "no-store"}
    return web.Response(body=orjson.dumps(value), status=status, content_type="application/json", headers=headers)


def attachment(filename: str) -> dict[str, str]:
    """The headers of JSON that a browser should save. The name must be our own, in plain ASCII."""
    disposition = f'attachment; filename="{filename}"'
    return {"Content-Type": "application/json", "Content-Disposition": disposition, "Cache-Control": "no-store"}


@web.middleware
async def errors_as_json(request: web.Request, handler: Handler) -> web.StreamResponse:
    status, headers = None, {}
    try:
        return await handler(request)
    except Refusal as raised:
        refusal = raised
    except StorageError:
        refusal = Refusal("unavailable")
    except web.HTTPMethodNotAllowed as error:
        refusal, status = Refusal("bad_request", "this route does not take that method"), 405
        headers["Allow"] = error.headers["Allow"]
    except web.HTTPNotFound:
        refusal = Refusal("not_found", "there is nothing at this address")
    except web.HTTPException:
        raise
    except Exception:
        log.exception("a request failed", route=getattr(request.match_info.route.resource, "canonical", None))
        refusal, status = Refusal("unavailable", "the server failed; its log says why"), 500
    response = json_response({"error": refusal.error}, status or STATUS.get(refusal.code, 400))
    response.headers.update(headers)
    if refusal.code == "unauthorized":
        response.headers["WWW-Authenticate"] = "Bearer"
    if isinstance(wait := refusal.details.get("retry_ms"), int):
        response.headers["Retry-After"] = str(-(-wait // 1000))
    return response


async def _is_admin(services: Services, token: str) -> bool:
    """The stored token is read each time, so that one replaced from the command line counts at once."""
    chosen = services.settings.admin_token
    expected = hash_token(chosen) if chosen else await services.database.read(meta.get, ADMIN_TOKEN_KEY)
    return compare_digest(hash_token(token), expected or "")
