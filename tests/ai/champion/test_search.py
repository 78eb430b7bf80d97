import numpy as np
import pytest

from landlord.ai.champion.critic import evaluate
from landlord.ai.champion.network import finish_moves
from landlord.ai.champion.play import best_moves
from landlord.ai.champion.playout import play_on
from landlord.ai.champion.reweighting import WeightedDeals
from landlord.ai.champion.search import COEFFICIENTS, start_searches
from landlord.ai.champion.stakes import scores
from landlord.ai.fitting import credit
from landlord.ai.packed import pack, unpack
from landlord.training.fitting.games import random_deal
from landlord.training.fitting.sparring import CasualGame, random_game
from tests.ai.positions import position


def world(*hands, bombs=0):
    table = position(*hands).table._replace(bombs=bombs)
    return table, tuple(pack(hand) + played for hand, played in zip(hands, table.played, strict=True))


@pytest.mark.parametrize(
    ("hands", "bombs", "points"),
    [
        (("334444", "5678JK", "99TQ2"), 0, 2),
        (("334444", "5678JK", "99TQ2"), 2, 8),
        (("334444", "5555JK", "99TQ2"), 0, 1),  # it must go out as four with two
        (("34444BR", "5678JK", "99TQ2"), 1, 8),
    ],
)
def test_a_certain_way_out_is_worth_its_bombs_exactly(hands, bombs, points):
    assert scores([world(*hands, bombs=bombs)], [False]).tolist() == [[points, points]]


def test_a_finished_hand_is_worth_its_score_to_each_side():
    table, deal = world("3", "4", "5", bombs=2)
    assert scores([(table.after_move("3"), deal)] * 2, [False, True]).tolist() == [[4, 4], [-4, -4]]


def test_with_no_bomb_left_the_points_are_the_critics_reward_at_the_stake_so_far():
    plain = world("35789TJA", "46QQ2", "55KR", bombs=2)
    assert scores([plain], [False])[:, 0] == pytest.approx(evaluate([plain]).reward / 2 * 4)


def test_the_points_are_foreseen_better_than_by_the_critic_alone():
    rng = np.random.default_rng(5)
    dealt = [each for each in (random_deal(rng) for _ in range(300)) if each[0].bombs_remain(each[1])]
    worlds = [(table, deal) for table, (_, deal) in zip(play_on(dealt, 12), dealt, strict=True)]
    landlords = [False] * len(worlds)
    outcomes = scores(list(zip(play_on(worlds, 200), (deal for _, deal in worlds), strict=True)), landlords)[:, 0]
    foreseen, reward = scores(worlds, landlords)[:, 0], evaluate(worlds).reward
    assert np.mean((foreseen - outcomes) ** 2) < 0.8 * np.mean((reward - outcomes) ** 2)


def test_the_points_against_casual_opponents_are_foreseen_better_than_by_expecting_strong_ones():
    rng = np.random.default_rng(5)
    games = [random_game(rng).played_on(8, rng) for _ in range(200)]
    outcomes = [bout.played_on(200, rng).points for bout in games]
    foreseen = scores([(bout.table, bout.deal) for bout in games], [bout.peasants for bout in games])
    strong_error, casual_error = np.mean((foreseen.T - outcomes) ** 2, axis=1)
    assert casual_error < 0.8 * strong_error


def test_a_game_that_is_lost_stays_lost_whatever_our_side_still_holds():
    table, deal = world("3", "BR", "5")
    assert CasualGame(table.after_move("3"), deal, peasants=True, carelessness=0).points == -1


@pytest.mark.parametrize("casual", [0, 1])
def test_it_heeds_the_value_that_fits_its_opponents(casual, monkeypatch):
    monkeypatch.setattr(WeightedDeals, "casual_opponents", lambda *_: casual)
    at = position("555579TJQK2", "3468AAAAJ", "33466789TQ")
    search = start_searches([at])[1][0]
    choice, *challengers = search.actions
    points = np.zeros((len(search.actions), len(search.next_worlds(3)) // len(search.actions), 2))
    points[1, :, 0] = points[2, :, 1] = 1
    search.record(points.reshape(-1, 2))
    search.prune(0)
    assert search.actions[:2] == [choice, challengers[casual]]


def test_it_sheds_a_loose_card_first_rather_than_be_left_to_spend_its_bomb_as_four_with_two():
    at = position("555579TJQK2", "3468AAAAJ", "33466789TQ")
    assert unpack(finish_moves([(at.table, at.dealt)])[0].recent[0]) == "9TJQK"
    assert best_moves([at])[0] in ("7", "2")


@pytest.mark.parametrize(("casual", "games"), [(False, 40), (True, 80)])
def test_the_evidence_foretells_what_a_move_gains_in_the_real_deal(casual, games):
    trials = credit.trials(games, casual, np.random.default_rng(2))
    foretold = np.clip(trials[:, :-1] @ COEFFICIENTS[int(casual)], -0.1, 0.1)
    real = np.clip(trials[:, -1], -1, 1)  # bombs would swamp it
    assert np.corrcoef(foretold, real)[0, 1] > 2 / len(trials) ** 0.5  # two standard errors above chance


def test_the_regression_finds_a_planted_credit():
    rng = np.random.default_rng(0)
    evidence, planted = rng.random((2000, 5)), COEFFICIENTS[1]
    found, errors = credit.regression(np.column_stack([evidence, evidence @ planted + rng.normal(0, 0.05, 2000)]))
    assert (abs(found - planted) < 4 * errors).all()
    assert errors.max() < 0.01
