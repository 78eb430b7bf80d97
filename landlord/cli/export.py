"""`landlord export`: every stored hand as JSON Lines."""

import asyncio
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, BinaryIO

import orjson
import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from landlord.cli.database import Config, Db, opened
from landlord.cli.errors import Failure
from landlord.records.anonymous import anonymous
from landlord.store import hands

AT_ONCE = 200  # hands in memory, and in one read, so that no transaction outlasts a slow reader

app = typer.Typer(add_completion=False)

Output = Annotated[Path | None, typer.Option("--output", "-o", help="A new file, in place of standard output.")]
Full = Annotated[
    bool, typer.Option("--full", help="Whole records, with names and the ids that open replays. Keep them private.")
]


@app.command()
def export(output: Output = None, full: Full = False, db: Db = None, config: Config = None) -> None:
    """Write every finished hand, one on each line, oldest first, with no names or ids. The server may be running."""
    try:
        asyncio.run(_export(output, full, db, config))
    except BrokenPipeError:  # the reader has all that it wants, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        raise Failure(f"cannot write {output or 'the output'}: {error.strerror}") from None


async def _export(output: Path | None, full: bool, db: str | None, config: Path | None) -> None:
    console = Console(stderr=True)
    hidden = not console.is_terminal or (output is None and sys.stdout.isatty())
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    async with opened(db, config) as database:
        with _sink(output) as sink, Progress(*columns, console=console, disable=hidden, redirect_stdout=False) as bar:
            task = bar.add_task("Exporting", total=await database.read(hands.count))
            after = 0
            while batch := await database.read(hands.records_after, after, AT_ONCE):
                shown = (record if full else anonymous(record) for _, record in batch)
                sink.writelines(orjson.dumps(hand, option=orjson.OPT_APPEND_NEWLINE) for hand in shown)
                after = batch[-1][0]
                bar.advance(task, len(batch))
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
