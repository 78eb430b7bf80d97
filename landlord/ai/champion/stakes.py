"""The expected points in a world, for a side that takes every certain way out.

The critic predicts the training reward, in which a bomb adds a half. In the real score a bomb doubles. The stakes
network predicts the difference, which is zero once nobody holds a bomb. The casual network predicts the points against
casual opponents, who lose many hands that they should win and let more bombs be played.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from landlord.ai.champion.critic import CRITIC
from landlord.ai.champion.network import WEIGHTS, Floats, bits_of, features, outputs, perceptron
from landlord.ai.champion.playout import World, skip_forced
from landlord.ai.finish import sure_bombs
from landlord.ai.packed import has_bomb, size
from landlord.ai.table import FACTS_WORD, HAND_WORDS

STAKES, CASUAL = WEIGHTS / "stakes.npz", WEIGHTS / "casual.npz"
BOMB_FACTS = 3 * 31 + 12
MAX_SOLVED = 12  # Solving a hand of more cards can take a millisecond, so the networks estimate those.


def scores(worlds: Sequence[World], peasants: Sequence[bool], weights: Path = WEIGHTS) -> Floats:
    """The expected ±2^bombs in each world, for the peasants or else the landlord: against strong play, and casual."""
    reached = [(skip_forced(table, deal), deal) for table, deal in worlds]
    values, running = np.zeros((len(worlds), 2), np.float32), []
    for row, (table, deal) in enumerate(reached):
        hand = table.hand(deal[table.turn])
        solvable = bool(table.turn) == peasants[row] and not table.left and has_bomb(hand) and size(hand) <= MAX_SOLVED
        if table.over:
            values[row] = 1 if bool(table.owner) == peasants[row] else -1
        elif solvable and (bombs := sure_bombs(table, deal[table.turn])) is not None:
            values[row] = 1 << bombs
        else:
            running.append(row)
    if running:
        values[running] = _estimates([reached[row] for row in running], np.array(peasants)[running], weights)
    return values * np.array([1 << table.bombs for table, _ in reached], np.float32)[:, None]


def _estimates(worlds: list[World], peasants: NDArray[np.bool_], weights: Path) -> Floats:
    """In units of the stake so far."""
    words = np.array([table.open_words(deal) for table, deal in worlds], np.uint64)
    hidden = features(words, critic := weights / CRITIC.name)
    values = outputs(hidden, critic)[:, 0] / np.array([1 + table.bombs / 2 for table, _ in worlds], np.float32)
    inputs = with_bomb_facts(hidden, words)
    if with_bombs := [row for row, (table, deal) in enumerate(worlds) if table.bombs_remain(deal)]:
        # The correction to the critic's value: if the landlord takes every certain way out, and if the peasants do.
        extra = perceptron(inputs[with_bombs], weights / STAKES.name)
        values[with_bombs] += np.where(peasants[with_bombs], extra[:, 1], extra[:, 0])
    casual = perceptron(inputs, weights / CASUAL.name)
    return np.column_stack([np.where(peasants, -values, values), np.where(peasants, casual[:, 1], casual[:, 0])])


def with_bomb_facts(hidden: Floats, words: NDArray[np.uint64]) -> Floats:
    """The input of the stakes and casual networks: the critic's last hidden layer, and features of the bombs held."""
    return np.hstack([hidden, _bomb_facts(words)])


def _bomb_facts(words: NDArray[np.uint64]) -> Floats:
    """From the critic's input: each role's bombs and what it must shed beside them, then whose turn it is, the bombs
    so far and whether it is a lead."""
    counts = bits_of(words[:, HAND_WORDS]).reshape(-1, 3, 16, 4).sum(3, dtype=np.int8)
    best, bombs = _bombs_in(counts)
    rival, _ = _bombs_in(counts.sum(1, np.int8, keepdims=True) - counts)
    counts[..., 13:15] *= best[..., None] != 14
    sets = (counts[..., None] == np.arange(1, 4)).sum(2)
    facts = [
        bombs[..., None] > np.arange(3),
        np.stack([best == 14, rival > best, rival > 0], 2),
        (sets[..., None] > np.arange(4)).reshape(len(words), 3, -1),
        (sets @ np.arange(1, 4))[..., None] > np.arange(13),
    ]
    with_bombs = np.concatenate(facts, 2) & (bombs[..., None] > 0)
    shared = bits_of(words[:, FACTS_WORD, None])[:, :12]
    return np.hstack([with_bombs.reshape(len(words), -1), shared]).astype(np.float32)


def _bombs_in(counts: NDArray[np.int8]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The best bomb, from 1 for threes to 14 for the rocket, and the number of them."""
    held = counts[..., :14] == 4
    held[..., 13] = counts[..., 13] & counts[..., 14]
    return (held * np.arange(1, 15)).max(-1), held.sum(-1)
