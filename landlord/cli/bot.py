"""`landlord bot URL`."""

import asyncio
import os
import re
import sys
import unicodedata
from contextlib import suppress
from itertools import count, islice
from pathlib import Path
from typing import Annotated

import typer

from landlord.arena.contestant import BadPlayer, Contestant, Forfeiting
from landlord.arena.players import NAMES, load
from landlord.cli.errors import Failure, printable
from landlord.cli.modes import Cap, NoShuffle, OpenHands, SuperDouble, Wild, modes_on
from landlord.client import Client, ClientError, Refused, Result
from landlord.protocol.wire import Level

app = typer.Typer(add_completion=False)


@app.command()
def bot(
    url: Annotated[str, typer.Argument(help="A server's address, for quick match, or an invite link.")],
    player: Annotated[str, typer.Option(help=f"{NAMES}.")] = "champion",
    name: Annotated[str, typer.Option(help="What the others see.")] = "Bot",
    hands: Annotated[int | None, typer.Option(min=1, max=10**9, help="Leave after this many.")] = None,
    desk: Annotated[str | None, typer.Option(help="Join this public desk.")] = None,
    against: Annotated[Level | None, typer.Option(help="Open a desk with two of the server's bots.")] = None,
    wild: Wild = False,
    no_shuffle: NoShuffle = False,
    open_hands: OpenHands = False,
    super_double: SuperDouble = False,
    cap: Cap = None,
    token_file: Annotated[Path | None, typer.Option(help="Keeps the same player between runs; made if absent.")] = None,
    password: Annotated[str | None, typer.Option(envvar="LANDLORD_BOT_PASSWORD", help="If the server asks.")] = None,
    move_seconds: Annotated[float, typer.Option(help="How long a program may take for a move.")] = 5.0,
) -> None:
    """Seat a player at a live desk, and print each hand's result. Ctrl-C leaves the desk."""
    url = _address_in(url)
    link = re.match(r"/join/(\w+)(?:/(\w+))?", fragment := url.partition("#")[2], re.ASCII)
    if fragment.strip("/") and not link:
        raise Failure("that is not an invite link: it should end in #/join/DESK/INVITE", status=2)
    if [link, desk, against].count(None) < 2:
        raise Failure("give only one of an invite link, --desk and --against", status=2)
    modes = modes_on(wild=wild, no_shuffle=no_shuffle, open_hands=open_hands, super_double=super_double)
    options = dict.fromkeys(modes, True) | ({"cap": cap} if cap else {})
    if options and not against:
        raise Failure("the modes and --cap need --against: any other desk has rules of its own", status=2)
    if not 0 < move_seconds <= 3600:
        raise Failure("--move-seconds must be above 0 and at most 3600", status=2)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        client = Client(url, name=name, token=_read_token(token_file), password=password)
        seated = load(player, move_seconds)
        seated.check_rules(player, wild)
    except ValueError as error:
        raise Failure(str(error), status=2) from None
    seated.on_forfeit = lambda reason: print(f"forfeited a move: {printable(reason)}", file=sys.stderr, flush=True)

    async def sit() -> None:
        if link:
            await client.join(link[1], link[2])
        elif desk is not None:
            await client.join(desk)
        else:
            await (client.create(options=options, bots=[against, against]) if against else client.quick())

    async def run() -> None:
        known = client.token
        async with client:
            if token_file and client.token and not known:
                _write_token(token_file, client.token)
            try:
                if client.view:
                    print("this player still has a seat, and goes back to it", flush=True)
                else:
                    await sit()
                await _play(client, player, seated, hands)
            finally:
                with suppress(ClientError, TimeoutError):
                    await asyncio.wait_for(client.leave(), 3)

    try:
        asyncio.run(run())
    except BadPlayer as error:
        raise Failure(str(error), status=2) from None
    except Forfeiting as error:
        raise Failure(str(error)) from None
    except ClientError as error:
        stale = isinstance(error, Refused) and error.code == "unauthorized" and token_file
        raise Failure(f"{error}: the token in {token_file} is no good here" if stale else str(error)) from None
    finally:
        seated.close()


def _address_in(pasted: str) -> str:
    """Without the words, punctuation and unseen marks that a link from a chat brings along."""
    text = "".join(char for char in pasted if unicodedata.category(char) != "Cf")
    found = re.search(r"https?://[^\s<>\"\u2018-\u201f\u3000-\u303f\uff00-\uffef]+", text, re.IGNORECASE)
    return found[0].rstrip(".,;!?)'") if found else pasted


async def _play(client: Client, name: str, player: Contestant, hands: int | None) -> None:
    view = client.view
    if view is None or (seat := view["you"]) is None:
        raise Failure("the seat was lost at once")
    print(f"seat {seat} at desk {printable(view['desk'])}", flush=True)
    total = 0
    for number in islice(count(1), hands):
        player.check_rules(name, (client.view or view)["options"].get("wild", False))
        result = await client.play(player)
        total += result["scores"][seat]
        print(f"hand {number}: {_told(result, seat)}, total {total:+}, {player.stats.forfeits} forfeited", flush=True)
        if number == hands or player.stats.moves >= 10:  # A few moves say too little.
            player.stats.check(name)


def _told(result: Result, seat: int) -> str:
    points = result["scores"][seat]
    return (
        f"{'won' if points > 0 else 'lost'} {abs(points)} as {'landlord' if result['landlord'] == seat else 'peasant'}"
    )


def _read_token(path: Path | None) -> str | None:
    if path is None:
        return None
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            token = file.read(1024).strip()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise Failure(f"cannot read {path}: {error.strerror}", status=2) from None
    if not re.fullmatch(r"[!-~]{1,500}", token):
        raise Failure(f"{path} does not hold a token; give the name of a new file to have one made", status=2)
    return token


def _write_token(path: Path, token: str) -> None:
    try:
        with open(path, "x", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(f"{token}\n")
    except OSError as error:
        raise Failure(f"cannot write {path}: {error.strerror}") from None
