"""The simulator and the PyTorch networks against the Python and NumPy that play with their weights."""

import random

import numpy as np
import pytest
import torch

from landlord.ai import packed
from landlord.ai.actions import ACTIONS, BODIES, KICKER
from landlord.ai.champion.network import POLICY, forward, read_weights
from landlord.rules.cards import RANKS
from landlord.training.deals import make_deals, opening
from landlord.training.nn.model import Net, from_arrays
from landlord.training.recipe import TrainingError
from landlord.training.selfplay import simulator
from landlord.training.selfplay.simulator import KITTY, LOOK, OPEN, SEEN, Simulator, is_weak, legal_mask, side


def clump(games, chance):
    """Deal like a lazy shuffler, for the planes and bombs that fair deals seldom have."""
    place = {rank: chance.random() for rank in RANKS}
    deck = "".join(sorted(packed.unpack(packed.DECK), key=lambda rank: place[rank] + chance.gauss(0, 0.04)))
    games.state[0, :4] = torch.tensor([packed.pack(part) for part in (deck[:20], deck[20:37], deck[37:], deck[:3])])
    games.step(torch.tensor([LOOK]))


def in_mid_game(tables, **shares):
    games = Simulator(make_deals(tables, np.random.default_rng(1), **shares), 1, "cpu")
    torch.manual_seed(0)
    for _ in range(45):
        games.step(torch.multinomial(legal_mask(games.rows).float(), 1)[:, 0])
    return games


def test_every_decision_has_the_players_own_choices_inputs_and_result():
    chance, taken, springs = random.Random(0), set(), set()
    for seed in range(300):
        deals = make_deals(1, np.random.default_rng(seed), auctions=0.75)
        games, plays = Simulator(deals, seed, "cpu"), [0, 0, 0]
        if seed % 2:
            clump(games, chance)
        deal, table = games.state[0, :3].tolist(), opening(deals[0])[0]._replace(kitty=int(games.state[0, KITTY]))
        while not table.over:
            legal = table.legal(deal[table.turn])
            timid = legal[0] == 0 and seed % 5 == bool(table.turn)  # One side only passes, for a spring.
            action = 0 if timid else chance.choice(legal)
            if len(legal) > 1:
                assert games.results[0] == 0
                assert legal_mask(games.rows)[0].nonzero()[:, 0].tolist() == list(legal)
                assert games.rows[0, :OPEN].view(torch.int64).tolist() == table.open_words(deal)
                assert side(games.rows)[0] == (-1 if table.turn else 1)
                games.step(torch.tensor([action]))
            taken.add(action)
            plays[table.turn] += 0 < action < KICKER
            table = table.after(action)
        spring = plays[0] == 1 if table.owner else plays[1:] == [0, 0]
        assert games.results[0] == (1 + table.bombs + spring) * (-1 if table.owner else 1)
        springs.add((spring, bool(table.owner)))
    assert len(springs) == 4
    assert {BODIES[action].kind for action in taken if action < KICKER} == {body.kind for body in BODIES}
    assert taken >= set(range(KICKER, ACTIONS - 2))  # there are no pairs of jokers


def test_deals_are_whole_and_even():
    state = Simulator(make_deals(20_000, np.random.default_rng(0)), 0, "cpu").state
    counts = state[:, :4, None] >> 4 * torch.arange(15) & 15
    assert (state[:, :3].sum(1) == packed.DECK).all()
    assert (counts.sum(2) == torch.tensor([20, 17, 17, 3])).all()
    assert (counts[:, KITTY] <= counts[:, 0]).all()
    fair = torch.tensor([20, 17, 17, 3])[:, None] / 54 * torch.tensor([4] * 13 + [1, 1])
    assert (counts.float().mean(0) - fair).abs().max() < 0.03


def test_pytorch_and_numpy_agree_on_the_shipped_policy():
    rows = in_mid_game(200).rows
    ours = from_arrays(read_weights(POLICY))(rows)[:, :ACTIONS].detach().numpy()
    rounded = forward(rows[:, :SEEN].contiguous().view(torch.int64).tolist())
    assert np.linalg.norm(rounded - ours) < 0.01 * np.linalg.norm(ours)


def test_a_policy_is_blind_to_the_hidden_hands_and_a_critic_is_not():
    rows = in_mid_game(50).rows
    swapped = rows.clone()
    swapped[:, SEEN:OPEN] = rows.roll(1, 0)[:, SEEN:OPEN]
    policy, critic = Net(SEEN, 16, 1), Net(OPEN, 16, 1)
    for net in (policy, critic):
        torch.nn.init.normal_(net.head)
    assert policy(rows).equal(policy(swapped))
    assert not critic(rows).equal(critic(swapped))


def test_only_the_critic_is_told_which_peasant_is_weak():
    sharp, mixed = (Simulator(make_deals(200, np.random.default_rng(0), 0, share), 0, "cpu") for share in (0, 1))
    assert not is_weak(mixed.rows).any()
    for games in (sharp, mixed):
        games.step(legal_mask(games.rows).byte().argmax(-1))
    assert sharp.rows[:, :SEEN].equal(mixed.rows[:, :SEEN]) and not is_weak(sharp.rows).any()
    role = mixed.rows[:, simulator.FACTS].long() >> 1 & 3
    assert is_weak(mixed.rows).equal(role == mixed.deals[:, -1]) and 60 < is_weak(mixed.rows).sum() < 140


@pytest.mark.parametrize(
    ("compiler", "cause"), [(["no-such-compiler"], "with `no-such-compiler`"), (["cc", "--no-such"], "--no-such")]
)
def test_a_compiler_that_is_missing_or_fails_is_named(monkeypatch, compiler, cause):
    monkeypatch.setitem(simulator.COMPILERS, "other", compiler)
    with pytest.raises(TrainingError, match=cause):
        simulator._library("other")
