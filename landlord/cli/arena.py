"""`landlord arena A B`."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from landlord.arena import round_robin
from landlord.arena.contest import Batch, Contest, check_players, run
from landlord.arena.contestant import BadPlayer, Forfeiting
from landlord.arena.game import ArenaRules
from landlord.arena.players import NAMES
from landlord.arena.report import Report, SeatsReport, report, seats_report
from landlord.arena.round_robin import Standings
from landlord.cli.arena_output import show_contest, show_seats, show_standings
from landlord.cli.errors import Failure
from landlord.cli.modes import Cap, NoShuffle, OpenHands, SuperDouble, Wild, modes_on
from landlord.rules.bidding import Bidding

app = typer.Typer(add_completion=False)


@app.command()
def arena(
    players: Annotated[list[str], typer.Argument(metavar="A B [C...]", help=f"Each is one of {NAMES}.")],
    seats: Annotated[
        bool, typer.Option("--seats", help="A, B and C keep a seat each. In card play alone, A is the landlord.")
    ] = False,
    decks: Annotated[int, typer.Option(min=1, max=10**7, help="Each is played in every seating.")] = 1000,
    seed: Annotated[int, typer.Option(help="The same seed gives the same decks.")] = 0,
    bidding: Annotated[Bidding | None, typer.Option(help="Play whole hands, with this auction.")] = None,
    doubling: Annotated[bool, typer.Option("--doubling", help="With --bidding: doubling too.")] = False,
    wild: Wild = False,
    no_shuffle: NoShuffle = False,
    open_hands: OpenHands = False,
    super_double: SuperDouble = False,
    cap: Cap = None,
    cards: Annotated[
        str | None, typer.Option(metavar="PLAYER", help="With --bidding: plays all cards, so A and B only bid.")
    ] = None,
    workers: Annotated[int | None, typer.Option(min=1, max=1024, help="Processes.", show_default="all cores")] = None,
    move_seconds: Annotated[float, typer.Option(help="How long a program may take for a move.")] = 5.0,
    records: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A new file for every game's record, one on each line.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Play A against B on the same decks both ways, and print A's share of wins (WP) and mean points (ADP).

    Three or more players play a round robin, and are given ratings.
    """
    _check_count(players, seats)
    for flag, given in {"--doubling": doubling, "--super-double": super_double, "--cards": cards is not None}.items():
        if given and bidding is None:
            raise Failure(f"{flag} needs --bidding points or --bidding rob", status=2)
    if not 0 < move_seconds <= 3600:
        raise Failure("--move-seconds must be above 0 and at most 3600", status=2)
    for library in ("OPENBLAS", "OMP", "MKL"):  # the cores go to the workers
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    modes = modes_on(wild=wild, no_shuffle=no_shuffle, open_hands=open_hands, super_double=super_double)
    rules = ArenaRules(bidding, doubling or super_double, modes, cap)
    contest = Contest(players[0], players[1], decks, seed, rules, cards, move_seconds, records=records is not None)
    contests = [contest._replace(third=players[2])] if seats else round_robin.contests(contest, players)
    result: Report | SeatsReport | Standings
    try:
        for each in contests[: len(players) - 1]:  # These hold every player.
            check_players(each)
        with _keeper(records) as keep, _progress(decks * len(contests)) as advance:

            def play(contest: Contest) -> Iterator[Batch]:
                with closing(run(contest, workers or _cores())) as batches:
                    for batch in batches:
                        keep(batch.records)
                        advance(len(batch.decks))
                        yield batch

            if seats:
                result = seats_report(contests[0], play(contests[0]))
                show = partial(show_seats, result)
            elif len(players) == 2:
                result = report(contest, play(contest))
                show = partial(show_contest, result)
            else:
                result = round_robin.standings(players, [(each, play(each)) for each in contests])
                show = partial(show_standings, result)
    except BadPlayer as error:
        raise Failure(str(error), status=2) from None
    except Forfeiting as error:
        raise Failure(f"there is no result, since {error}") from None
    except BrokenProcessPool:
        raise Failure("a worker process died, so there is no result; --workers 1 may show why") from None
    if as_json:
        print(json.dumps(result, indent=2))
    else:
        show()


def _check_count(players: list[str], seats: bool) -> None:
    if seats and len(players) != 3:
        raise Failure(f"--seats needs three players, not {len(players)}", status=2)
    if not 2 <= len(players) <= round_robin.MAX_PLAYERS:
        raise Failure(f"give from 2 to {round_robin.MAX_PLAYERS} players, not {len(players)}", status=2)
    if not seats and len(players) > max(2, len(set(players))):
        raise Failure("a round robin takes each player once; --seats gives each seat a player", status=2)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _keeper(path: Path | None) -> Iterator[Callable[[Iterable[bytes]], None]]:
    """Never overwrites a file. An interrupted run keeps its games, but one that was mostly forfeits does not."""
    if path is None:
        yield lambda lines: None
        return

    def write(lines: Iterable[bytes], mode: str = "ab") -> None:
        try:
            with path.open(mode) as file:
                file.writelines(lines)
        except OSError as error:
            raise Failure(f"cannot write {path}: {error.strerror}") from None

    write([], "xb")
    try:
        yield write
    except Forfeiting:
        path.unlink(missing_ok=True)
        raise


@contextmanager
def _progress(decks: int) -> Iterator[Callable[[int], None]]:
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("decks", total=decks)
        yield lambda count: progress.advance(task, count)
