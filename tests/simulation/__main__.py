"""`python -m tests.simulation --hands 100000`, or `--seed S` to replay one run."""

import argparse
import gc
import sys
import time
from collections import Counter
from contextlib import suppress
from itertools import count

from tests.simulation.cluster import ClusterWorld
from tests.simulation.tournament import TournamentWorld
from tests.simulation.world import Violation, World


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.simulation")
    parser.add_argument("--hands", type=int, default=1000, help="run seeds until this many hands have finished")
    parser.add_argument("--first", type=int, default=0, help="the seed to begin with")
    parser.add_argument("--seed", type=int, help="run this seed alone")
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--cluster", dest="world", action="store_const", const=ClusterWorld, help="run several nodes")
    kind.add_argument(
        "--tournament", dest="world", action="store_const", const=TournamentWorld, help="run a tournament"
    )
    arguments = parser.parse_args()
    total = Counter()
    gc.freeze()
    gc.set_threshold(100_000)
    try:
        with suppress(KeyboardInterrupt):
            for seed in count(arguments.first) if arguments.seed is None else [arguments.seed]:
                total += (arguments.world or World)(seed).run()
                if total["seeds"] % 100 == 0:
                    print(f"{total['hands']:,} hands, up to seed {seed}", file=sys.stderr)
                if total["hands"] >= arguments.hands:
                    break
    except Violation as violation:
        sys.exit(str(violation))
    for name, number in sorted(total.items()):
        print(f"{number:>12,}  {name}")
    print(f"{total['hands']:,} hands, 0 violations, {time.process_time():.0f} CPU-seconds")


main()
