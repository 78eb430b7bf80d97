import pytest

from tests.support.server import Server


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(
        tmp_path_factory.mktemp("server"), break_seconds=0, daily_boards=2, time_zone="Asia/Shanghai"
    ) as running:
        yield running
    assert "Traceback" not in running.output, running.output
