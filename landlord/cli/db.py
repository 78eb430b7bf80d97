"""`landlord db`."""

import asyncio
from contextlib import AsyncExitStack
from typing import Annotated

import typer

from landlord.cli.errors import Failure, printable
from landlord.store import copying
from landlord.store.errors import CannotOpen, StorageError
from landlord.store.opening import locate, open_database

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


@app.callback()
def db() -> None:
    """Move an installation to another database."""


@app.command()
def copy(
    source: Annotated[str, typer.Argument(metavar="FROM", help="A SQLite path, or a postgresql:// URL.")],
    target: Annotated[str, typer.Argument(metavar="TO", help="A new SQLite path, or an empty database's URL.")],
) -> None:
    """Copy everything, running hands too, and check the copy. Stop the server first."""
    try:
        asyncio.run(_copy(source, target))
    except (CannotOpen, copying.CannotCopy) as error:
        raise Failure(str(error)) from None
    except StorageError as error:
        raise Failure(f"the copy failed: {error}") from None
    print(f"Copied and checked. Now serve from {printable(str(locate(target)))}")


async def _copy(source: str, target: str) -> None:
    if str(locate(source)) == str(locate(target)):
        raise Failure("FROM and TO are the same database")
    async with AsyncExitStack() as stack:
        reader = await open_database(source, exclusive=True, create=False)
        stack.push_async_callback(reader.close)
        writer = await open_database(target, exclusive=True)
        stack.push_async_callback(writer.close)
        await copying.copy(reader, writer, lambda table, rows: print(f"{table:<16}{rows:>12,}", flush=True))
