"""`landlord password`: there is no email, so a forgotten password is the operator's to reset."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from landlord.cli.database import Config, Db, opened
from landlord.cli.errors import Failure, printable
from landlord.service.accounts.credentials import hash_password, random_password, username_key
from landlord.store import accounts

app = typer.Typer(add_completion=False)


@app.command()
def password(username: Annotated[str, typer.Argument()], db: Db = None, config: Config = None) -> None:
    """Give an account a new random password, print it, and end all of the account's logins."""
    asyncio.run(_reset(username, db, config))


async def _reset(username: str, db: str | None, config: Path | None) -> None:
    async with opened(db, config) as database:
        login = await database.read(accounts.by_username, printable(username_key(username)))
        if login is None:
            raise Failure(f"no account has the username {username!r}; it is not the name shown at the table")
        new = random_password()
        await database.write(accounts.reset_password, login.player_id, hash_password(new))
        print(f"The new password of {printable(login.username)} is {new}")
