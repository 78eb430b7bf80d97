"""Landlord, its peers and an earlier commit, side by side in one run. Prints the tables of docs/performance.md.

Run: python -m benchmarks.compare [--against PATH] [--short] [--only PART...]
"""

import argparse
import os
import platform
import subprocess
import sys
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import AsyncExitStack, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import peers
from benchmarks.archive import fill, measure_archive
from benchmarks.chart import chart
from benchmarks.checkouts import THIS, Checkout, earlier
from benchmarks.lobby import lobby_bytes
from benchmarks.plans import BRIEF, FULL, SHORT, Plan
from deploy.programs import Nats, Postgres
from landlord.loadtest.bots import measure_bots
from landlord.loadtest.load import Figures, Load, measure
from landlord.loadtest.party import Party
from landlord.loadtest.people import People
from landlord.loadtest.processes import Child
from landlord.loadtest.restart import restart
from landlord.loadtest.sockets import BenchError
from landlord.server import runtime

HERE = Path(__file__).parent
Results = dict[str, Figures]
Runner = Callable[[Load], Awaitable[Figures]]


async def play(party: type[Party], servers: Sequence[Callable[[Path], Child]], load: Load) -> Figures:
    """On fresh servers."""
    async with AsyncExitStack() as stack:
        started = [await stack.enter_async_context(server(stack.enter_context(scratch()))) for server in servers]
        return await measure(party, [each.address for each in started], [each.process.pid for each in started], load)


RELAY = {"bare python-socketio relay": partial(play, peers.RelayParty, [peers.relay])}
MEMORY = {"boardgame.io in memory": partial(play, peers.BoardgameParty, [peers.boardgame_in_memory])}
FLATFILE = {"boardgame.io with FlatFile": partial(play, peers.BoardgameParty, [peers.boardgame_with_flatfile])}


class Comparison:
    """Each part of the run is a method, and prints its own table."""

    def __init__(self, plan: Plan, checkouts: Sequence[Checkout], chart_path: Path | None) -> None:
        self.plan, self.checkouts, self.chart_path = plan, checkouts, chart_path
        self.ours: dict[str, Runner] = {each.name: partial(play, People, [each.server]) for each in checkouts}

    async def moves(self) -> None:
        plan = self.plan
        saturated = await side_by_side({**self.ours, **MEMORY}, plan.saturated, plan.rounds)
        saturated |= await side_by_side({**RELAY, **FLATFILE}, plan.saturated)
        runs = [(plan.saturated, saturated), (plan.paced, await side_by_side({**self.ours, **MEMORY}, plan.paced))]
        print_runs(runs)
        if self.chart_path:
            panels = {
                f"Server CPU for each move, µs: {describe(load)}": {name: cpu(each) for name, each in results.items()}
                for load, results in runs
            }
            self.chart_path.write_text(chart(panels), encoding="utf-8")

    async def databases(self) -> None:
        """The CPU is the nodes' own; `benchmarks.cluster` also gives PostgreSQL's and NATS's."""

        async def on_nodes(checkout: Checkout, count: int, load: Load) -> Figures:
            db = postgres.create_database(f"bench{os.urandom(4).hex()}")
            node = [lambda folder: checkout.server(folder, f"--db={db}", f"--nats={nats.url}")]
            return await play(People, node * count, load)

        runners: dict[str, Runner] = {}
        for each in self.checkouts:
            runners[f"{each.name}: SQLite"] = self.ours[each.name]
            runners[f"{each.name}: one PostgreSQL node"] = partial(on_nodes, each, 1)
            runners[f"{each.name}: three nodes"] = partial(on_nodes, each, 3)
        with scratch() as folder, Nats(folder / "nats") as nats:
            postgres = Postgres(folder / "postgres")
            try:
                postgres.start()
                print_runs([(self.plan.steady, await side_by_side(runners, self.plan.steady))])
            finally:
                postgres.erase()

    async def lobby(self) -> None:
        rates = []
        for checkout in self.checkouts:
            with scratch() as folder:
                rates.append([await lobby_bytes(checkout, folder, self.plan.lobby)])
        self._print_by_checkout(["bytes a second to the page in a busy lobby"], rates)

    async def archive(self) -> None:
        columns = []
        with scratch() as home:
            await fill(filled := home / "landlord.db", self.plan.hands)
            for checkout in self.checkouts:
                with scratch() as folder:
                    columns.append(await measure_archive(checkout, filled, folder))
        labels = ["a page of 50 of history, ms", "export, hands a second", "export --full, hands a second"]
        labels += [f"worst move during a backup of {self.plan.hands:,} hands, ms", "worst move with no backup, ms"]
        self._print_by_checkout(labels, columns)

    async def bots(self) -> None:
        with scratch() as folder:
            async with THIS.server(folder) as server:
                bots = await measure_bots([server.address], [server.process.pid], self.plan.bots)
        changed, faults = f"{bots.plays_changed} of {bots.plays_checked:,}", "; ".join(bots.faults) or "none"
        print_table(
            ["people against two champions", "bots late, p99 ms", "plays changed", "games refused", "cores", "faults"],
            [[bots.people, bots.late_p99_ms, changed, bots.games_refused, bots.server_cpu, faults]],
        )

    async def crowd(self) -> None:
        print_runs([(self.plan.crowd, await side_by_side({**self.ours, **RELAY}, self.plan.crowd))])

    async def restarts(self) -> None:
        rows = []
        for desks in self.plan.restarts:
            with scratch() as folder:
                async with THIS.server(folder) as server:
                    rows.append(vars(await restart(server, desks)).values())
        head = ["desks", "s until it listens", "s until all are back", "retries", "seats lost", "stand-ins"]
        print_table([*head, "desks playing"], rows)

    async def rules(self) -> None:
        subprocess.run([sys.executable, HERE / "legal_plays.py", f"--games={self.plan.games}"], check=True)  # noqa: ASYNC221

    def _print_by_checkout(self, labels: Sequence[str], columns: Sequence[Sequence[float]]) -> None:
        print_table(
            ["what", *(each.name for each in self.checkouts), *["ratio"] * (len(columns) - 1)],
            [
                [label, round(ours, 1), *(cell for old in others for cell in (round(old, 1), ratio(ours, old)))]
                for label, ours, *others in zip(labels, *columns, strict=True)
            ],
        )


async def side_by_side(runners: dict[str, Runner], load: Load, rounds: int = 1) -> Results:
    """They take turns, and each keeps its median round."""
    runs: dict[str, list[Figures]] = {name: [] for name in runners}
    for name in [*runners] * rounds:
        runs[name].append(await runners[name](load))
        print(f"{name}: {runs[name][-1]}", file=sys.stderr)
    return {name: sorted(each, key=cpu)[rounds // 2] for name, each in runs.items()}


@contextmanager
def scratch() -> Iterator[Path]:
    with TemporaryDirectory(prefix="landlord-bench-") as folder:
        yield Path(folder)


def print_runs(runs: Iterable[tuple[Load, Results]]) -> None:
    head = ["load", "server", "CPU µs a move", "first row ÷ this", "moves a second", "p50 ms", "p99 ms", "lag p99 ms"]
    print_table(
        [*head, "MiB", "KiB a player", "faults"],
        [
            [
                *(describe(load), name, round(cpu(each)), ratio(cpu(next(iter(results.values()))), cpu(each))),
                *(round(each.moves_per_second), each.p50_ms, each.p99_ms, each.lag_p99_ms),
                *(round(each.memory_mib or 0), each.kib_per_player, "; ".join(each.faults) or "none"),
            ]
            for load, results in runs
            for name, each in results.items()
        ],
    )


def print_table(head: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    for row in (head, ["---"] * len(head), *rows):
        print("|", " | ".join(f"{cell:,}" if isinstance(cell, int | float) else str(cell) for cell in row), "|")
    print(flush=True)


def describe(load: Load) -> str:
    return f"{load.desks:,} desks, " + (f"a move every {load.pace:g} s" if load.pace else "saturated")


def ratio(ours: float, theirs: float) -> str:
    return f"{ours / theirs:.2f}×" if theirs else "-"


def cpu(figures: Figures) -> float:
    if not figures.cpu_us_per_move:
        raise BenchError(f"too few moves were made to measure: {figures}")
    return figures.cpu_us_per_move


async def run(comparison: Comparison, parts: Sequence[str]) -> None:
    print(f"{os.cpu_count()} cores, {platform.system()} {platform.machine()}, Python {platform.python_version()}\n")
    for part in parts:
        await getattr(comparison, part)()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, metavar="PATH", help="a checkout of an earlier commit, to run as well")
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--short", action="store_true", help="shorter rounds, and no crowd, restarts or rules")
    length.add_argument("--brief", action="store_true", help="only show that it all works; the figures mean nothing")
    parser.add_argument("--only", nargs="+", choices=FULL.parts, help="the parts to run")
    parser.add_argument("--chart", type=Path, metavar="FILE", help="draw the moves, as in docs/performance.svg")
    given = parser.parse_args()
    plan = BRIEF if given.brief else SHORT if given.short else FULL
    parts = given.only or plan.parts
    try:
        checkouts = [THIS, earlier(given.against)] if given.against else [THIS]
        if "moves" in parts:
            peers.install()
        runtime.run(run(Comparison(plan, checkouts, given.chart), parts))
    except (BenchError, OSError, subprocess.CalledProcessError) as error:
        raise SystemExit(f"bench: {error}") from None


if __name__ == "__main__":
    main()
