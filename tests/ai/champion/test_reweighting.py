from functools import cache

import numpy as np
import pytest

from landlord.ai.champion.belief import sample_deals
from landlord.ai.champion.network import features, finish_moves, forward
from landlord.ai.champion.play import best_moves
from landlord.ai.champion.reweighting import (
    EPSILON,
    INVERSE_TEMPERATURE,
    SMALL_POLICY,
    WeightedDeals,
    likelihoods,
    reweight,
)
from landlord.ai.packed import size, unpack, without
from landlord.ai.position import read_position
from landlord.training.fitting.games import random_deal
from landlord.training.fitting.sparring import CasualGame
from tests.ai.positions import position


@cache
def late_positions(careless_seat=None):
    """Positions with about 30 cards left in the policy's games, each with the real deal and 96 guesses at it."""
    rng, found = np.random.default_rng(11), []
    while len(found) < 40:
        (table, deal), history = random_deal(rng), []
        while not table.over and sum(table.sizes) > 30:
            if table.turn == careless_seat:
                table = table.after_move(CasualGame(table, deal, False, carelessness=1).casual_move(rng))
            else:
                (table,) = finish_moves([(table, deal[table.turn])])
            history.append(unpack(table.recent[0]))
        if not table.over:
            at = read_position(unpack(table.hand(deal[table.turn])), table.turn, unpack(table.kitty), history)
            found.append((at, deal, sample_deals(table, at.dealt, features([table.words(at.dealt)])[0], 96, rng)))
    return found


def test_a_chance_is_the_small_policys_on_the_view_that_the_seat_had():
    kickers = 0
    for at, deal, guesses in late_positions():
        choices, deals = at.others_actions, [deal, *guesses[:2]]
        for (table, action), predicted in zip(choices, likelihoods(choices, np.array(deals)), strict=True):
            kickers += bool(table.left)
            for dealt, chance in zip((each[table.turn] for each in deals), predicted.T, strict=True):
                legal, odds = (
                    list(table.legal(dealt)),
                    np.exp(INVERSE_TEMPERATURE[:, 0] * forward([table.words(dealt)], SMALL_POLICY)),
                )
                softmax, epsilon = odds[:, action] / odds[:, legal].sum(1), EPSILON[:, 0]
                assert chance == pytest.approx((1 - epsilon) * softmax + epsilon / len(legal), abs=0.02)  # rounding
    assert kickers > 10


def test_it_misplaces_fewer_cards_than_the_guesses_that_it_is_given():
    rng, before, after = np.random.default_rng(0), 0, 0
    for at, deal, guesses in late_positions():
        seat, (kept, weights, _) = at.role - 1, reweight(np.array(guesses), at.others_actions, rng)
        before += np.mean([size(without(guess[seat], deal[seat])) for guess in guesses])
        after += weights @ [size(without(guess[seat], deal[seat])) for guess in kept.tolist()]
    assert after < 0.9 * before


@pytest.mark.parametrize("careless_seat", [None, 0, 2])
def test_it_tells_a_careless_seat_from_a_strong_one(careless_seat):
    rng, output = np.random.default_rng(0), {0: [], 1: [], 2: []}
    for at, _, guesses in late_positions(careless_seat):
        _, weights, casual = reweight(np.array(guesses), at.others_actions, rng)
        for seat in {0, 1, 2} - {at.role}:
            output[seat].append(weights @ casual[:, seat])
    for seat, predicted in output.items():
        assert np.mean(predicted) > 0.4 if seat == careless_seat else np.mean(predicted) < 0.2


def test_a_casual_partner_is_no_casual_opponent():
    guesses = WeightedDeals(np.zeros((2, 3)), np.array([0.75, 0.25]), np.array([[0, 1, 0.2], [0.4, 1, 0.2]]))
    assert [guesses.casual_opponents(role) for role in range(3)] == pytest.approx([0.6, 0.1, 0.1])


def test_moves_that_no_deal_explains_still_leave_guesses_and_a_legal_answer():
    at = position("3456789TJQKA22", "34567QQBR", "5566778A2", moves=["9", "R", "", "", "5", "", ""])
    at = position("3456789TJQKA22", "34567QQBR", "5566778A2", moves=[*at.history, "Q", "", "K", "", ""])
    rng = np.random.default_rng(0)
    guesses = sample_deals(at.table, at.dealt, features([at.table.words(at.dealt)])[0], 96, rng)
    weights = reweight(np.array(guesses), at.others_actions, rng).weights
    assert (weights.min() > 0, weights.sum()) == (True, pytest.approx(1))
    assert best_moves([at])[0] in [play.ranks for play in at.plays]


def test_thinning_keeps_the_heavy_deals_and_the_weighted_mean():
    weights = np.array([30, 20, *[1] * 50]) / 100
    whole, rng = WeightedDeals(np.arange(52)[:, None], weights, np.arange(52)[:, None] / 52), np.random.default_rng(0)
    resampled = [whole.resampled(12, rng) for _ in range(500)]
    assert all(len(deals) == 12 and {0, 1} <= set(deals[:, 0]) for deals, _, _ in resampled)
    assert all(np.array_equal(casual, deals / 52) for deals, _, casual in resampled)
    means = [kept @ deals[:, 0] for deals, kept, _ in resampled]
    assert np.mean(means) == pytest.approx(weights @ np.arange(52), rel=0.05)
