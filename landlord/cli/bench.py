"""`landlord bench`."""

import json
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import typer

from landlord.cli.errors import Failure
from landlord.loadtest.bots import HAND_SECONDS, BotFigures, measure_bots
from landlord.loadtest.load import Figures, Load, measure
from landlord.loadtest.people import People
from landlord.loadtest.processes import landlord_server
from landlord.loadtest.restart import Recovery, restart
from landlord.loadtest.sockets import Address, BenchError
from landlord.server import runtime

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

Measurement = Callable[[Sequence[Address], Sequence[int], Load], Coroutine[Any, Any, Figures | BotFigures]]
LABELS = {
    "moves_per_second": "moves a second",
    "cpu_us_per_move": "server CPU for each move, µs",
    "p50_ms": "move to last seat, p50 ms",
    "p99_ms": "move to last seat, p99 ms",
    "lag_p99_ms": "loop lag, p99 ms",
    "memory_mib": "server memory, MiB",
    "kib_per_player": "added for each player, KiB",
    "driver_cpu": "driver's CPU, cores",
    "late_p50_ms": "bots late, p50 ms",
    "late_p99_ms": "bots late, p99 ms",
    "server_cpu": "server's CPU, cores",
    "start_seconds": "until it listens, s",
    "return_seconds": "until all are back, s",
}


@app.command()
def bench(
    desks: Annotated[int, typer.Option(min=1, max=20_000, help="Desks of three people each.")] = 100,
    seconds: Annotated[float, typer.Option(min=0.1, max=3600, help="How long to measure.")] = 10,
    pace: Annotated[float, typer.Option(min=0, max=300, help="Seconds between a desk's moves; 0 is no pause.")] = 0,
    url: Annotated[list[str] | None, typer.Option(help="A running server on loopback; repeat for a cluster.")] = None,
    pid: Annotated[list[int] | None, typer.Option(help="With --url: a process whose CPU and memory count.")] = None,
    folder: Annotated[Path | None, typer.Option(help="Where the scratch database goes, to try that disk.")] = None,
    restarting: Annotated[bool, typer.Option("--restart", help="Measure a kill and everyone's return.")] = False,
    bots: Annotated[bool, typer.Option("--bots", help="Seat one person and two champions at each desk.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")] = False,
) -> None:
    """Play whole hands over WebSockets against a fresh server, or against running ones, and report their cost."""
    if pid and not url:
        raise Failure("--pid goes with --url", status=2)
    if url and (restarting or folder):
        raise Failure("--restart and --folder are for a server of the benchmark's own, so not for --url", status=2)
    if bots and restarting:
        raise Failure("give only one of --bots and --restart", status=2)
    load = Load(desks, seconds, pace, warm_up=min(seconds, HAND_SECONDS if bots else Load.warm_up))
    run: Measurement = measure_bots if bots else partial(measure, People)
    figures: Figures | BotFigures | Recovery
    try:
        if url:
            figures = runtime.run(run([Address.of(each) for each in url], pid or [], load))
        else:
            with _scratch(folder) as scratch:
                figures = runtime.run(_on_own_server(Path(scratch), load, None if restarting else run))
    except BenchError as error:
        raise Failure(str(error)) from None
    print(json.dumps(asdict(figures)) if as_json else _table(figures))
    if not isinstance(figures, Recovery) and figures.faults:
        raise Failure(f"some desks stopped playing: {'; '.join(figures.faults)}")
    if isinstance(figures, BotFigures) and figures.plays_changed:
        raise Failure(f"{figures.plays_changed} plays of the bots were not the champion's")
    if isinstance(figures, Recovery) and figures.desks_playing < desks:
        raise Failure(f"only {figures.desks_playing} of {desks} desks played on")


def _scratch(folder: Path | None) -> TemporaryDirectory[str]:
    try:
        return TemporaryDirectory(prefix="landlord-bench-", dir=folder and folder.expanduser().resolve())
    except OSError as error:
        raise Failure(f"cannot write in {folder or 'the temporary folder'}: {error.strerror}") from None


async def _on_own_server(folder: Path, load: Load, run: Measurement | None) -> Figures | BotFigures | Recovery:
    """With no `run`, it measures a restart."""
    async with landlord_server(folder) as server:
        if run is None:
            return await restart(server, load.desks)
        return await run([server.address], [server.process.pid], load)


def _table(figures: Figures | BotFigures | Recovery) -> str:
    return "\n".join(
        f"{LABELS.get(name, name.replace('_', ' ')):<32}{'-' if value is None else format(value, ','):>10}"
        for name, value in asdict(figures).items()
        if name != "faults"
    )
