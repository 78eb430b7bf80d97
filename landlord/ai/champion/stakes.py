"""What a hand with every card known is worth in points, to a side that takes every certain way out.

The critic's reward counts a bomb as half a win, where the score doubles, and it knows nothing of that rule. A small
network on top of the critic supplies the difference, which is nothing once nobody holds a bomb. A second one
says what the hand is worth against casual opponents, who lose many that they should win, and let bombs be cashed.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from landlord.ai.champion.critic import CRITIC
from landlord.ai.champion.network import WEIGHTS, Floats, bits_of, features, outputs, perceptron
from landlord.ai.champion.playout import World, past_forced
from landlord.ai.finish import sure_bombs
from landlord.ai.packed import has_bomb, size
from landlord.ai.table import FACTS_WORD, HAND_WORDS

STAKES, CASUAL = WEIGHTS / "stakes.npz", WEIGHTS / "casual.npz"
BOMB_FACTS = 3 * 31 + 12
MOST_SOLVED = 12  # cards; the way out of a larger hand can take a millisecond to find, so the network judges it


def scores(worlds: Sequence[World], peasants: Sequence[bool], weights: Path = WEIGHTS) -> Floats:
    """The expected ±2^bombs in each world, for the peasants or else the landlord: against sharp play, and casual."""
    reached = [(past_forced(table, deal), deal) for table, deal in worlds]
    worth, running = np.zeros((len(worlds), 2), np.float32), []
    for row, (table, deal) in enumerate(reached):
        hand = table.hand(deal[table.turn])
        bound = bool(table.turn) == peasants[row] and not table.left and has_bomb(hand) and size(hand) <= MOST_SOLVED
        if table.over:
            worth[row] = 1 if bool(table.owner) == peasants[row] else -1
        elif bound and (bombs := sure_bombs(table, deal[table.turn])) is not None:
            worth[row] = 1 << bombs
        else:
            running.append(row)
    if running:
        worth[running] = _estimates([reached[row] for row in running], np.array(peasants)[running], weights)
    return worth * np.array([1 << table.bombs for table, _ in reached], np.float32)[:, None]


def _estimates(worlds: list[World], peasants: NDArray[np.bool_], weights: Path) -> Floats:
    """In units of the stake so far."""
    words = np.array([table.open_words(deal) for table, deal in worlds], np.uint64)
    hidden = features(words, critic := weights / CRITIC.name)
    worth = outputs(hidden, critic)[:, 0] / np.array([1 + table.bombs / 2 for table, _ in worlds], np.float32)
    inputs = with_bomb_facts(hidden, words)
    if armed := [row for row, (table, deal) in enumerate(worlds) if table.bombs_remain(deal)]:
        extra = extras(inputs[armed], weights / STAKES.name)
        worth[armed] += np.where(peasants[armed], extra[:, 1], extra[:, 0])
    casual = perceptron(inputs, weights / CASUAL.name)
    return np.column_stack([np.where(peasants, -worth, worth), np.where(peasants, casual[:, 1], casual[:, 0])])


def extras(inputs: Floats, path: Path = STAKES) -> Floats:
    """What the landlord gains beyond the critic's word, if the landlord keeps the rule and if the peasants do."""
    return perceptron(inputs, path)


def with_bomb_facts(hidden: Floats, words: NDArray[np.uint64]) -> Floats:
    """What both small networks read: the critic's last hidden layer, and what it overlooks."""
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
    armed = np.concatenate(facts, 2) & (bombs[..., None] > 0)
    shared = bits_of(words[:, FACTS_WORD, None])[:, :12]
    return np.hstack([armed.reshape(len(words), -1), shared]).astype(np.float32)


def _bombs_in(counts: NDArray[np.int8]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The best bomb, from 1 for threes to 14 for the rocket, and the number of them."""
    held = counts[..., :14] == 4
    held[..., 13] = counts[..., 13] & counts[..., 14]
    return (held * np.arange(1, 15)).max(-1), held.sum(-1)
