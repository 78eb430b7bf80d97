"""The champion's card play: a certain way out if there is one, or else the policy's move, checked by search and,
late in a hand, by solving the endgame."""

from collections.abc import Sequence
from pathlib import Path

from landlord.ai import endgame
from landlord.ai.actions import PASS
from landlord.ai.champion.network import POLICY, finish_moves
from landlord.ai.champion.open_hands import open_action
from landlord.ai.champion.search import search_actions
from landlord.ai.packed import unpack
from landlord.ai.position import Position, read_position


def best_moves(positions: Sequence[Position]) -> list[str]:
    """A move for each position. They share each pass through the networks."""
    known = [_only_move(position) for position in positions]
    chosen = iter(_by_network([at for at, move in zip(positions, known, strict=True) if move is None]))
    return [
        endgame.checked(at, next(chosen), quick=True) if move is None else move
        for at, move in zip(positions, known, strict=True)
    ]


def _only_move(position: Position) -> str | None:
    """The move, if it needs no network: a forced pass, or the only start of a certain way out."""
    if position.table.legal(position.dealt) == (PASS,):
        return ""
    return position.sure_moves[0] if len(position.sure_moves) == 1 else None


def _by_network(positions: list[Position]) -> list[str]:
    """Search picks the body, unless a way out is certain. The policy picks whatever is left, such as the kickers."""
    sure = [position.sure_moves for position in positions]
    seats = [(position.table, position.dealt) for position in positions]
    to_search = [row for row, (table, dealt) in enumerate(seats) if not sure[row] and table.legal(dealt)[1:]]
    begun = {row: open_action(positions[row], hands) for row in to_search if (hands := positions[row].open_hands)}
    closed = [row for row in to_search if row not in begun]
    begun.update(zip(closed, search_actions([positions[row] for row in closed]), strict=True))
    tables = {row: seats[row][0].after(action) for row, action in begun.items()}
    unfinished = [row for row in range(len(seats)) if row not in tables or tables[row].left]
    finished = finish_moves([(tables.get(row, seats[row][0]), seats[row][1]) for row in unfinished])
    tables.update(zip(unfinished, finished, strict=True))
    chosen = [unpack(tables[row].recent[0]) for row in range(len(seats))]
    return [ways[0] if ways and move not in ways else move for ways, move in zip(sure, chosen, strict=True)]


def bare_network(hand: str, role: int, kitty: str, history: Sequence[str], weights: Path = POLICY) -> str:
    """The policy's move with nothing added: the player that the champion is measured against."""
    position = read_position(hand, role, kitty, history)
    return unpack(finish_moves([(position.table, position.dealt)], weights)[0].recent[0])
