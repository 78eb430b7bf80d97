import csv
import json

import pytest

from landlord.protocol import tournaments
from landlord.server.spreadsheet import csv_file
from tests.browser.support import ROOT


def read_back(*cells):
    file = csv_file([cells])
    assert file.startswith(b"\xef\xbb\xbf")
    [row] = csv.reader(file.decode("utf-8-sig").splitlines(), quoting=csv.QUOTE_NONNUMERIC)
    return row


@pytest.mark.parametrize("name", ["小明", "Zoë 2", 'Ann, "the bomb"', "🐉 龙", "a;=1+1", "Truest", "May", "三月兔"])
def test_an_ordinary_name_is_kept(name):
    assert read_back(name, -6, 37.5) == [name, -6, 37.5]


@pytest.mark.parametrize(
    "name",
    [
        "=1+1",
        "+86",
        "-x",
        "@SUM(A1)",
        "\uff1d1+1",
        "\u200b=1",
        "007",
        "1e5",
        "3月5日",
        "TRUE",
        "Mar 5",
        "#N/A",
        "十月一日",
    ],
)
def test_a_name_that_a_spreadsheet_would_run_or_convert_stays_text(name):
    assert read_back(name) == [f"'{name}"]


def test_the_page_states_the_servers_limits():
    limits = json.loads((ROOT / "web/src/tournaments/limits.json").read_text())
    assert limits == {name: getattr(tournaments, f"MAX_{name.upper()}") for name in limits}
