"""Self-play on a CPU, kept as the examples that the small networks learn from."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from landlord.ai.actions import ACTIONS
from landlord.ai.champion.belief import unknowns
from landlord.ai.champion.network import features, outputs
from landlord.ai.finish import sure_bombs
from landlord.ai.history_features import HISTORY_WORDS
from landlord.ai.packed import EIGHTS, JOKERS, pack
from landlord.ai.table import HAND_WORDS, OPEN_WORDS, SEEN_WORDS, Seats, Table
from landlord.rules.cards import DECK
from landlord.training.deals import make_deals, opening

AT_ONCE = 500
NO_WAY = -1


class Decisions(NamedTuple):
    """A row for each time that a seat had a choice, of body or of kicker. Those of one game are in order."""

    words: NDArray[np.uint64]  # the critic's input, which begins with the policy's
    history: NDArray[np.uint64]
    hidden: NDArray[np.float16]  # the policy's last hidden layer
    legal: NDArray[np.uint8]  # a bit for each action
    pool: NDArray[np.int64]  # the cards whose place the seat did not know
    taken: NDArray[np.int64]  # those of them that the next seat held
    way_out: NDArray[np.int64]  # the bombs in the seat's certain way out; NO_WAY without one, or if nobody has a bomb
    game: NDArray[np.int64]

    @property
    def has_bombs(self) -> NDArray[np.bool_]:
        """Whether somebody held a bomb."""
        hands = self.words[:, HAND_WORDS].astype(np.int64)
        held: NDArray[np.bool_] = ((hands & EIGHTS != 0) | (hands & JOKERS == JOKERS)).any(1)
        return held


class PlayedGames(NamedTuple):
    decisions: Decisions
    deals: NDArray[np.int64]  # by game: each role's 17 cards, then the kitty
    scores: NDArray[np.int64]  # by game: what the landlord won from each peasant at stake 1
    bombs: NDArray[np.int64]  # by game


def random_deal(rng: np.random.Generator) -> tuple[Table, Seats]:
    ranks = "".join(DECK[card][0] for card in rng.permutation(len(DECK)))
    return Table(pack(ranks[:3])), (pack(ranks[:20]), pack(ranks[20:37]), pack(ranks[37:]))


def self_play(policy: Path, games: int, rng: np.random.Generator, auctions: float = 0) -> PlayedGames:
    """`auctions` is the share of the games that begin with one."""
    (scores, bombs), deals = np.zeros((2, games), np.int64), np.zeros((games, 4), np.int64)
    batches: list[Decisions] = []
    for start in range(0, games, AT_ONCE):
        running = dict(enumerate(map(opening, make_deals(min(AT_ONCE, games - start), rng, auctions)), start))
        plays = {game: [0, 0, 0] for game in running}
        deals[list(running)] = [(deal[0] - table.kitty, *deal[1:], table.kitty) for table, deal in running.values()]
        while running:
            actions, decisions = _decide(policy, running, rng)
            batches.append(decisions)
            for game, action in actions.items():
                before, deal = running.pop(game)
                table = before.after(action)
                plays[game][before.turn] += table.sizes != before.sizes
                if table.over:
                    spring = plays[game][0] == 1 if table.owner else not any(plays[game][1:])
                    scores[game] = (-1 if table.owner else 1) << table.bombs + spring
                    bombs[game] = table.bombs
                else:
                    running[game] = table, deal
    return PlayedGames(Decisions(*map(np.concatenate, zip(*batches, strict=True))), deals, scores, bombs)


def _decide(
    policy: Path, running: dict[int, tuple[Table, Seats]], rng: np.random.Generator
) -> tuple[dict[int, int], Decisions]:
    legal = {game: table.legal(deal[table.turn]) for game, (table, deal) in running.items()}
    actions = {game: choices[0] for game, choices in legal.items()}
    games = [game for game, choices in legal.items() if len(choices) > 1]
    seats = [running[game] for game in games]
    words = np.array([table.open_words(deal) for table, deal in seats], np.uint64).reshape(-1, OPEN_WORDS)
    hidden = features(words[:, :SEEN_WORDS], policy)
    all_logits = outputs(hidden, policy)
    facts, offered = np.zeros((len(games), 4), np.int64), np.zeros((len(games), ACTIONS), bool)
    for row, (game, (table, deal)) in enumerate(zip(games, seats, strict=True)):
        choices = list(legal[game])
        offered[row, choices] = True
        actions[game] = choices[(all_logits[row, choices] + rng.gumbel(size=len(choices))).argmax()]
        pool, _, known = unknowns(table, deal[table.turn])
        way_out = sure_bombs(table, deal[table.turn]) if not table.left and table.bombs_remain(deal) else None
        facts[row] = (pool, deal[(table.turn + 1) % 3] - known, NO_WAY if way_out is None else way_out, game)
    history = np.array([table.history_words() for table, _ in seats], np.uint64).reshape(-1, 2 * HISTORY_WORDS)
    return actions, Decisions(words, history, hidden.astype(np.float16), np.packbits(offered, axis=1), *facts.T)
