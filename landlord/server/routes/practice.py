"""Play from here: any point of a finished hand, played on against bots."""

from typing import Literal, Self, cast

from pydantic import Field, model_validator

from landlord.protocol.practice import PracticeAnswer, PracticeHints, PracticeRound
from landlord.protocol.refusal import Refusal
from landlord.server.parsing import Strict
from landlord.server.payloads import Cards, Reading
from landlord.server.rest import Call, route
from landlord.server.routes.hands import hand_record
from landlord.service.bots.practice import Practice

LONGEST_LINE = 200  # No hand has more answers.


class GivenAnswer(Strict):
    value: int | None = Field(None, ge=0, le=3)
    factor: int | None = Field(None, ge=1, le=4)
    show: Literal[True] | None = None
    cards: Cards | None = None
    combo: Reading | None = None

    @model_validator(mode="after")
    def _one_answer(self) -> Self:
        if [self.value, self.factor, self.show, self.cards].count(None) != 3:
            raise ValueError("give one of value, factor, show and cards")
        return self

    def plain(self) -> PracticeAnswer:
        return cast(PracticeAnswer, self.model_dump(exclude_none=True))


class PracticePoint(Strict):
    seat: int = Field(ge=0, le=2)
    step: int = Field(0, ge=0, le=LONGEST_LINE, description="How many of the record's bids, doubles and moves stand.")
    line: list[GivenAnswer] = Field([], max_length=LONGEST_LINE, description="Every seat's answers since then.")


class PracticeMove(PracticePoint):
    answer: GivenAnswer | None = Field(None, description="The seat's own next answer.")


@route("POST", "/api/v1/hands/{id}/practice", "player")
async def practise(call: Call, id: str, body: PracticeMove) -> PracticeRound:
    """Play on from a point of a finished hand, against bots who see only their own cards. Nothing is stored."""
    practice = await _practice(call, id, body)
    pause_ms = round(call.services.settings.bot_delay_seconds * 1000)
    return await practice.play_on(body.answer.plain() if body.answer else None, call.services.bots, pause_ms)


@route("POST", "/api/v1/hands/{id}/practice/hints", "player")
async def practice_hints(call: Call, id: str, body: PracticePoint) -> PracticeHints:
    """The champion's hints for the seat's turn to play, best first."""
    return await (await _practice(call, id, body)).hints(call.services.bots)


async def _practice(call: Call, id: str, point: PracticePoint) -> Practice:
    call.site.limits.practice.take(call.address)
    record = await hand_record(call, id)  # So practice shows no hand that this player could not read.
    if call.services.bots.overloaded:  # Live desks come first.
        raise Refusal("unavailable", "the bots are all busy; try again in a moment")
    return Practice(record, call.me.player, point.seat, point.step, [answer.plain() for answer in point.line])
