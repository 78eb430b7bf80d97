"""What Prometheus scrapes."""

from collections import Counter
from typing import get_args

from aiohttp import web
from prometheus_client import generate_latest

from landlord.desk.absence import STAND_IN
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
    desks = [runner.desk for runner in call.services.own_desks.runners.values()]
    phases = Counter(desk.phase for desk in desks)
    for phase in get_args(wire.Phase):
        metrics.DESKS.labels(phase).set(phases[phase])
    seats = (seat for desk in desks if desk.hand for seat in desk.seats if seat)
    metrics.STAND_INS.set(sum(seat.absence in STAND_IN for seat in seats))
    headers = {"Content-Type": TEXT_FORMAT, "Cache-Control": "no-store"}
    return web.Response(body=generate_latest(metrics.REGISTRY), headers=headers)
