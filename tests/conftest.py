import asyncio
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from tests.support.players import Player
from tests.support.server import Server

# Set before NumPy loads: beside other test workers, BLAS threads spin and make the AI ten times slower.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
# A run in a shell's background ignores Ctrl-C, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
# Reviews and the solver run at the lowest priority, and would starve beside busy tests at the normal one.
os.nice(max(0, 15 - os.nice(0)))

pytest_plugins = ["tests.support.services"]

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _refuse_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _refuse_skip((yield))


def _refuse_skip(report):
    if report.skipped:
        report.outcome, report.longrepr = "failed", f"no test may skip: {report.longrepr}"
    return report


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A server that a module's tests share. Its clocks never run out, and its bots move at once."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
    assert "Traceback" not in running.output, running.output


@pytest.fixture
async def connect():
    """`await connect(server)` gives a connected Player: a new guest, or another tab of `guest`."""
    players = []

    async def connected(server, name="guest", guest=None, transport="websocket"):
        players.append(Player(server, guest or server.guest(name), transport))
        player = players[-1]
        await player.connect()
        return player

    yield connected
    await asyncio.gather(*(player.drop() for player in players))
    assert not [fault for player in players for fault in player.faults]
