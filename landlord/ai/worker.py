"""The process that thinks for a server: a JSON line of jobs in, a JSON line of answers out, until its input ends."""

import gc
import os
import signal
import sys
import traceback
from collections.abc import Callable
from typing import Any

import orjson

from landlord.ai import choose, coach, hints
from landlord.ai.champion.network import load_all
from landlord.ai.champion.play import best_moves
from landlord.ai.levels import cards_in
from landlord.ai.position import position_in

Job = list[Any]  # the name of a task, then its arguments
CROWD = 4  # plays waiting at once, above which the champion does without its search so that none is late


def warm_up() -> bool:
    load_all()
    return True


TASKS: dict[str, Callable[..., object]] = {"move": choose, "hints": hints, "review": coach.review, "ping": warm_up}


def answer_all(jobs: list[Job]) -> list[object]:
    """An answer for each job, or None where it failed. The champion's plays go through the network together."""
    together = [index for index, job in enumerate(jobs) if _is_champion_play(job)]
    answers = dict(zip(together, _attempt(_play_all, [jobs[index][1] for index in together]) or (), strict=False))
    return [answers[index] if index in answers else _attempt(TASKS[job[0]], *job[1:]) for index, job in enumerate(jobs)]


def _is_champion_play(job: Job) -> bool:
    return job[0] == "move" and job[2] == "champion" and (job[1].get("turn") or {}).get("kind") == "play"


def _play_all(views: list[Any]) -> list[list[str]]:
    moves = best_moves([position_in(view) for view in views], search=len(views) <= CROWD)
    return [cards_in(view, move) for view, move in zip(views, moves, strict=True)]


def _attempt(task: Callable[..., Any], *arguments: object) -> Any:
    try:
        return task(*arguments)
    except Exception:
        traceback.print_exc()
        return None


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then closes our input
    if "--background" in sys.argv and sys.platform != "win32":
        os.nice(19)
    gc.freeze()  # or a sweep over everything imported would now and then hold up a move
    try:
        for line in sys.stdin.buffer:
            sys.stdout.buffer.write(orjson.dumps(answer_all(orjson.loads(line))) + b"\n")
            sys.stdout.buffer.flush()
    except (BrokenPipeError, orjson.JSONDecodeError):  # the server died in mid-exchange
        os._exit(0)


if __name__ == "__main__":
    main()
