"""What Prometheus scrapes."""

from typing import get_args

from aiohttp import web
from prometheus_client import generate_latest

from landlord.protocol import wire
from landlord.server.rest import Call, route
from landlord.service.operations import metrics

TEXT_FORMAT = "text/plain; version=0.0.4; charset=utf-8"


@route("GET", "/metrics", "admin")
async def scrape(call: Call) -> web.Response:
    """This node's metrics, as Prometheus text."""
    status = call.services.monitor.status(call.services.nodes.own_id)
    metrics.CONNECTIONS.set(status["connections"])
    metrics.PLAYERS.set(status["players"])
    census = call.services.own_desks.census
    for phase in get_args(wire.Phase):
        metrics.DESKS.labels(phase).set(census.phases[phase])
    metrics.STAND_INS.set(census.stand_ins)
    headers = {"Content-Type": TEXT_FORMAT, "Cache-Control": "no-store"}
    return web.Response(body=generate_latest(metrics.REGISTRY), headers=headers)
