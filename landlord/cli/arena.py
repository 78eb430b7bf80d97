"""`landlord arena A B`."""

import json
import os
from collections.abc import Iterator
from concurrent.futures.process import BrokenProcessPool
from typing import Annotated

import typer
from rich import box
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table

from landlord.arena.contest import Batch, Contest, run
from landlord.arena.game import ArenaRules
from landlord.arena.players import NAMES, BadPlayer
from landlord.arena.report import Estimate, Report, report
from landlord.cli.errors import Failure, printable
from landlord.cli.modes import Cap, NoShuffle, OpenHands, SuperDouble, Wild, modes_on
from landlord.rules.bidding import Bidding

app = typer.Typer(add_completion=False)


@app.command()
def arena(
    first: Annotated[str, typer.Argument(metavar="A", help=f"{NAMES}.")],
    second: Annotated[str, typer.Argument(metavar="B", help="The same choice.")],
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
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Play A against B on the same decks both ways, and print A's share of wins (WP) and mean points (ADP)."""
    for flag, given in {"--doubling": doubling, "--super-double": super_double, "--cards": cards is not None}.items():
        if given and bidding is None:
            raise Failure(f"{flag} needs --bidding points or --bidding rob", status=2)
    if not 0 < move_seconds <= 3600:
        raise Failure("--move-seconds must be above 0 and at most 3600", status=2)
    for library in ("OPENBLAS", "OMP", "MKL"):  # the cores go to the workers
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    modes = modes_on(wild=wild, no_shuffle=no_shuffle, open_hands=open_hands, super_double=super_double)
    rules = ArenaRules(bidding, doubling or super_double, modes, cap)
    contest = Contest(first, second, decks, seed, rules, cards, move_seconds)
    try:
        result = report(contest, _with_progress(run(contest, workers or _cores()), decks))
    except BadPlayer as error:
        raise Failure(str(error), status=2) from None
    except BrokenProcessPool:
        raise Failure("a worker process died, so there is no result; --workers 1 may show why") from None
    if as_json:
        print(json.dumps(result, indent=2))
    else:
        _show(result)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _with_progress(batches: Iterator[Batch], decks: int) -> Iterator[Batch]:
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("decks", total=decks)
        for batch in batches:
            progress.advance(task, len(batch.decks))
            yield batch


def _show(result: Report) -> None:
    first, second = (printable(player["name"]) for player in result["players"][:2])
    rules = [f"{result['bidding']} bidding" if result["bidding"] else "card play alone"]
    rules += ["doubling"] * result["doubling"] + [mode.replace("_", " ") for mode in result["modes"]]
    rules += [f"cap {result['cap']:,}"] if result["cap"] else []
    decks = "1 deck" if result["decks"] == 1 else f"{result['decks']:,} decks"
    print(f"{first} against {second}: {decks}, {', '.join(rules)}")
    table = Table("", box=box.SIMPLE, caption="± is a 95% confidence interval")
    for heading in ("games", "WP", "ADP"):
        table.add_column(heading, justify="right")
    rows = {"overall": result["overall"], "as landlord": result["landlord"], "as peasants": result["peasants"]}
    for role, figures in rows.items():
        table.add_row(role, f"{figures['games']:,}", _cell(figures["wp"], ".4f"), _cell(figures["adp"], "+.3f"))
    Console().print(table)
    for player in result["players"]:
        print(
            f"{printable(player['name'])}: {player['moves']:,} moves, {player['mean_ms']:.2f} ms on average, "
            f"{player['worst_ms']:.1f} ms at worst, {player['forfeits']:,} forfeited"
        )
        if player["first_forfeit"]:
            print(f"  first forfeit: {printable(player['first_forfeit'])}")


def _cell(estimate: Estimate, style: str) -> str:
    mean, margin = estimate["mean"], estimate["margin"]
    if mean is None:
        return "-"
    return format(mean, style) + ("" if margin is None else f" ± {margin:{style.lstrip('+')}}")
