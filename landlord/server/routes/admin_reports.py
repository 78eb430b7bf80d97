"""The queue of reports."""

from pydantic import Field
from typing_extensions import TypedDict

from landlord.protocol.moderation import Report
from landlord.server.rest import Call, PageQuery, route
from landlord.store import reports

LONGEST_PAGE = 25  # Each report may quote hundreds of lines.


class ReportQuery(PageQuery):
    limit: int = Field(LONGEST_PAGE, ge=1, description=f"More than {LONGEST_PAGE} counts as {LONGEST_PAGE}.")
    cursor: str = Field("", pattern=r"^([0-9]{1,18}\.[0-9a-z]+)?$", description="The `next` of the page before.")
    closed: bool = Field(False, description="List the closed ones, newest first.")


class ReportPage(TypedDict):
    reports: list[Report]
    next: str | None


@route("GET", "/api/v1/admin/reports", "moderator")
async def list_reports(call: Call, query: ReportQuery) -> ReportPage:
    """Open reports, oldest first. Only the operator sees those about moderators."""
    query = query.model_copy(update={"limit": min(query.limit, LONGEST_PAGE)})
    at, _, report_id = query.cursor.partition(".")
    after = (int(at), report_id) if query.cursor else None
    operator = call.actor.moderator is None
    found = await call.services.database.read(reports.page, query.closed, operator, after, query.limit + 1)
    rows, cursor = query.page(found, lambda row: f"{row[0]}.{row[1]['id']}")
    return {"reports": [report for _, report in rows], "next": cursor}


@route("POST", "/api/v1/admin/reports/{id}/close", "moderator")
async def close_report(call: Call, id: str) -> None:
    """Take a report off the queue. A mute or a ban closes a player's reports by itself."""
    await call.services.admin.close_report(call.actor, id)
