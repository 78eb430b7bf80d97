"""The server from start to end."""

import errno
import os
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from aiohttp import web

import landlord.server.routes  # noqa: F401 (registers them)
from landlord.app import Services, build
from landlord.server.addresses import shared_url, url_of
from landlord.server.gateway import Gateway
from landlord.server.limits import Limits
from landlord.server.pacing import paced
from landlord.server.pages import add_pages, client_build
from landlord.server.rest import ADMIN_TOKEN_GIVEN_KEY, ADMIN_TOKEN_KEY, ROUTES, SITE, Site, errors_as_json
from landlord.server.transport import Transport
from landlord.settings import Settings, SettingsError
from landlord.store import meta
from landlord.store.opening import locate, open_database
from landlord.store.players import hash_token, new_token

IDLE_SECONDS = 75  # for an HTTP connection that sends nothing
BACKLOG = 4096  # After a restart, all players connect at once.
# Clients send little. Small buffers keep hundreds of uploads that wait for their turn from being read all at once.
RECEIVE_BYTES = 2**13


class Running(NamedTuple):
    services: Services
    url: str
    shared_url: str | None
    new_admin_token: str | None  # if one was made at this start


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[Running]:
    """Raises SettingsError, CannotOpen or StorageError, each with one line for the operator."""
    if settings.nats and isinstance(locate(settings.db), Path):
        raise SettingsError("nats needs db to be a postgresql:// URL: a cluster cannot share a SQLite file")
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(_bind(settings.host, settings.port))
        port = listener.getsockname()[1]
        database = await open_database(settings.db, exclusive=True)
        stack.push_async_callback(database.close)

        # The sockets close after the desks have stopped, so that closing them does not count as players dropping.
        sockets = await stack.enter_async_context(AsyncExitStack())
        services = await stack.enter_async_context(build(settings, database, port))
        site = Site(services, Limits(settings), shared_url(settings, port))
        transport = Transport(settings, Gateway(services, site.limits, client_build()))
        transport.start()
        application = _application(site, transport)
        runner = web.AppRunner(
            application,
            access_log=None,
            shutdown_timeout=0.5,
            keepalive_timeout=IDLE_SECONDS,
            read_bufsize=RECEIVE_BYTES,
        )
        await runner.setup()
        sockets.push_async_callback(runner.cleanup)
        sockets.push_async_callback(transport.close)
        await web.SockSite(runner, listener, backlog=BACKLOG).start()

        await database.write(meta.put, ADMIN_TOKEN_GIVEN_KEY, "yes" if settings.admin_token else "no")
        token = new_token()
        made = not settings.admin_token and await database.write(meta.put_first, ADMIN_TOKEN_KEY, hash_token(token))
        yield Running(services, url_of(settings.host, port), site.url, token if made else None)


def _application(site: Site, transport: Transport) -> web.Application:
    app = web.Application(middlewares=[errors_as_json])
    if site.limits.enabled:
        app.middlewares.append(paced(site.limits.requests, transport.pacer, transport.settings))
    app[SITE] = site
    for method in ("GET", "POST"):
        app.router.add_route(method, "/socket.io/", transport.serve)
    for route in ROUTES:
        app.router.add_route(route.method, route.path, route.serve)
    add_pages(app)
    return app


def _bind(host: str, port: int) -> socket.socket:
    """Called before the database is opened, so that a port in use changes nothing."""
    try:
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))  # IPv4 first
        listener = socket.create_server(address, family=family, backlog=BACKLOG, dualstack_ipv6=host == "::")
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2 * RECEIVE_BYTES)
        return listener
    except (socket.gaierror, ValueError):
        raise SettingsError(f"bad host: {host} is not an address of this machine") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SettingsError(f"port {port} is taken; choose another with --port") from None
        raise SettingsError(f"cannot listen on host {host}, port {port}: {os.strerror(error.errno or 0)}") from None
