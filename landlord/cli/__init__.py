"""The `landlord` command. Each command is a module here that exposes a Typer `app`."""

import sys
from importlib import import_module
from io import TextIOWrapper

import typer

from landlord import __version__
from landlord.cli.errors import Failure, printable

COMMANDS = {
    "serve": "Run the server.",
    "admin": "Inspect and manage a running server.",
    "backup": "Copy the database while hands are running.",
    "restore": "Put a backup in the database's place.",
    "db": "Move an installation to another database.",
    "password": "Reset a player's password.",
    "export": "Stream every stored hand as JSON Lines.",
    "verify": "Check a hand record's deal, moves and score.",
    "review": "Print the coach's view of a hand record.",
    "solve": "Say who wins a position with all cards open.",
    "arena": "Measure players against each other.",
    "bot": "Seat a bot at a live desk.",
    "train": "Train the champion's network.",
    "bench": "Measure a server under load.",
}


def main() -> None:
    """Import only the command that is asked for, so that none pays for another's libraries."""
    name, *arguments = sys.argv[1:] or ["--help"]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a name may have letters that the code page lacks
    try:
        if name in COMMANDS:
            command = typer.main.get_command(import_module(f"{__name__}.{name}").app)
            command(arguments, prog_name=f"landlord {name}")
        elif name == "--version":
            print(f"landlord {__version__}")
        elif name in ("--help", "-h"):
            print("Usage: landlord COMMAND [--help]\n")
            print("\n".join(f"  {command:<10}{summary}" for command, summary in COMMANDS.items()))
        else:
            raise Failure(f"no command named {name!r}; `landlord --help` lists them", status=2)
    except Failure as failure:
        print(f"landlord: {printable(str(failure))}", file=sys.stderr)
        sys.exit(failure.status)
