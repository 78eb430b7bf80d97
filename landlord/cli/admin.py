"""`landlord admin`: the console, from a terminal."""

import asyncio
import sys
import time
from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated

import typer

from landlord.cli import admin_output as output
from landlord.cli.admin_api import AdminApi
from landlord.cli.errors import Failure
from landlord.service.accounts.credentials import username_key
from landlord.settings import load_settings

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    help="Inspect and manage a running server. In a cluster, any node answers for all.",
)

Url = Annotated[str | None, typer.Option(envvar="LANDLORD_URL", help="The server; by default, its host and port here.")]
Token = Annotated[str | None, typer.Option(help="The admin token; LANDLORD_ADMIN_TOKEN keeps it off the command line.")]
Config = Annotated[Path | None, typer.Option(help="The server's TOML file of settings.", metavar="FILE")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, as the REST route gives it.")]
Limit = Annotated[int, typer.Option(min=1, help="The most rows to print.")]
Player = Annotated[str, typer.Argument(help="A player's id, from `landlord admin players`.")]
Account = Annotated[str, typer.Argument(help="A player's id, or a username.")]
Desk = Annotated[str, typer.Argument(help="A desk's id, or the code that its players see.")]
Reason = Annotated[str, typer.Option(help="For the log.")]
LAST_MINUTE = 12  # samples


class Phase(StrEnum):
    WAIT = auto()
    BID = auto()
    PLAY = auto()


class Only(StrEnum):
    MUTED = auto()
    BANNED = auto()
    WAITING = auto()
    MODERATORS = auto()


@app.command()
def desks(
    phase: Phase | None = None,
    limit: Limit = 200,
    json: Json = False,
    url: Url = None,
    token: Token = None,
    config: Config = None,
) -> None:
    """List live desks."""
    _list(AdminApi.find(url, token, config), "desks", "desks", output.DESKS, limit, json, phase=phase and phase.value)


@app.command()
def desk(desk: Desk, json: Json = False, url: Url = None, token: Token = None, config: Config = None) -> None:
    """Show one desk, as a watcher sees it."""
    state = AdminApi.find(url, token, config).call("GET", "desks", desk)
    (output.print_json if json else output.print_desk)(state)


@app.command()
def offline(
    limit: Limit = 200, json: Json = False, url: Url = None, token: Token = None, config: Config = None
) -> None:
    """List players who hold a seat and have no connection."""
    _list(AdminApi.find(url, token, config), "offline", "players", output.OFFLINE, limit, json)


@app.command()
def players(
    search: Annotated[str, typer.Argument(help="Part of a name or username, or a whole id.")] = "",
    only: Only | None = None,
    limit: Limit = 50,
    json: Json = False,
    url: Url = None,
    token: Token = None,
    config: Config = None,
) -> None:
    """List players, newest first."""
    api = AdminApi.find(url, token, config)
    _list(api, "players", "players", output.PLAYERS, limit, json, search=search, only=only and only.value)


@app.command()
def nodes(json: Json = False, url: Url = None, token: Token = None, config: Config = None) -> None:
    """List nodes and their load."""
    reply = AdminApi.find(url, token, config).call("GET", "nodes")
    if json:
        return output.print_json(reply)
    output.print_table(output.NODES, reply["nodes"])


@app.command()
def load(json: Json = False, url: Url = None, token: Token = None, config: Config = None) -> None:
    """Show the load of the last minute; as JSON, of the last hour."""
    reply = AdminApi.find(url, token, config).call("GET", "load")
    if json:
        return output.print_json(reply)
    phases = ", ".join(f"{count} in {phase}" for phase, count in reply["desks"].items())
    output.print_line(f"Connections: {reply['connections']}. Desks: {phases}. Offline players: {reply['offline']}.")
    output.print_table(output.SAMPLES, reply["samples"][-LAST_MINUTE:])


@app.command()
def log(limit: Limit = 50, json: Json = False, url: Url = None, token: Token = None, config: Config = None) -> None:
    """List what admins did, newest first."""
    _list(AdminApi.find(url, token, config), "log", "actions", output.ACTIONS, limit, json)


@app.command()
def close(desk: Desk, url: Url = None, token: Token = None, config: Config = None) -> None:
    """Close a desk, voiding a running hand."""
    AdminApi.find(url, token, config).call("DELETE", "desks", desk)
    output.print_line(f"Closed desk {desk}.")


@app.command()
def tournaments(
    search: Annotated[str, typer.Argument(help="Part of a name, or a whole id, code or director's id.")] = "",
    limit: Limit = 50,
    json: Json = False,
    url: Url = None,
    token: Token = None,
    config: Config = None,
) -> None:
    """List players' tournaments, newest first."""
    api = AdminApi.find(url, token, config)
    _list(api, "tournaments", "tournaments", output.TOURNAMENTS, limit, json, search=search)


@app.command()
def take_down(
    tournament: Annotated[str, typer.Argument(help="Its id, from `landlord admin tournaments`.")],
    url: Url = None,
    token: Token = None,
    config: Config = None,
) -> None:
    """End a tournament, and erase its name and its message."""
    AdminApi.find(url, token, config).call("DELETE", "tournaments", tournament)
    output.print_line(f"Took down tournament {tournament}.")


@app.command()
def mute(
    player: Player,
    minutes: Annotated[int, typer.Option(min=1, max=3650 * 1440)] = 60,
    reason: Reason = "",
    url: Url = None,
    token: Token = None,
    config: Config = None,
) -> None:
    """Refuse a player's chat lines, phrases and challenges for a time."""
    body = {"seconds": 60 * minutes, "reason": reason}
    AdminApi.find(url, token, config).call("PUT", "players", player, "mute", body=body)
    output.print_line(f"Muted {player} for {minutes} min.")


@app.command()
def unmute(player: Player, url: Url = None, token: Token = None, config: Config = None) -> None:
    """End a mute."""
    AdminApi.find(url, token, config).call("DELETE", "players", player, "mute")
    output.print_line(f"Unmuted {player}.")


@app.command()
def ban(player: Player, reason: Reason = "", url: Url = None, token: Token = None, config: Config = None) -> None:
    """Close a player's connections, give up their seat, and refuse their tokens."""
    AdminApi.find(url, token, config).call("PUT", "players", player, "ban", body={"reason": reason})
    output.print_line(f"Banned {player}.")


@app.command()
def unban(player: Player, url: Url = None, token: Token = None, config: Config = None) -> None:
    """End a ban."""
    AdminApi.find(url, token, config).call("DELETE", "players", player, "ban")
    output.print_line(f"Unbanned {player}.")


@app.command()
def rename(
    player: Player, name: str, reason: Reason = "", url: Url = None, token: Token = None, config: Config = None
) -> None:
    """Change the name that others see."""
    AdminApi.find(url, token, config).call("PUT", "players", player, "name", body={"name": name, "reason": reason})
    output.print_line(f"Renamed {player}.")


@app.command()
def approve(
    players: Annotated[list[str] | None, typer.Argument(help="Ids or usernames.")] = None,
    everyone: Annotated[bool, typer.Option("--all", help="Approve every account that waits.")] = False,
    url: Url = None,
    token: Token = None,
    config: Config = None,
) -> None:
    """Let accounts in, where only approved ones may play. `players --only waiting` lists those that wait."""
    if bool(players) == everyone:
        raise Failure("give either the accounts to approve, or --all", status=2)
    api = AdminApi.find(url, token, config)
    if everyone:
        ids = [row["player"]["id"] for row in api.rows("players", "players", sys.maxsize, only="waiting")[0]]
    else:
        ids = [_account(api, player) for player in players or ()]
    for player in ids:
        api.call("PUT", "players", player, "approval")
    output.print_line(f"Approved {len(ids)} {'account' if len(ids) == 1 else 'accounts'}.")


@app.command()
def unapprove(account: Account, url: Url = None, token: Token = None, config: Config = None) -> None:
    """Have an account wait again."""
    api = AdminApi.find(url, token, config)
    api.call("DELETE", "players", _account(api, account), "approval")
    output.print_line(f"{account} is not approved.")


@app.command()
def appoint(account: Account, url: Url = None, token: Token = None, config: Config = None) -> None:
    """Make an account a moderator."""
    api = AdminApi.find(url, token, config)
    api.call("PUT", "players", _account(api, account), "moderator")
    output.print_line(f"{account} is a moderator, and signs in to the console with their own password.")


@app.command()
def dismiss(account: Account, url: Url = None, token: Token = None, config: Config = None) -> None:
    """Make a moderator an ordinary player again."""
    api = AdminApi.find(url, token, config)
    api.call("DELETE", "players", _account(api, account), "moderator")
    output.print_line(f"{account} is not a moderator.")


@app.command()
def reports(
    closed: Annotated[bool, typer.Option("--closed", help="The closed ones, newest first.")] = False,
    limit: Limit = 25,
    json: Json = False,
    url: Url = None,
    token: Token = None,
    config: Config = None,
) -> None:
    """Show open reports, oldest first, with the chat that they quote."""
    rows, cursor = AdminApi.find(url, token, config).rows("reports", "reports", limit, closed=str(closed))
    if json:
        return output.print_json({"reports": rows, "next": cursor})
    output.print_reports(rows)
    _say_if_more(cursor)


@app.command()
def close_report(report: str, url: Url = None, token: Token = None, config: Config = None) -> None:
    """Take a report off the queue."""
    AdminApi.find(url, token, config).call("POST", "reports", report, "close")
    output.print_line(f"Closed report {report}.")


@app.command()
def announce(text: str, url: Url = None, token: Token = None, config: Config = None) -> None:
    """Show a line to everyone who is connected."""
    AdminApi.find(url, token, config).call("POST", "announcements", body={"text": text})
    output.print_line("Announced.")


@app.command()
def drain(node: str, url: Url = None, token: Token = None, config: Config = None) -> None:
    """Have a node of a cluster hand its desks and players to the others."""
    AdminApi.find(url, token, config).call("POST", "nodes", node, "drain")
    output.print_line(f"Node {node} is draining.")


@app.command()
def new_token(
    db: Annotated[str | None, typer.Option(help="The server's database: a SQLite path, or a URL.")] = None,
    config: Config = None,
) -> None:
    """Replace a lost admin token, in the database. It counts at once, on a running server too."""
    print(asyncio.run(_replace_token(db, config)))


async def _replace_token(db: str | None, config: Path | None) -> str:
    # Imported here, as the other commands need no database and start much sooner without one.
    from landlord.cli.database import opened
    from landlord.server.rest import ADMIN_TOKEN_GIVEN_KEY, ADMIN_TOKEN_KEY
    from landlord.store import admin, meta

    async with opened(db, config) as database:
        if load_settings({}, config).admin_token:
            raise Failure(
                "the admin_token setting is set, and a server takes it over a stored token: change or unset it"
            )
        if await database.read(meta.get, ADMIN_TOKEN_GIVEN_KEY) == "yes":
            raise Failure(
                "the server was started with an admin_token (by flag, variable or config file), and would refuse "
                "a new one: change it there, or start the server without it"
            )
        return await database.write(admin.replace_token, ADMIN_TOKEN_KEY, round(1000 * time.time()))


def _account(api: AdminApi, given: str) -> str:
    """An id comes before a username, so that nobody gains by taking another's id for their username."""
    rows, _ = api.rows("players", "players", sys.maxsize, search=given)
    by_name = (row for row in rows if row["username"] and username_key(row["username"]) == username_key(given))
    for row in [*(row for row in rows if row["player"]["id"] == given.strip()), *by_name]:
        return str(row["player"]["id"])
    raise Failure(f"no player has the id or username {given!r}; it is not the name shown at the table")


def _list(
    api: AdminApi, path: str, key: str, columns: output.Columns, limit: int, json: bool, **query: str | None
) -> None:
    rows, cursor = api.rows(path, key, limit, **query)
    if json:
        return output.print_json({key: rows, "next": cursor})
    output.print_table(columns, rows)
    _say_if_more(cursor)


def _say_if_more(cursor: str | None) -> None:
    if cursor:
        print("There are more; raise --limit to see them.", file=sys.stderr)
