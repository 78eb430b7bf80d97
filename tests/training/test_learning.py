import numpy as np
import pytest
import torch

from landlord.ai.champion.critic import CRITIC
from landlord.ai.champion.hand_strength import AS_LANDLORD, AS_PEASANT, LANDLORD_LOGIT, hand_strength
from landlord.ai.champion.network import POLICY, forward, read_weights
from landlord.ai.packed import DECK, pack, size
from landlord.ai.table import NO_BIDS, Table
from landlord.arena.contest import Contest, run
from landlord.arena.report import report
from landlord.training import recipe as recipes
from landlord.training.deals import make_deals, opening
from landlord.training.nn.model import Net, from_arrays
from landlord.training.nn.optimiser import orthogonalised
from landlord.training.recipe import Recipe, TrainingError
from landlord.training.run import Run
from landlord.training.selfplay import bidder
from landlord.training.selfplay.ppo import fill_returns
from landlord.training.selfplay.simulator import SEEN

TINY = {"games": 8, "width": 8, "depth": 1, "decisions": 1000}


def against_random(folder):
    contest = Contest(str(folder / "policy.npz"), "random", 60)
    return report(contest, run(contest, 1))["overall"]["wp"]["mean"]


def test_a_few_seconds_of_self_play_beat_random(tmp_path, monkeypatch):
    monkeypatch.setattr(recipes, "LEARNING_RATE", 3e-3)  # a run this short can afford no gentler one
    training = Run(tmp_path, {"games": 64, "width": 32, "depth": 1, "decisions": 40_000}, "cpu")
    while not training.finished:
        training.round()
    training.save()
    assert against_random(tmp_path) > 0.7


def test_a_resumed_run_is_bit_for_bit_the_unbroken_one(tmp_path):
    def rounds(name, count, settings):
        (tmp_path / name).mkdir(exist_ok=True)
        training = Run(tmp_path / name, settings, "cpu")
        for _ in range(count):
            training.round()
        training.save()
        return torch.load(tmp_path / name / "checkpoint.pt")["tensors"]

    early = rounds("broken", 1, TINY)
    resumed, unbroken = rounds("broken", 2, {}), rounds("unbroken", 3, TINY)
    assert all(ours.equal(theirs) for ours, theirs in zip(resumed, unbroken, strict=True))
    assert not early[0].equal(resumed[0])


def test_a_run_that_diverges_stops_and_keeps_its_checkpoint(tmp_path, monkeypatch):
    training = Run(tmp_path, TINY, "cpu")
    training.save()
    monkeypatch.setattr(recipes, "LEARNING_RATE", float("inf"))
    with pytest.raises(TrainingError, match="diverged"):
        training.round()
    monkeypatch.undo()
    assert Run(tmp_path, {}, "cpu").round().entropy > 0


def test_a_save_that_fails_leaves_the_last_one_whole(tmp_path, monkeypatch):
    training = Run(tmp_path, TINY, "cpu")
    training.save()
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}

    def full_disk(_, file):
        file.write(b"half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(torch, "save", full_disk)
    with pytest.raises(TrainingError, match="No space left"):
        training.save()
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_run_from_the_shipped_weights_starts_as_them(tmp_path):
    training = Run(tmp_path, {"games": 32, "from_shipped": True}, "cpu")
    training.save()
    worlds = [opening(deal) for deal in make_deals(50, np.random.default_rng(0), auctions=1)]
    words = [table.open_words(deal) for table, deal in worlds]
    seen = [row[: SEEN // 8] for row in words]
    assert (forward(seen, tmp_path / "policy.npz") == forward(seen)).all()
    assert forward(words, tmp_path / "critic.npz")[:, -1] == pytest.approx(forward(words, CRITIC)[:, 0], abs=0.02)
    with pytest.raises(TrainingError, match="the shipped weights have --width 384 and --depth 5"):
        Run(tmp_path / "narrow", {"width": 8, "from_shipped": True}, "cpu")


def test_a_policy_reads_the_bids_only_if_it_was_trained_with_them(tmp_path):
    table, deal = opening(make_deals(1, np.random.default_rng(0))[0])
    words = [Table.after_auction(table.kitty, bids).words(deal[0]) for bids in (NO_BIDS, (0, 63, 63))]
    for auctions in (0, 1):
        (folder := tmp_path / str(auctions)).mkdir()
        training = Run(folder, {**TINY, "auctions": auctions}, "cpu")
        training.round()
        training.save()
        unheard, heard = forward(words, folder / "policy.npz")
        assert (unheard != heard).any() == auctions


def test_returns_stop_at_a_games_end_and_are_traced_before_it():
    rewards = torch.tensor([[0.0], [-2.0], [0.0], [0.0]])
    v, q = torch.tensor([[0.1], [0.2], [0.3], [0.4]]), torch.tensor([[0.5], [0.6], [0.7], [0.8]])
    returns = torch.zeros(4, 1)
    fill_returns(returns, rewards, v, q, torch.tensor(0.5))
    assert returns[:, 0].tolist() == pytest.approx([0.2 + 0.5 * (-2 - 0.6), -2, 0.4, 0.8])


def test_the_schedule_warms_up_and_then_fades():
    recipe = Recipe()
    assert recipe.schedule(0) == pytest.approx((1.5e-4, 0.03, 0.75, 0.1))
    assert recipe.schedule(recipe.decisions // 2) == pytest.approx((3e-4, (0.03 * 0.004) ** 0.5, 0.6, 0))
    assert recipe.schedule(recipe.decisions) == pytest.approx((0, 0.004, 0.6, 0))


def test_muon_evens_out_a_gradients_singular_values():
    torch.manual_seed(0)
    turned = torch.linalg.qr(torch.randn(2, 16, 16))[0] * torch.logspace(-1, 1, 16)
    values = torch.linalg.svdvals(orthogonalised(turned))
    assert 0.6 < values.min() < values.max() < 1.3


def test_the_bidders_deals_are_the_dealt_cards_and_their_scores():
    hands, scores = bidder.self_play(from_arrays(read_weights(POLICY)), 30, 0, "cpu")
    assert all([size(hand) for hand in (*deal, DECK - sum(deal))] == [17, 17, 17, 3] for deal in hands.tolist())
    assert (scores.sum(1) == 0).all()
    assert {2, -2} <= set(scores[:, 0].tolist()) <= {sign * 2 << bombs for sign in (1, -1) for bombs in range(14)}


def test_the_bidder_learns_what_wins_in_the_form_that_the_champion_reads(tmp_path):
    hands, _ = bidder.self_play(Net(SEEN, 8, 1), 1000, 0, "cpu")
    holds_red_joker = hands[:, :1] >= pack("R")
    arrays, right = bidder.fit(hands, torch.where(holds_red_joker, 1, -1) * torch.tensor([2.0, -1, -1]), 0)
    np.savez(tmp_path / "bidder.npz", **arrays)
    rich, poor = hand_strength(
        np.array([pack("3345667889TJJQK2R"), pack("3345667889TJJQKA2")]), tmp_path / "bidder.npz"
    )
    assert right > 0.97
    assert (rich[AS_LANDLORD], poor[AS_LANDLORD], rich[AS_PEASANT]) == pytest.approx((2, -2, 1), abs=0.6)
    assert rich[LANDLORD_LOGIT] > 0 > poor[LANDLORD_LOGIT]
