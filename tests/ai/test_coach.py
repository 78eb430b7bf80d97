import copy
import json
import subprocess
import sys

import numpy as np
import pytest

from landlord import ai, solver
from landlord.ai import coach
from landlord.ai.coach import calls, plays, summary
from landlord.ai.coach.course import deal_of
from landlord.ai.coach.moments import moments
from landlord.ai.fitting.calibration import calibration, logistic_regression, played_hand
from landlord.arena.game import ArenaHand, ArenaRules
from landlord.cli.review import describe, describe_move
from landlord.records.verify import replay
from landlord.rules.answers import PlayCards
from landlord.rules.cards import ranks_of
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
    del blind["moves"][17:]
    played = {card for move in blind["moves"] for card in move["cards"]}
    places = [[place for place, card in enumerate(blind["hands"][seat]) if card not in played] for seat in (0, 2)]
    for left, right in zip(*places, strict=False):
        blind["hands"][0][left], blind["hands"][2][right] = blind["hands"][2][right], blind["hands"][0][left]
    assert blind["hands"] != record["hands"]
    assert [moment.chance for moment in moments(blind, 1)] == review["chances"][:17]
    assert calls.reviewed(blind, 1) == review["calls"]
    costs = [each.cost for each in plays.judged(blind, list(moments(blind, 1)))]
    assert costs and costs == [play["cost"] for play in review["plays"] if play["move"] < 17]


def test_every_choice_has_ranked_alternatives_and_each_a_legal_line(record, review):
    hands = replay(record, deal_of(record))
    free = [index for index, move in enumerate(record["moves"]) if move["seat"] == 1 and hands[index].legal()[1:]]
    assert [play["move"] for play in review["plays"]] == free
    for play in review["plays"]:
        alternatives, before = play["alternatives"], hands[play["move"]]
        chances = [each["chance"] for each in alternatives]
        assert len({ranks_of(each["cards"]) for each in alternatives}) == len(chances) >= 2
        assert chances == sorted(chances, reverse=True)
        [played], [advised] = ([each for each in alternatives if each[mark]] for mark in ("played", "advised"))
        assert played["cards"] == record["moves"][play["move"]]["cards"]
        assert play["cost"] == pytest.approx(advised["chance"] - played["chance"])
        for each in alternatives:
            hand = before
            for move in each, *each["line"]:
                hand = hand.after(PlayCards(tuple(move["cards"])))
            assert len(each["line"]) == plays.LINE or hand.result


def hand_among(players, number):
    return ArenaHand(players, f"{number:064x}", ArenaRules("points")).record()


def test_a_bid_of_3_on_a_hopeless_hand_is_a_mistake_however_well_it_is_played():
    record = hand_among([lambda view: 3 if view["turn"]["kind"] == "bid" else ai.choose(view)] * 3, 36)
    review = coach.review(record, 1)
    [bid] = review["calls"]
    assert review["chances"][0] < 0.05 and review["mistakes"] == []
    assert (bid["said"], bid["advised"], bid["mistake"], review["grade"]) == (3, 0, True, "poor")
    assert bid["cost"] > 4 and [option["value"] for option in bid["options"]] == [0, 1, 2, 3]
    assert "bid 3  <- better: no bid" in describe(record, review)


def test_a_double_on_a_weak_hand_costs_what_it_adds_to_the_loss(review):
    double = review["calls"][-1]
    assert (double["kind"], double["said"], double["advised"], double["mistake"]) == ("double", 2, 1, True)
    assert double["options"] == [{"value": 1, "points": 0}, {"value": 2, "points": -double["cost"]}]


def test_passing_every_turn_with_both_jokers_is_not_praised_and_hindsight_finds_the_last_chance():
    club, passer = lambda view: ai.choose(view, "club"), lambda view: 0 if view["turn"]["kind"] == "bid" else []
    record = hand_among([club, passer, club], 31)
    review = coach.review(record, 1)
    assert {"BJ", "RJ"} <= set(record["result"]["remaining"][1]) and review["chances"][0] > 0.7
    assert review["mistakes"] and summary.grade(record, [], plays.judged(record, list(moments(record, 1)))) == "poor"

    lost_by = review["hindsight"]["lost_by"]
    course = list(moments(record, 1))[lost_by["move"]].course
    beat = course.table.owner, course.history[-1] or course.history[-2]
    winning = solver.winning_moves(course.hands, course.table.turn, beat)
    assert ranks_of(lost_by["better"]) in winning and "" not in winning
    assert f"In hindsight, with all cards open: move {lost_by['move'] + 1} lost the hand" in describe(record, review)


def turns(*costs, spread=0.2):
    """Judged moves with these costs, each beside a move that is `spread` worse."""
    for move, cost in enumerate(costs):
        advised = {"cards": ["3S"], "chance": 0.5, "played": not cost, "advised": True}
        played = [{"cards": [], "chance": 0.5 - cost, "played": True, "advised": False}] if cost else []
        worst = {"cards": ["4S"], "chance": 0.5 - cost - spread, "played": False, "advised": False}
        yield plays.Judged({"move": move, "cost": cost, "alternatives": [advised, *played, worst]}, clear=True)


@pytest.mark.parametrize(
    ("judged", "by", "grade", "small"),
    [
        ([*turns(*[0.02] * 16)], "player", "poor", 0.32),
        ([*turns(0, 0, 0, 0, 0.02, 0.02)], "player", "fair", 0.04),
        ([*turns(-0.5, *[0.02] * 10)], "player", "poor", 0.17),
        ([*turns(0, 0, 0, 0, 0.01, -0.01)], "player", "good", None),
        ([*turns(0, 0, 0, 0)], "stand_in", "untested", None),
        ([*turns(0, 0, 0, 0, spread=0)], "player", "untested", None),
        ([*turns(*[0.001] * 16)], "player", "untested", None),
        ([], "player", "untested", None),
    ],
    ids=["many leaks", "two leaks", "one lucky move", "noise", "stand-in", "hopeless", "never agrees", "no choice"],
)
def test_small_losses_add_up_and_praise_must_be_earned(judged, by, grade, small):
    assert summary.mistakes(judged) == []
    assert summary.grade({"moves": [{"by": by}] * 16}, [], judged) == grade
    assert (summary.small_losses(judged, []) or {}).get("cost") == small


def test_the_champions_own_play_is_praised():
    review = coach.review(played_hand(0, "champion"), 2)
    assert (review["grade"], review["mistakes"], review["small_losses"]) == ("good", [], None)


def test_the_regression_finds_a_planted_correction():
    rng = np.random.default_rng(0)
    terms, planted = rng.normal(size=(20_000, 3)), np.array([0.9, -0.4, 0.2])
    outcomes = rng.random(len(terms)) < 1 / (1 + np.exp(-terms @ planted))
    assert logistic_regression(terms, outcomes) == pytest.approx(planted, abs=0.05)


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
    assert report.count("<- better") == len(review["mistakes"]) + sum(call["mistake"] for call in review["calls"])
    worst = describe_move(record, review, review["mistakes"][0]["move"])
    assert (worst.count("(played)"), worst.count("(the coach's move)")) == (1, 1) and "then " in worst


def test_the_command_refuses_with_one_line(record, tmp_path):
    path = tmp_path / "hand.json"
    (whole := tmp_path / "whole.json").write_text(json.dumps(record))
    path.write_text(json.dumps(record | {"moves": record["moves"][:-1]}))
    for done, cause in [
        (run(path), "is not a true record"),
        (run(path, "--seat", "3"), "--seat must be 0, 1 or 2"),
        (run(whole, "--move", "0"), "--move must be from 1 to"),
    ]:
        assert (done.returncode > 0, done.stdout, done.stderr.count("\n")) == (True, "", 1)
        assert cause in done.stderr
