"""`landlord export`: every stored hand as JSON Lines."""

import asyncio
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Annotated, BinaryIO

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from landlord.cli.database import Config, Db, opened
from landlord.cli.errors import Failure
from landlord.records.selection import Mode, Players, Selection
from landlord.store import hands

AT_ONCE = 200  # hands in memory, and in one read, so that no transaction outlasts a slow reader

app = typer.Typer(add_completion=False)

Output = Annotated[Path | None, typer.Option("--output", "-o", help="A new file, in place of standard output.")]
Full = Annotated[
    bool, typer.Option("--full", help="Whole records, with names and the ids that open replays. Keep them private.")
]
Since = Annotated[
    datetime | None, typer.Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="The first day, in UTC.")
]
Until = Annotated[
    datetime | None, typer.Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="The last day, in UTC.")
]
Modes = Annotated[list[Mode] | None, typer.Option(case_sensitive=False, help="Repeat it to take any of several.")]
Seated = Annotated[
    Players | None,
    typer.Option(case_sensitive=False, help="Three people; any bot or program at the table; or any program."),
]


@app.command()
def export(
    output: Output = None,
    full: Full = False,
    since: Since = None,
    until: Until = None,
    mode: Modes = None,
    players: Seated = None,
    db: Db = None,
    config: Config = None,
) -> None:
    """Write every finished hand, one on each line, oldest first, with no names or ids. The server may be running."""
    if since and until and since > until:
        raise Failure("--since is later than --until", status=2)
    first, last = (day.date().isoformat() if day else None for day in (since, until))
    try:
        asyncio.run(_export(output, full, Selection(first, last, mode or (), players), db, config))
    except BrokenPipeError:  # the reader has all that it wants, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        raise Failure(f"cannot write {output or 'the output'}: {error.strerror}") from None


async def _export(output: Path | None, full: bool, selection: Selection, db: str | None, config: Path | None) -> None:
    console = Console(stderr=True)
    hidden = not console.is_terminal or (output is None and sys.stdout.isatty())
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    async with opened(db, config) as database:
        with _sink(output) as sink, Progress(*columns, console=console, disable=hidden, redirect_stdout=False) as bar:
            task = bar.add_task("Exporting", total=await database.read(hands.count))
            read = hands.records_after if full else hands.anonymous_after
            after, lines = await database.read(read, 0, AT_ONCE)
            while lines:
                sink.write(b"\n".join([*filter(selection.takes, lines), b""]))
                bar.advance(task, len(lines))
                after, lines = await database.read(read, after, AT_ONCE)
            sink.flush()


@contextmanager
def _sink(output: Path | None) -> Iterator[BinaryIO]:
    """A file is never overwritten, and never left half written."""
    if output is None:
        yield sys.stdout.buffer
        return
    file = output.open("xb")
    try:
        with file:
            yield file
    except BaseException:
        output.unlink()
        raise
