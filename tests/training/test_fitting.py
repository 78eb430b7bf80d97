from collections import Counter

import numpy as np
import pytest
import torch

from landlord.ai.actions import ACTIONS
from landlord.ai.champion.belief import sample_deals, unknowns
from landlord.ai.champion.candidates import expected_gain
from landlord.ai.champion.critic import CRITIC
from landlord.ai.champion.hand_strength import BIDDER
from landlord.ai.champion.network import POLICY, WEIGHTS, features, forward, perceptron, read_weights
from landlord.ai.champion.reweighting import SMALL_POLICY
from landlord.ai.champion.stakes import CASUAL, STAKES
from landlord.ai.table import SEEN_WORDS
from landlord.training.fitting import belief, candidates, casual, small_policy, stakes
from landlord.training.fitting.files import save_compressed, save_halves
from landlord.training.fitting.games import NO_WAY, Decisions, self_play
from landlord.training.fitting.weights import fit_weights
from tests.ai.positions import position


@pytest.fixture(scope="module")
def games():
    return self_play(POLICY, 120, np.random.default_rng(7))


@pytest.fixture(scope="module")
def belief_net(games):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(belief, "BATCH", 256)
        return belief.fit_belief(games.decisions, seed=0)


@pytest.fixture(scope="module")
def trail(games):
    return stakes.BombDecisions(games, CRITIC)


def test_the_belief_network_learns(games, belief_net):
    rows = np.flatnonzero(games.decisions.words[:, 5] == 0)[::5]
    assert belief_net(rows) < belief.BeliefNet(games.decisions)(rows) - 0.2


def test_numpy_draws_each_hand_as_often_as_pytorch_finds_it_likely(belief_net, tmp_path, monkeypatch):
    save_compressed(tmp_path / "belief.npz", belief_net.arrays())
    at = position("3344789", "579Q", "566K", moves=["44", "", "66"])
    table, dealt, draws = at.table, at.dealt, 20_000
    hidden = features([table.words(dealt)])
    deals = sample_deals(table, dealt, hidden[0], draws, np.random.default_rng(0), tmp_path / "belief.npz")
    pool, _, known = unknowns(table, dealt)
    for deal, drawn in Counter(deals).most_common(4):
        words, history = (np.array([row], np.uint64) for row in (table.open_words(deal), table.history_words()))
        decision = Decisions(words, history, hidden, None, *np.array([[pool], [deal[1] - known], [NO_WAY], [0]]))
        monkeypatch.setattr(belief_net, "_decisions", decision)
        monkeypatch.setattr(belief_net._bits, "_words", np.hstack([words[:, :SEEN_WORDS], history]))
        with torch.no_grad():
            assert drawn / draws == pytest.approx(torch.exp(-belief_net(np.array([0]))).item(), abs=0.006)


def test_a_target_is_the_gap_between_points_and_reward_where_the_game_ends_or_the_rule_takes_over(trail):
    targets = trail.targets(np.zeros((len(trail.reward), 2), np.float32), lam=1)
    for peasants, sign in ((0, 1), (1, -1)):
        for row in np.flatnonzero(trail.has_bombs):
            for later in range(row, len(trail.reward)):
                stake, reward = 2 ** trail.bombs[later], trail.reward[later]
                if trail.way_out[later] != NO_WAY and trail.peasant_turn[later] == peasants:
                    points = sign * stake * 2 ** trail.way_out[later]
                elif not trail.has_bombs[later]:
                    points = stake * reward / (1 + trail.bombs[later] / 2)
                elif trail.last[later]:
                    won, bombs = trail.won[later], trail.final_bombs[later]
                    points, reward = won * 2**bombs, won * (1 + bombs / 2)
                else:
                    continue
                break
            gap = points / 2 ** trail.bombs[row] - reward / (1 + trail.bombs[row] / 2)
            assert targets[row, peasants] == pytest.approx(gap, abs=1e-4)


def test_the_fitted_and_the_shipped_stakes_both_explain_that_gap(trail, tmp_path, monkeypatch):
    monkeypatch.setattr(stakes, "BATCH", 64)
    save_compressed(tmp_path / "stakes.npz", stakes.fit_stakes(trail, seed=0))
    inputs = trail.inputs.astype(np.float32)
    for predicted in (perceptron(inputs, tmp_path / "stakes.npz"), perceptron(inputs, STAKES)):
        targets = trail.targets(predicted, lam=1)[trail.has_bombs]
        assert np.mean((targets - predicted[trail.has_bombs]) ** 2) < 0.8 * np.mean(targets**2)


def test_a_casual_target_is_the_score_in_stakes_unless_a_stray_move_came_between():
    steps = casual.Steps(
        inputs=None,
        peasants=None,
        stake=np.array([1, 2, 2, 1, 2, 2]),
        explored=np.array([False, False, False, False, True, False]),
        last=np.array([False, False, True, False, False, True]),
        points=np.array([4, 4, 4, -2, -2, -2]),
    )
    predicted = np.array([9, 1, 1.5, 9, 0.5, 9])
    assert steps.targets(predicted, lam=1).tolist() == [4, 2, 2, 1, 0.5, -1]
    assert steps.targets(predicted, lam=0).tolist() == [2, 1.5, 2, 1, 0.5, -1]


def test_the_fitted_and_the_shipped_casual_network_both_explain_the_score(tmp_path, monkeypatch):
    monkeypatch.setattr(casual, "BATCH", 64)
    steps = casual.play_casual_games(WEIGHTS, 200, np.random.default_rng(3))
    save_compressed(tmp_path / "casual.npz", casual.fit_casual(steps, seed=0))
    real = steps.points / steps.stake
    for path in (tmp_path / "casual.npz", CASUAL):
        predicted = np.choose(steps.peasants, perceptron(steps.inputs.astype(np.float32), path).T)
        assert np.mean((real - predicted) ** 2) < 0.8 * np.var(real)


def test_the_fitted_and_the_shipped_small_policy_both_choose_as_the_policy_does(games, tmp_path, monkeypatch):
    monkeypatch.setattr(small_policy, "BATCH", 512)
    save_compressed(tmp_path / "mimic.npz", small_policy.fit_small_policy(games.decisions, POLICY, seed=0).arrays())
    legal = np.unpackbits(games.decisions.legal, axis=1, count=ACTIONS)
    wanted, fitted, shipped = (
        np.where(legal, forward(games.decisions.words[:, :SEEN_WORDS], path), -np.inf).argmax(1)
        for path in (POLICY, tmp_path / "mimic.npz", SMALL_POLICY)
    )
    assert np.mean(1 / legal.sum(1)) < 0.4 < 0.7 < min(np.mean(fitted == wanted), np.mean(shipped == wanted))


def test_the_fitted_and_the_shipped_candidate_network_both_find_most_of_the_gain_in_a_quarter_of_the_moves(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(candidates, "BATCH", 32)
    inputs, gains = found = candidates.examples(WEIGHTS, 60, np.random.default_rng(3))
    save_compressed(tmp_path / "triage.npz", candidates.fit_candidates(found, seed=0))
    for expected in (expected_gain(inputs, tmp_path / "triage.npz"), expected_gain(inputs)):
        assert gains[expected > np.quantile(expected, 0.75)].sum() > gains.sum() / 2


def test_a_policy_is_saved_without_loss(tmp_path):
    weights = {"head": np.random.default_rng(0).normal(size=(5, 7)).astype(np.float16).astype(np.float32)}
    save_halves(tmp_path / "policy.npz", weights)
    assert np.array_equal(read_weights(tmp_path / "policy.npz")["head"], weights["head"])


def test_fitting_writes_every_shipped_file_in_its_shape(tmp_path):
    fit_weights(POLICY, CRITIC, BIDDER, tmp_path, games=10)
    for shipped in WEIGHTS.iterdir():
        made, expected = read_weights(tmp_path / shipped.name), read_weights(shipped)
        assert {name: array.shape for name, array in made.items()} == {name: a.shape for name, a in expected.items()}
        assert all(np.isfinite(array).all() for array in made.values())


def test_the_inputs_that_a_file_drops_are_never_set(games, tmp_path):
    weights = read_weights(CRITIC)
    whole = weights | {"embed": weights["embed"] + np.float32(0.01)}
    np.savez(tmp_path / "whole.npz", **whole)
    save_compressed(tmp_path / "cut.npz", whole)
    assert not read_weights(tmp_path / "cut.npz")["embed"].any(1).all()
    words = games.decisions.words
    assert np.array_equal(forward(words, tmp_path / "whole.npz"), forward(words, tmp_path / "cut.npz"))


def test_fitting_will_not_overwrite_its_input(tmp_path):
    with pytest.raises(ValueError, match="would overwrite"):
        fit_weights(POLICY, tmp_path / "critic.npz", BIDDER, tmp_path, games=10)
