"""`landlord restore`."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from landlord.cli.database import Config, Db
from landlord.cli.errors import Failure, printable
from landlord.settings import SettingsError, load_settings
from landlord.store import restore as store
from landlord.store.errors import CannotOpen
from landlord.store.opening import locate

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that `landlord backup` wrote.")],
    db: Db = None,
    config: Config = None,
) -> None:
    """Put a backup in the database's place. Stop the server first. A PostgreSQL database must be empty."""
    try:
        target = load_settings({"db": db}, config).db
        kept = asyncio.run(store.restore(file.expanduser(), target))
    except (SettingsError, CannotOpen) as error:
        raise Failure(str(error)) from None
    print(f"Restored {printable(str(file))} to {printable(str(locate(target)))}")
    if kept:
        print(f"The database that it replaced is in {printable(str(kept))}; delete that once all is well.")
