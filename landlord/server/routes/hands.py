"""Finished hands: one record, a player's history, and the check and review of a record."""

from typing import Any

import orjson
from pydantic import Field, RootModel
from typing_extensions import TypedDict

from landlord.protocol import wire
from landlord.protocol.accounts import HandSummary
from landlord.protocol.refusal import Refusal
from landlord.protocol.reviews import Review
from landlord.records.verify import BadRecord, read_record
from landlord.server.parsing import Strict
from landlord.server.rest import Call, PageQuery, route
from landlord.service.bots import reviews
from landlord.store import directory, hands


class HistoryQuery(PageQuery):
    cursor: str = Field("", pattern=r"^[0-9]{0,18}$", description="The `next` of the page before.")


class History(TypedDict):
    hands: list[HandSummary]
    next: str | None


class Upload(RootModel[Any]):
    """A hand record."""


class ReviewRequest(Strict):
    record: Upload
    seat: int = Field(ge=0, le=2)


@route("GET", "/api/v1/hands/{id}")
async def hand_record(call: Call, id: str) -> wire.Record:
    """The record of a finished hand. Until a board closes, its records are for those who have finished it."""
    viewer = await call.viewer()
    record = await call.services.database.read(hands.record, id, viewer and viewer.player.id)
    if record is None:
        raise Refusal("not_found", "there is no such finished hand")
    return record


@route("GET", "/api/v1/me/hands", "newcomer")
async def my_hands(call: Call, query: HistoryQuery) -> History:
    """The player's finished hands, newest first."""
    before = int(query.cursor or hands.NEWEST)
    rows = await call.services.database.read(hands.history, call.me.player.id, before, query.limit + 1)
    page, cursor = query.page(rows, lambda row: str(row[0]))
    return {"hands": [hand for _, hand in page], "next": cursor}


@route("POST", "/api/v1/verify", takes_record=True)
async def verify_record(call: Call, body: Upload) -> wire.Record:
    """Replay a record as `landlord verify` does, and give it back if it holds. Nothing is stored."""
    return _verified(body)


@route("POST", "/api/v1/reviews", "player", takes_record=True)
async def review_seat(call: Call, body: ReviewRequest) -> Review:
    """The coach's review of one seat of a record, judged on what that seat could see, and then in hindsight."""
    record, limit = _verified(body.record, needs_seed=False), call.site.limits.reviews
    if not record["moves"]:
        raise Refusal("bad_request", "all three passed, so there is no play to review", rule="passed_out")
    # Without its seed a record may be made up, around the cards of a hand that is being played.
    if record["result"]["fairness"]["seed"] is None and await call.services.database.read(
        directory.is_playing, call.me.player.id
    ):
        raise Refusal("forbidden", "a board that is still open is not reviewed during a running hand", reason="seated")
    return await reviews.review(call.services.bots, record, body.seat, lambda: limit.take(call.address))


def _verified(upload: Upload, *, needs_seed: bool = True) -> wire.Record:
    try:
        return read_record(orjson.dumps(upload.root), needs_seed=needs_seed)
    except BadRecord as error:
        raise Refusal("bad_request", str(error), rule=error.part) from None
