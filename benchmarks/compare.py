"""Landlord and its peers side by side, in one run. Prints the tables of docs/performance.md, and draws its chart.

Run: python -m benchmarks.compare
"""

import argparse
import os
import platform
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks import peers
from benchmarks.chart import chart
from landlord.loadtest.bots import HAND_SECONDS, BotFigures, measure_bots
from landlord.loadtest.load import Figures, Load, measure
from landlord.loadtest.party import Party
from landlord.loadtest.people import People
from landlord.loadtest.processes import Child, landlord_server
from landlord.loadtest.restart import Recovery, restart
from landlord.loadtest.sockets import BenchError
from landlord.server import runtime

HERE = Path(__file__).parent


class Contender(NamedTuple):
    name: str
    server: Callable[[Path], Child]
    party: type[Party]


OURS = Contender("Landlord", landlord_server, People)
RELAY = Contender("bare python-socketio relay", peers.relay, peers.RelayParty)
MEMORY = Contender("boardgame.io in memory", peers.boardgame_in_memory, peers.BoardgameParty)
FLATFILE = Contender("boardgame.io with FlatFile", peers.boardgame_with_flatfile, peers.BoardgameParty)
Results = dict[Contender, Figures]


class Plan(NamedTuple):
    saturated: Load
    paced: Load
    crowd: Load
    tenfold: Load
    bots: Load
    restarts: Sequence[int]  # desks
    rounds: int
    games: int  # for legal_plays


# Node needs the long warm-up to compile its hot paths.
FULL = Plan(
    saturated=Load(100, 5, warm_up=4),
    paced=Load(100, 10, pace=0.1, warm_up=4),
    crowd=Load(3334, 20, pace=3, warm_up=3),
    tenfold=Load(1000, 10, warm_up=4),
    bots=Load(1000, 30, pace=2, warm_up=HAND_SECONDS),
    restarts=(334, 3334),
    rounds=3,
    games=100,
)
BRIEF = Plan(
    Load(2, 1, 0.02, 0), Load(2, 1, 0.05, 0), Load(3, 1, 0.1, 0), Load(4, 1, 0.04, 0), Load(2, 1, 0, 0), (3,), 1, 2
)


async def side_by_side(contenders: Sequence[Contender], load: Load, rounds: int = 1) -> Results:
    """They take turns, each time with a fresh server, and each keeps its median round."""
    runs: dict[Contender, list[Figures]] = {contender: [] for contender in contenders}
    for contender in [*contenders] * rounds:
        with TemporaryDirectory(prefix="landlord-bench-") as folder:
            async with contender.server(Path(folder)) as server:
                figures = await measure(contender.party, [server.address], [server.process.pid], load)
        print(f"{contender.name}: {figures}", file=sys.stderr)
        runs[contender].append(figures)
    return {contender: sorted(each, key=cpu)[rounds // 2] for contender, each in runs.items()}


async def recover(desks: int) -> Recovery:
    with TemporaryDirectory(prefix="landlord-bench-") as folder:
        async with landlord_server(Path(folder)) as server:
            return await restart(server, desks)


async def against_bots(load: Load) -> BotFigures:
    with TemporaryDirectory(prefix="landlord-bench-") as folder:
        async with landlord_server(Path(folder)) as server:
            return await measure_bots([server.address], [server.process.pid], load)


async def compare(plan: Plan, chart_path: Path) -> None:
    saturated = await side_by_side([OURS, RELAY, MEMORY, FLATFILE], plan.saturated, plan.rounds)
    tenfold = await side_by_side([OURS], plan.tenfold)
    paced = await side_by_side([OURS, MEMORY], plan.paced)
    crowd = await side_by_side([OURS, RELAY], plan.crowd)
    restarts = [await recover(desks) for desks in plan.restarts]
    bots = await against_bots(plan.bots)

    print(f"{os.cpu_count()} cores, {platform.system()} {platform.machine()}, Python {platform.python_version()}\n")
    print_targets(saturated, tenfold, paced, crowd)
    print_runs([(plan.saturated, saturated), (plan.tenfold, tenfold), (plan.paced, paced), (plan.crowd, crowd)])
    print_table(
        ["desks", "s until it listens", "s until all are back", "retries", "seats lost", "stand-ins", "desks playing"],
        [vars(each).values() for each in restarts],
    )
    print_table(
        ["people against two champions", "bots late, p99 ms", "plays changed", "games refused", "cores", "faults"],
        [
            [
                *(bots.people, bots.late_p99_ms, f"{bots.plays_changed} of {bots.plays_checked:,}"),
                *(bots.games_refused, bots.server_cpu, "; ".join(bots.faults) or "none"),
            ]
        ],
    )
    panels = {
        f"Server CPU for each move, µs: {describe(plan.saturated)}": _by_name(saturated, cpu),
        f"Server CPU for each move, µs: {describe(plan.paced)}": _by_name(paced, cpu),
        f"Memory for each player, KiB: {describe(plan.crowd)}": _by_name(crowd, memory),
    }
    chart_path.write_text(chart(panels), encoding="utf-8")


def print_targets(saturated: Results, tenfold: Results, paced: Results, crowd: Results) -> None:
    ours = cpu(saturated[OURS])
    ratios = [
        (f"CPU, saturated, against the {RELAY.name}", ours / cpu(saturated[RELAY]), 0.75),
        (f"CPU, saturated, against {MEMORY.name}", ours / cpu(saturated[MEMORY]), 0.75),
        (f"CPU, saturated, against {FLATFILE.name}", ours / cpu(saturated[FLATFILE]), 0.2),
        (f"CPU, paced, against {MEMORY.name}", cpu(paced[OURS]) / cpu(paced[MEMORY]), 1),
        ("CPU with ten times the desks", cpu(tenfold[OURS]) / ours, 1.25),
        ("memory for each player, against the relay", memory(crowd[OURS]) / max(memory(crowd[RELAY]), 0.1), 1.5),
    ]
    later, dropped = (crowd[OURS].p99_ms or 0) - (crowd[RELAY].p99_ms or 0), crowd[OURS].disconnects
    rows = [(what, f"{ratio:.2f}×", f"{most}×", ratio <= most) for what, ratio, most in ratios]
    rows.append(("p99 in the crowd, less the relay's", f"{later:+.0f} ms", "+25 ms", later <= 25))
    rows.append(("disconnects in the crowd", str(dropped), "0", not dropped))
    print_table(["what", "measured", "at most", "met"], [(*row, "yes" if met else "**no**") for *row, met in rows])


def print_runs(runs: Iterable[tuple[Load, Results]]) -> None:
    print_table(
        ["load", "server", "CPU µs a move", "moves a second", "p50 ms", "p99 ms", "lag p99 ms", "MiB", "faults"],
        [
            [
                *(describe(load), contender.name, round(cpu(each)), round(each.moves_per_second)),
                *(each.p50_ms, each.p99_ms, each.lag_p99_ms, round(each.memory_mib or 0)),
                "; ".join(each.faults) or "none",
            ]
            for load, results in runs
            for contender, each in results.items()
        ],
    )


def print_table(head: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    for row in (head, ["---"] * len(head), *rows):
        print("|", " | ".join(f"{cell:,}" if isinstance(cell, int | float) else str(cell) for cell in row), "|")
    print(flush=True)


def describe(load: Load) -> str:
    return f"{load.desks:,} desks, " + (f"a move every {load.pace:g} s" if load.pace else "saturated")


def cpu(figures: Figures) -> float:
    if not figures.cpu_us_per_move:
        raise BenchError(f"too few moves were made to measure: {figures}")
    return figures.cpu_us_per_move


def memory(figures: Figures) -> float:
    return figures.kib_per_player or 0


def _by_name(results: Results, figure: Callable[[Figures], float]) -> dict[str, float]:
    return {contender.name: figure(figures) for contender, figures in results.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--brief", action="store_true", help="only show that it all works; the figures mean nothing")
    parser.add_argument("--chart", type=Path, help="where to draw (docs/performance.svg, unless brief)")
    arguments = parser.parse_args()
    plan = BRIEF if arguments.brief else FULL
    chart_path = arguments.chart or (Path(os.devnull) if arguments.brief else HERE.parent / "docs" / "performance.svg")
    try:
        peers.install()
        runtime.run(compare(plan, chart_path))
        subprocess.run([sys.executable, HERE / "legal_plays.py", f"--games={plan.games}"], check=True)
    except (BenchError, OSError, subprocess.CalledProcessError) as error:
        raise SystemExit(f"bench: {error}") from None


if __name__ == "__main__":
    main()
