"""CPU for each move on 1, 2, 3 and 5 nodes, by program: `python -m benchmarks.cluster`."""

import argparse
import asyncio
import sys
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

from deploy.programs import Nats, Postgres
from landlord.loadtest.load import Load, measure
from landlord.loadtest.people import People
from landlord.loadtest.processes import Child, Meter


class Unsteered(People):
    """The worst case: a desk's three players stay on three nodes, as programs do."""

    steers = False


async def run(kind: type[People], count: int, folder: Path, postgres: Postgres, nats: Nats, load: Load) -> str:
    """A row of the table. A desk's three players start on as many different nodes as there are."""
    database = postgres.create_database(f"{kind.__name__.lower()}{count}")
    flags = ["--port={port}", "--rate-limits=false", f"--db={database}"]
    async with AsyncExitStack() as stack:
        nodes = []
        for _ in range(count):
            command = [sys.executable, "-m", "landlord", "serve", *flags, f"--nats={nats.url}"]
            nodes.append(await stack.enter_async_context(Child(command, Path(tempfile.mkdtemp(dir=folder)))))
        pids = [node.process.pid for node in nodes]
        assert postgres.process and nats.process
        meters = [Meter(each) for each in (pids, [postgres.process.pid], [nats.process.pid])]
        readings: list[list[float]] = []
        measuring = asyncio.create_task(measure(kind, [node.address for node in nodes], pids, load))
        while not measuring.done():
            readings.append([meter.read()[0] for meter in meters])
            await asyncio.wait([measuring], timeout=1)
    figures = measuring.result()
    # The driver gives the nodes' figure; the others' follow from their share over the same last seconds.
    spent = [late - early for early, late in zip(readings[-int(load.seconds)], readings[-2], strict=True)]
    costs = " | ".join(f"{(figures.cpu_us_per_move or 0) * seconds / spent[0]:.0f}" for seconds in spent)
    name = f"{count}, unsteered" if kind is Unsteered else count
    return f"| {name} | {figures.moves_per_second:.0f} | {costs} | {figures.p50_ms} | {figures.p99_ms} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--desks", type=int, default=150)
    parser.add_argument("--pace", type=float, default=0.4, help="seconds between two moves at a desk")
    parser.add_argument("--seconds", type=int, default=20)
    parser.add_argument("--nodes", type=int, nargs="+", default=[1, 2, 3, 5])
    given = parser.parse_args()
    load = Load(given.desks, max(given.seconds, 5), given.pace)
    print("| nodes | moves a second | µs in nodes | µs in PostgreSQL | µs in NATS | p50 ms | p99 ms |")
    with tempfile.TemporaryDirectory() as name, Nats(Path(name, "nats")) as nats:
        postgres = Postgres(Path(name, "postgres"))
        try:
            postgres.start()
            for kind, count in [*((People, count) for count in given.nodes), (Unsteered, max(given.nodes))]:
                print(asyncio.run(run(kind, count, Path(name), postgres, nats, load)), flush=True)
        finally:
            postgres.erase()


if __name__ == "__main__":
    main()
