"""Puzzles, and a player's progress through them. They are played through the routes of positions."""

from pydantic import Field

from landlord.protocol.puzzles import DailyPuzzle, Ladder, Progress, Puzzle
from landlord.protocol.refusal import Refusal
from landlord.server.parsing import Strict
from landlord.server.rest import Call, route
from landlord.server.routes.positions import Moves, as_refusal
from landlord.service.days import day_at
from landlord.solver import puzzles
from landlord.solver.position import same_side
from landlord.store import solved_puzzles


class Solution(Strict):
    moves: Moves
    helped: bool = Field(False, description="Whether the player saw a hint or the solution.")


@route("GET", "/api/v1/puzzles")
async def puzzle_ladder(call: Call) -> Ladder:
    """The ids of each level's puzzles, and today's puzzle."""
    levels: dict[int, list[str]] = {}
    for id, puzzle in puzzles.ladder().items():
        levels.setdefault(puzzle.level, []).append(id)
    return {"levels": list(levels.values()), "daily": _daily(call)}


@route("GET", "/api/v1/puzzles/{id}")
async def one_puzzle(call: Call, id: str) -> Puzzle:
    """One puzzle. The id `daily` gives today's."""
    id = _daily(call)["id"] if id == "daily" else id
    level, _, (hands, turn, beat) = _find(id)
    ids = [*puzzles.ladder(), None]
    return {
        "id": id,
        "level": level,
        "position": {"hands": list(hands), "turn": turn, "beat": {"seat": beat[0], "ranks": beat[1]} if beat else None},
        "next": ids[ids.index(id) + 1],
    }


@route("GET", "/api/v1/me/puzzles", "player")
async def my_puzzles(call: Call) -> Progress:
    """The puzzles that the player has solved."""
    rows = await call.services.database.read(solved_puzzles.of_player, call.me.player.id)
    return {"solved": [{"id": row.id, "helped": row.helped} for row in rows if row.id in puzzles.ladder()]}


@route("POST", "/api/v1/puzzles/{id}/solutions", "player")
async def add_solution(call: Call, id: str, body: Solution) -> Progress:
    """Count a puzzle as solved, given every seat's moves up to the win. Solving it alone replaces `helped`."""
    call.site.limits.positions.take(call.address)
    position = _find(id).position
    with as_refusal():
        winner = position.after_all(body.moves).winner
    if winner is None or not same_side(winner, position.turn):
        raise Refusal("bad_request", "these moves do not end in a win", reason="not_won")
    await call.services.database.write(
        solved_puzzles.add, call.me.player.id, id, body.helped, call.services.clock.now()
    )
    return await my_puzzles(call)


def _find(id: str) -> puzzles.Puzzle:
    if id not in puzzles.ladder():
        raise Refusal("not_found", "there is no such puzzle")
    return puzzles.ladder()[id]


def _daily(call: Call) -> DailyPuzzle:
    day = day_at(call.services.clock.now(), call.services.settings.time_zone)
    return {"id": puzzles.puzzle_of(day), "day": day.isoformat()}
