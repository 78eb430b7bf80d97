"""The browser client's files, and the headers that confine it."""

import asyncio
import re
from pathlib import Path

from aiohttp import web

from landlord.protocol.refusal import Refusal
from landlord.server import front_page
from landlord.server.rest import SITE

STATIC = Path(__file__).parent.parent / "static"
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
PAGES = {"": "index.html", "admin": "admin.html"}
ALIASES = PAGES | {"favicon.ico": "icon-192.png"}
FILLED_IN = {"index.html": front_page.page, "manifest.webmanifest": front_page.manifest}
# Spelled out, since some systems' own tables call a script plain text, which a browser then refuses.
CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}


def client_build() -> str | None:
    """The name of the page's main script, which holds a hash of its content."""
    index = STATIC / "index.html"
    script = re.search(r'<script[^>]* src="[^"]*/([^"/]+)"', index.read_text("utf-8")) if index.exists() else None
    return script[1] if script else None


async def serve_file(request: web.Request) -> web.StreamResponse:
    name = ALIASES.get(request.match_info["name"], request.match_info["name"])
    path = STATIC / name
    if path.suffix not in CONTENT_TYPES or len(name) > 200 or not path.is_file():
        unbuilt = name in PAGES.values()
        raise Refusal("not_found", "the client is not built: run make install" if unbuilt else "there is no such file")
    caching = "public, max-age=31536000, immutable" if name.startswith("assets/") else "no-cache"
    headers = {"Content-Type": CONTENT_TYPES[path.suffix], "Cache-Control": caching}
    if fill_in := FILLED_IN.get(name):
        text = fill_in(await asyncio.to_thread(path.read_text, "utf-8"), request, request.app[SITE].services.settings)
        return web.Response(body=text.encode(), headers=headers)
    return web.FileResponse(path, headers=headers)


async def redirect_to_console(_: web.Request) -> web.StreamResponse:
    """The page finds its files beside it, so it cannot be served one level down. A relative link keeps a sub-path."""
    raise web.HTTPPermanentRedirect("../admin")


async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)


def add_pages(app: web.Application) -> None:
    app.router.add_get(r"/{name:(?:assets/)?(?:[A-Za-z0-9_-][A-Za-z0-9_.-]*)?}", serve_file)
    app.router.add_get("/admin/", redirect_to_console)
    app.on_response_prepare.append(add_headers)
