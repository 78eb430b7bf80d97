import copy
import json
import subprocess
import sys

import pytest

from landlord.ai import coach
from landlord.ai.fitting.calibration import calibration, played_hand
from landlord.cli.review import describe
from tests.support.records import played_record


@pytest.fixture(scope="module")
def record():
    return played_record(5, bidding="rob", doubling=True)


@pytest.fixture(scope="module")
def review(record):
    return coach.review(record, 1)


def test_random_play_earns_a_few_mistakes_with_the_costliest_first(record, review):
    assert len(review["chances"]) == len(record["moves"]) + 1
    assert all(0 <= chance <= 1 for chance in review["chances"])
    assert review["chances"][-1] == (record["result"]["scores"][1] > 0)
    costs = [mistake["cost"] for mistake in review["mistakes"]]
    assert 1 <= len(costs) <= 3 and costs == sorted(costs, reverse=True)
    for mistake in review["mistakes"]:
        move, earlier = record["moves"][mistake["move"]], record["moves"][: mistake["move"]]
        assert (move["seat"], move["cards"]) == (1, mistake["played"])
        held = set(record["hands"][1] + record["kitty"]) - {card for each in earlier for card in each["cards"]}
        assert set(mistake["better"]) <= held and mistake["better"] != mistake["played"]


def test_neither_hidden_cards_nor_later_moves_count(record, review):
    blind = copy.deepcopy(record)
    del blind["moves"][10:]
    played = {card for move in blind["moves"] for card in move["cards"]}
    places = [[place for place, card in enumerate(blind["hands"][seat]) if card not in played] for seat in (0, 2)]
    for left, right in zip(*places, strict=False):
        blind["hands"][0][left], blind["hands"][2][right] = blind["hands"][2][right], blind["hands"][0][left]
    assert blind["hands"] != record["hands"]
    assert [moment.chance for moment in coach.moments(blind, 1)] == review["chances"][:10]


def test_the_champions_own_play_has_no_mistakes():
    assert coach.review(played_hand(0, "champion"), 0)["mistakes"] == []


def test_the_chances_say_more_than_a_coin_and_are_not_far_out():
    bands, brier = calibration(40, "network")
    assert brier < 0.22
    assert all(abs(band.said - band.won) < max(0.15, 2 * band.margin) for band in bands)


def test_a_seat_must_exist(record):
    with pytest.raises(ValueError, match="seat must be 0, 1 or 2"):
        coach.review(record, 3)


def run(*arguments):
    return subprocess.run([sys.executable, "-m", "landlord", "review", *arguments], capture_output=True, text=True)


def test_the_command_prints_the_same_review_from_a_file_as_people_save_it(record, review, tmp_path):
    renamed = copy.deepcopy(record)
    renamed["players"][1]["name"] = "a\x1b[2Jb"
    path = tmp_path / "hand.json"
    path.write_text(json.dumps(renamed, indent=2, sort_keys=True), "utf-16", newline="\r\n")
    assert json.loads(run(path, "--seat", "1", "--json").stdout) == [review]
    report = describe(renamed, review)
    assert report.startswith("Seat 1, a\\x1b[2Jb: ")
    assert report.count("<- better") == len(review["mistakes"])


def test_the_command_refuses_with_one_line(record, tmp_path):
    path = tmp_path / "hand.json"
    path.write_text(json.dumps(record | {"moves": record["moves"][:-1]}))
    for done, cause in [(run(path), "is not a true record"), (run(path, "--seat", "3"), "--seat must be 0, 1 or 2")]:
        assert (done.returncode > 0, done.stdout, done.stderr.count("\n")) == (True, "", 1)
        assert cause in done.stderr
