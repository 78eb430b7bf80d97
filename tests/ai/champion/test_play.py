import random

import numpy as np
import pytest
from msgspec.structs import replace

from landlord import ai
from landlord.ai.champion import search
from landlord.ai.champion.critic import CRITIC, evaluate
from landlord.ai.champion.network import POLICY, WEIGHTS, forward, linear, loaded, read_weights, rounded
from landlord.ai.champion.play import bare_network, best_moves
from landlord.ai.champion.playout import play_on
from landlord.ai.packed import pack, unpack
from landlord.ai.position import position_in
from landlord.ai.table import Table
from landlord.arena.game import ArenaHand, ArenaRules
from landlord.arena.players import as_ranks
from landlord.desk.deadlines import Timing
from landlord.desk.views import state_for
from landlord.rules import cards, legal_plays
from landlord.training.fitting.games import random_deal
from tests.ai.positions import plays, position


def test_the_weights_fit_in_8_mb():
    assert 1e6 < sum(path.stat().st_size for path in WEIGHTS.iterdir()) <= 16e6


def moves_from(table, dealt):
    for action in table.legal(dealt):
        after = table.after(action)
        yield from moves_from(after, dealt) if after.left else [unpack(after.recent[0])]


def test_the_actions_make_exactly_the_legal_plays():
    rng = random.Random(1)
    for _ in range(60):
        low = rng.randrange(9)
        near = [card for card in cards.DECK if card[0] in cards.RANKS[low : low + 5] + "2BR"]
        hand = cards.ranks_of(rng.sample(near, rng.randint(4, 14)))
        assert set(moves_from(Table(0), pack(hand))) == {play.ranks for play in legal_plays(hand, None)}


def test_shuffling_the_hidden_cards_does_not_change_a_move():
    compared = []

    def player(view):
        move = ai.choose(view, "champion")
        seat, desk, hand = view["you"], game.draft.desk, game.draft.desk.hand.state
        hidden = [card for other in range(3) if other != seat for card in hand.held[other] if card not in hand.kitty]
        swap = dict(zip(hidden, random.Random(1).sample(hidden, len(hidden)), strict=True))
        held = tuple(tuple(swap.get(card, card) for card in each) for each in hand.held)
        shuffled = replace(desk, hand=replace(desk.hand, state=replace(hand, held=held)))
        compared.append((held != hand.held, ai.choose(state_for(shuffled, seat, Timing(), 0), "champion") == move))
        return move

    game = ArenaHand([player] * 3, "ab" * 32, ArenaRules("points", True))
    game.play()
    assert sum(shuffled for shuffled, _ in compared) > 10
    assert all(same for _, same in compared)


def test_a_batch_gets_the_moves_that_suggest_gives_one_by_one():
    views = plays(2)
    assert best_moves([position_in(view) for view in views]) == [ai.suggest(*as_ranks(view)) for view in views]


@pytest.mark.parametrize("path", [POLICY, CRITIC], ids=["policy", "critic"])
def test_a_networks_answer_is_bit_for_bit_the_same_in_any_batch(path):
    worlds = [random_deal(np.random.default_rng(seed)) for seed in range(250)]
    words = [table.open_words(deal) for table, (_, deal) in zip(play_on(worlds, 9), worlds, strict=True)]
    words = np.array(words, np.uint64)[:, : len(loaded(path)["embed"]) // 64]
    whole = forward(words, path)
    for size in (1, 3, 17, 64):
        assert np.array_equal(np.vstack([forward(words[at : at + size], path) for at in range(0, 250, size)]), whole)


def test_rounded_products_are_exact_and_close_to_the_unrounded():
    rng = np.random.default_rng(0)
    x = (rng.normal(size=(200, 384)) * np.exp(rng.normal(0, 3, (200, 1)))).astype(np.float32)
    product = linear(x, rounded(x))  # a row times itself is the largest sum that there can be
    assert np.array_equal(product, rounded(x).astype(float) @ rounded(x).astype(float).T)
    assert (np.linalg.norm(rounded(x) - x, axis=1) < 0.004 * np.linalg.norm(x, axis=1)).all()


def test_where_no_move_is_worth_a_search_it_plays_as_the_bare_network(monkeypatch):
    monkeypatch.setattr(search, "MIN_GAIN_TO_SEARCH", float("inf"))
    views = plays(3)[:12]
    assert best_moves([position_in(view) for view in views]) == [bare_network(*as_ranks(view)) for view in views]


@pytest.mark.parametrize(("hands", "low", "high"), [(("3AA22R", "456", "789"), 0.9, 1), (("357", "2", "R"), 0, 0.1)])
def test_the_critic_knows_who_is_winning(hands, low, high):
    table = position(*hands).table
    world = table, tuple(pack(hand) + played for hand, played in zip(hands, table.played, strict=True))
    assert low <= evaluate([world]).chance[0] <= high
    assert evaluate([world], decisions=30).chance[0] == round(low)


def test_the_critic_reads_a_move_that_still_lacks_its_kickers():
    pending = 5 * 64  # where that word of the input begins
    assert np.abs(read_weights(CRITIC)["embed"][pending : pending + 52]).max(1).all()
