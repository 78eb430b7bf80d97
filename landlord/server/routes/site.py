"""About the server itself."""

import re
from typing import Any

from typing_extensions import TypedDict

from landlord import __version__
from landlord.protocol.options import Options
from landlord.protocol.refusal import Refusal
from landlord.protocol.site import Host
from landlord.server.openapi import document
from landlord.server.rest import Call, route


class About(Host):
    version: str
    url: str | None
    password: bool
    quick_options: Options
    daily_boards: int


class Health(TypedDict):
    ok: bool


@route("GET", "/api/v1/site")
async def about(call: Call) -> About:
    """The version, the base of invite links, who is let in, quick match's rules, and the host's own words."""
    settings = call.services.settings
    # Whoever came by a real address has a better one than our guess, which may be a container's.
    guess_helps = _is_this_machine(call.request.headers.get("Host", ""))
    url = call.site.url if settings.public_url or guess_helps else None
    return {
        **settings.own_site,
        "version": __version__,
        "url": url,
        "password": settings.site_password is not None,
        "quick_options": settings.quick_options,
        "daily_boards": settings.daily_boards,
    }


@route("GET", "/api/v1/openapi.json")
async def openapi(call: Call) -> dict[str, Any]:
    """This document."""
    public_url = call.services.settings.public_url
    # A relative address starts from the document's own, so it holds under any sub-path.
    return document() | {"servers": [{"url": public_url.rstrip("/") if public_url else "../.."}]}


@route("GET", "/healthz")
async def health(call: Call) -> Health:
    """Whether the process is alive."""
    return {"ok": True}


@route("GET", "/readyz")
async def readiness(call: Call) -> Health:
    """503 while the server cannot take players."""
    if not await call.services.readiness.check():
        raise Refusal("unavailable", "the server cannot take players just now")
    return {"ok": True}


def _is_this_machine(host: str) -> bool:
    return re.fullmatch(r"(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])(:\d+)?", host.lower()) is not None
