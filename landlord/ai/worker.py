"""The process that thinks for a server. It reads a JSON line of jobs, and writes a line of answers and its CPU time."""

import gc
import os
import signal
import sys
import time
import traceback
from collections.abc import Callable
from typing import Any

import orjson

from landlord.ai import choose, coach, hints
from landlord.ai.champion.network import load_all
from landlord.ai.champion.play import best_moves
from landlord.ai.levels import cards_in, has_wild_cards, hints_from
from landlord.ai.position import position_in
from landlord.solver.jobs import answer

Job = list[Any]  # the name of a task, then its arguments
TASKS: dict[str, Callable[..., object]] = {"move": choose, "hints": hints, "review": coach.review, "solver": answer}


def answer_all(jobs: list[Job]) -> list[object]:
    """An answer for each job, or None where it failed. The champion's plays share each pass through the networks."""
    together = [index for index, job in enumerate(jobs) if _is_champion_play(job)]
    answers = dict(zip(together, _attempt(_play_all, [jobs[index] for index in together]) or (), strict=False))
    return [answers[index] if index in answers else _attempt(TASKS[job[0]], *job[1:]) for index, job in enumerate(jobs)]


def _is_champion_play(job: Job) -> bool:
    plays = job[0] in ("move", "hints") and job[2] == "champion" and (job[1].get("turn") or {}).get("kind") == "play"
    # A batch's size can change the last digits of the networks' sums, and a board's moves must repeat exactly.
    return plays and not has_wild_cards(job[1]) and not job[1].get("board")


def _play_all(jobs: list[Job]) -> list[object]:
    positions = [position_in(view) for _, view, _ in jobs]
    return [
        cards_in(view, move) if task == "move" else hints_from(view, position, move)
        for (task, view, _), position, move in zip(jobs, positions, best_moves(positions), strict=True)
    ]


def _attempt(task: Callable[..., Any], *arguments: object) -> Any:
    try:
        return task(*arguments)
    except Exception:
        traceback.print_exc()
        return None


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then closes our input.
    if "--background" in sys.argv and sys.platform != "win32":
        os.nice(19)
    if "--background" not in sys.argv:
        load_all()
    gc.freeze()  # Otherwise a full garbage collection would now and then hold up a move.
    try:
        for line in sys.stdin.buffer:
            sys.stdout.buffer.write(orjson.dumps([answer_all(orjson.loads(line)), time.process_time()]) + b"\n")
            sys.stdout.buffer.flush()
    except (BrokenPipeError, orjson.JSONDecodeError):  # The server died in mid-exchange.
        os._exit(0)


if __name__ == "__main__":
    main()
