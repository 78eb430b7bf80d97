"""`landlord solve`: who wins an open position, and by which moves."""

import json
from typing import Annotated

import typer

from landlord.cli.errors import Failure
from landlord.solver import DEFAULT_LIMIT, Position, Solver, TooHard
from landlord.solver.lines import Lines
from landlord.solver.position import BadPosition
from landlord.solver.typed import read_cards

app = typer.Typer(add_completion=False)


@app.command()
def solve(
    hands: Annotated[list[str], typer.Argument(metavar="HAND HAND [HAND]", help="The landlord's first.")],
    turn: Annotated[int, typer.Option(metavar="SEAT", help="The seat on turn; the landlord's is 0.")] = 0,
    beat: Annotated[str | None, typer.Option(metavar="CARDS", help="The play to beat; else a lead.")] = None,
    by: Annotated[int | None, typer.Option(metavar="SEAT", help="Who made it; else the seat before.")] = None,
    line: Annotated[bool, typer.Option("--line", help="Also give best play to the end.")] = False,
    limit: Annotated[int, typer.Option(min=1, help="The most positions to visit.")] = DEFAULT_LIMIT,
    as_json: Annotated[bool, typer.Option("--json", help="Print {wins, moves} as JSON.")] = False,
) -> None:
    """Say whether the side on turn wins with all cards open, and list every move that wins."""
    position, solver = _read_position(hands, turn, beat, by), Solver(limit)
    try:
        moves = solver.winning_moves(position)
        played = list(Lines(solver, turn).best_line(position)) if line else []
    except TooHard as error:
        raise Failure(f"too hard: {error}; --limit allows more") from None
    if as_json:
        print(json.dumps({"wins": bool(moves), "moves": moves} | ({"line": played} if line else {})))
        return
    names = ["landlord", "peasant"] if len(hands) == 2 else ["landlord", "peasant 1", "peasant 2"]
    for name, hand in zip(names, position.hands, strict=True):
        print(f"{name:<11}{hand}")
    task = f"to answer {position.beat[1]} from {names[position.beat[0]]}" if position.beat else "to lead"
    verdict = f"wins with: {', '.join(move or 'pass' for move in moves)}" if moves else "loses against best play."
    print(f"{names[turn].capitalize()}, {task}, {verdict}")
    for start in range(0, len(played), len(hands)):
        turns = enumerate(played[start : start + len(hands)], turn)
        print("  " + "  ".join(f"{names[seat % len(hands)]} {move or 'pass':<8}" for seat, move in turns).rstrip())


def _read_position(hands: list[str], turn: int, beat: str | None, by: int | None) -> Position:
    if len(hands) not in (2, 3):
        raise Failure(f"give two or three hands, not {len(hands)}; put quotes around a hand that has spaces", status=2)
    if beat is None and by is not None:
        raise Failure("--by needs --beat", status=2)
    held = [_read(f"seat {seat}", text) for seat, text in enumerate(hands)]
    seat = (turn - 1) % len(hands) if by is None else by
    try:
        return Position.of(held, turn, None if beat is None else (seat, _read("--beat", beat)))
    except BadPosition as error:
        raise Failure(str(error), status=2) from None


def _read(where: str, text: str) -> str:
    try:
        return read_cards(text)
    except BadPosition as error:
        raise Failure(f"{where}: {error}", status=2) from None
