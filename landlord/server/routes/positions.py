"""The solver of open positions, and the reader of typed cards."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, cast

from pydantic import Field

from landlord.protocol.puzzles import Continuation, TypedCards, Verdict
from landlord.protocol.refusal import Refusal
from landlord.server.parsing import Strict
from landlord.server.rest import Call, route
from landlord.solver.jobs import Question
from landlord.solver.position import BadPosition, Position
from landlord.solver.typed import read_cards
from landlord.store import directory

Ranks = Annotated[str, Field(max_length=20)]
Seat = Annotated[int, Field(ge=0, le=2)]
Moves = Annotated[list[Ranks], Field(max_length=162, description='Those made since the position; "" is the pass.')]


class Text(Strict):
    text: str


class GivenBeat(Strict):
    seat: Seat
    ranks: Ranks


class GivenPosition(Strict):
    hands: list[Ranks] = Field(min_length=2, max_length=3, description="Rank strings, the landlord's first.")
    turn: Seat = 0
    beat: GivenBeat | None = None


class Point(Strict):
    position: GivenPosition
    moves: Moves = Field([])


class PlayersPoint(Point):
    seat: Seat | None = Field(None, description="The player's; by default the one that the position has on turn.")


@route("POST", "/api/v1/cards")
async def typed_cards(call: Call, body: Text) -> TypedCards:
    """The ranks of cards as people type them. A refusal has a `reason`, and the `text` at fault."""
    with as_refusal():
        return {"ranks": read_cards(body.text)}


@route("POST", "/api/v1/positions/solve", "player")
async def solve_position(call: Call, body: Point) -> Verdict:
    """Whether the side on turn after the moves wins, and every move that does."""
    return cast(Verdict, await _ask(call, "solve", body, None))


@route("POST", "/api/v1/positions/reply", "player")
async def position_reply(call: Call, body: PlayersPoint) -> Continuation:
    """The best moves of the other seats, until the player is on turn or somebody is out."""
    return cast(Continuation, await _ask(call, "reply", body, body.seat))


@route("POST", "/api/v1/positions/line", "player")
async def position_line(call: Call, body: PlayersPoint) -> Continuation:
    """The best moves of every seat, to the end: a solution, or the refutation of a move that loses."""
    return cast(Continuation, await _ask(call, "line", body, body.seat))


@contextmanager
def as_refusal() -> Iterator[None]:
    try:
        yield
    except BadPosition as error:
        raise Refusal("bad_request", str(error), reason=error.reason, text=error.text) from None


async def _ask(call: Call, question: Question, point: Point, seat: int | None) -> Any:
    limits, given = call.site.limits, point.position
    limits.positions.take(call.address)
    if await call.services.database.read(directory.is_playing, call.me.player.id):
        raise Refusal("forbidden", "the solver does not answer a player who is in a running hand", reason="seated")
    with as_refusal():
        beat = (given.beat.seat, given.beat.ranks) if given.beat else None
        position = Position.of(given.hands, given.turn, beat).after_all(point.moves)
    seat = given.turn if seat is None else seat
    if seat >= len(given.hands):
        raise Refusal("bad_request", "seat: the position has only two hands", reason="seats")
    return await call.services.bots.solver.ask(question, position, seat, lambda: limits.searches.take(call.address))
