"""The server as a whole: its nodes, its load, announcements, and the log of admins' actions."""

from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from landlord.protocol.site import Admit
from landlord.records.build import timestamp
from landlord.server.parsing import PlainText, Strict
from landlord.server.rest import Call, PageQuery, route
from landlord.service.operations.monitor import NodeStatus, Sample
from landlord.store import admin, reports


class NewAnnouncement(Strict):
    text: Annotated[PlainText, Field(max_length=300, pattern=r"\S")]


class LogQuery(PageQuery):
    cursor: str = Field("", pattern=r"^[0-9]{0,18}$", description="The `next` of the page before.")


class Nodes(TypedDict):
    nodes: list[NodeStatus]
    cluster: bool


class DeskCounts(TypedDict):
    wait: int
    bid: int
    play: int


class Summary(TypedDict):
    connections: int
    desks: DeskCounts
    offline: int
    samples: list[Sample]


class LogEntry(TypedDict):
    at: str
    address: str
    action: admin.Kind
    target: str
    name: str | None
    detail: str
    moderator: str | None
    username: str | None


class Duties(TypedDict):
    moderator: str | None
    admit: Admit
    reports: int
    waiting: int


class LogPage(TypedDict):
    actions: list[LogEntry]
    next: str | None


@route("GET", "/api/v1/admin/me", "moderator")
async def duties(call: Call) -> Duties:
    """The caller's username if they are a moderator, and how many reports and accounts wait for them."""
    read, admit, operator = call.services.database.read, call.services.settings.admit, call.identity is None
    return {
        "moderator": None if operator else call.me.username,
        "admit": admit,
        "reports": await read(reports.count_open, operator),
        "waiting": await read(admin.count_waiting) if operator and admit == "approved" else 0,
    }


@route("GET", "/api/v1/admin/nodes", "admin")
async def list_nodes(call: Call) -> Nodes:
    """Every live node."""
    return {"nodes": await call.services.nodes.statuses(), "cluster": call.services.settings.nats is not None}


@route("POST", "/api/v1/admin/nodes/{id}/drain", "admin")
async def drain_node(call: Call, id: str) -> None:
    """Have a node of a cluster hand its desks and players to the others."""
    await call.services.admin.drain(call.actor, id)


@route("GET", "/api/v1/admin/load", "admin")
async def summarise_load(call: Call) -> Summary:
    """Counts over all nodes, and a sample for every 5 s of the last hour, oldest first."""
    phases, offline = await call.services.database.read(admin.census)
    return {
        "connections": sum(node["connections"] for node in await call.services.nodes.statuses()),
        "desks": {"wait": phases.get("wait", 0), "bid": phases.get("bid", 0), "play": phases.get("play", 0)},
        "offline": offline,
        "samples": list(call.services.monitor.history),
    }


@route("POST", "/api/v1/admin/announcements", "admin")
async def announce(call: Call, body: NewAnnouncement) -> None:
    """Show a line to everyone who is connected."""
    await call.services.admin.announce(call.actor, body.text.strip())


@route("GET", "/api/v1/admin/log", "admin")
async def list_actions(call: Call, query: LogQuery) -> LogPage:
    """What admins did, newest first. `name` is the target's, if that is a player; `username` is the moderator's."""
    found = await call.services.database.read(
        admin.actions, int(query.cursor) if query.cursor else None, query.limit + 1
    )
    rows, cursor = query.page(found, lambda row: str(row.number))
    return {"actions": [_entry(row) for row in rows], "next": cursor}


def _entry(row: admin.Logged) -> LogEntry:
    at, address, kind, target, detail, moderator = row.action
    return {
        "at": timestamp(at),
        "address": address,
        "action": kind,
        "target": target,
        "name": row.name,
        "detail": detail,
        "moderator": moderator,
        "username": row.username,
    }
