"""The classic networks, shown hands in which wild cards have taken a meaning.

Such hands and the cards played do not add up to one deck, so the networks are told the unseen cards apart.
"""

from collections.abc import Sequence

import numpy as np

from landlord.ai.champion.critic import CRITIC, Evaluation
from landlord.ai.champion.network import forward, sigmoid
from landlord.ai.champion.playout import World, skip_forced
from landlord.ai.packed import thermometer
from landlord.ai.table import SEEN_WORDS, Seats, Table

UNSEEN_WORD = 1  # an index into the input


def policy_words(table: Table, hand: int, unseen: int) -> list[int]:
    words = table.words(hand + table.played[table.turn])
    words[UNSEEN_WORD] = thermometer(unseen)
    return words


def as_world(table: Table, hands: Sequence[int]) -> World:
    """The world in which each role now holds this meaning."""
    deal = table.deal(hands)
    return skip_forced(table, deal), deal


def play_on(worlds: Sequence[World], decisions: int) -> list[World]:
    """Each world after the policy has made this many more decisions in it, with the meanings fixed."""
    worlds = list(worlds)
    for _ in range(decisions):
        running = [(row, table, deal) for row, (table, deal) in enumerate(worlds) if not table.over]
        if running:
            by_row = forward([_critic_words(table, deal)[:SEEN_WORDS] for _, table, deal in running])
            for (row, table, deal), logits in zip(running, by_row, strict=True):
                action = max(table.legal(deal[table.turn]), key=logits.item)
                worlds[row] = skip_forced(table.after(action), deal), deal
    return worlds


def evaluate(worlds: Sequence[World]) -> Evaluation:
    chance = np.array([table.owner == 0 for table, _ in worlds], np.float32)
    reward = 2 * chance - 1
    if running := [row for row, (table, _) in enumerate(worlds) if not table.over]:
        output = forward([_critic_words(*worlds[row]) for row in running], CRITIC)
        reward[running], chance[running] = output[:, 0], sigmoid(output[:, 1])
    return Evaluation(reward, chance)


def _critic_words(table: Table, deal: Seats) -> list[int]:
    words, hands = table.open_words(deal), table.hands(deal)
    words[UNSEEN_WORD] = thermometer(hands[table.turn - 1] + hands[table.turn - 2])
    return words
