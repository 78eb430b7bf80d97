"""The hand engine behind PettingZoo's agent-environment cycle."""

import random
from collections.abc import Collection, Sequence
from operator import index
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pydantic import ValidationError

from landlord.env.actions import ACTIONS, Turn
from landlord.env.cards import bits_of, minus
from landlord.env.observation import SIZE, Observation, Opening, Table
from landlord.env.text import text_of
from landlord.protocol.options import ruleset_of, with_defaults
from landlord.rules.answers import PlayCards
from landlord.rules.bidding import Bidding
from landlord.rules.cards import ranks_of
from landlord.rules.hand import Hand, start

AGENTS = ("player_0", "player_1", "player_2")
SEAT_OF = {agent: seat for seat, agent in enumerate(AGENTS)}
_ALL_CLOSED: Sequence[int] = (0, 0, 0)


class LandlordEnv(AECEnv):  # type: ignore[misc]
    """One hand for `player_0` to `player_2`, who sit in that order. Each gets its score as a reward at the end.

    With `bidding` None it is card play alone, and `player_0` is the landlord at stake 1. The other rules are a desk's
    options, and `open_seats` play open from the deal.
    """

    metadata = {"name": "landlord_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self,
        *,
        bidding: Bidding | None = None,
        doubling: bool = False,
        wild: bool = False,
        no_shuffle: bool = False,
        open_hands: bool = False,
        super_double: bool = False,
        cap: int | None = None,
        open_seats: Collection[int] = (),
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        modes = {"wild": wild, "no_shuffle": no_shuffle, "open_hands": open_hands, "super_double": super_double}
        try:
            options = with_defaults(
                bidding="points" if bidding is None else bidding, doubling=doubling, cap=cap, **modes
            )
        except ValidationError as error:
            problem = error.errors()[0]
            raise ValueError(f"{problem['loc'][0]}: {problem['msg']}, not {problem['input']!r}") from None
        if open_seats and not (open_hands and set(open_seats) <= {0, 1, 2}):
            raise ValueError("open_seats needs open_hands=True, and seats from 0 to 2")
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")
        self._rules, self._bidding, self._open_seats = ruleset_of(options), bidding, frozenset(open_seats)
        self.render_mode = render_mode
        self.possible_agents = list(AGENTS)
        self.action_spaces = {agent: spaces.Discrete(len(ACTIONS)) for agent in AGENTS}
        self.observation_spaces = {agent: _observation_space() for agent in AGENTS}
        self._random = random.Random()
        self._begin()

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed decides this hand, and those of the resets that follow without one."""
        if seed is not None:
            self._random.seed(index(seed))
        self._begin()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        seat, turn, open_cards = SEAT_OF[agent], self._turn, _ALL_CLOSED
        if self._rules.open_hands:
            open_cards = [bits_of(ranks_of(self._hand.open_cards(each) or ())) for each in range(3)]
        return self._table.observe(seat, self._own[seat], open_cards, turn if turn and turn.ask.seat == seat else None)

    def step(self, action: SupportsIndex | None) -> None:
        """Raises ValueError for an action that the mask does not allow, and the turn then stays as it was."""
        turn = self._turn
        if turn is None:
            if not self.agents:
                raise ValueError("the hand is over: call reset()")
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{self.agent_selection} must act: None is only for an agent that is terminated")
        answer = turn.take(index(action))
        if answer is None:
            return
        hand = self._hand.after(answer)
        if isinstance(answer, PlayCards):
            seat, ranks = turn.ask.seat, "".join([card[0] for card in answer.cards])
            self._table.add_move(seat, ranks, answer.reading)
            self._own[seat] = minus(self._own[seat], ranks)
            self._go_on(hand)
        elif hand.asks:
            self._before_the_lead(hand)
        else:
            self._deal(hand.deal + 1)
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """Shows all three hands, so it is for people and not for agents."""
        if self.render_mode != "human":
            return text_of(self._hand)
        print(text_of(self._hand), end="\n\n")
        return None

    def close(self) -> None:
        pass

    def _begin(self) -> None:
        self.agents = list(AGENTS)
        self.rewards, self._cumulative_rewards = dict.fromkeys(AGENTS, 0), dict.fromkeys(AGENTS, 0)
        self.terminations, self.truncations = dict.fromkeys(AGENTS, False), dict.fromkeys(AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in AGENTS}
        self._seed = self._random.randbytes(32).hex()
        self._deal(0)

    def _deal(self, number: int) -> None:
        hand = start(self._rules, self._rules.deal(self._seed, ["", "", ""], number), number, self._open_seats)
        self._before_the_lead(hand if self._bidding else hand.with_landlord(0, 1))

    def _before_the_lead(self, hand: Hand) -> None:
        public = hand.visible_to(None)
        bids = [(bid.seat, bid.answer.value) for bid in hand.bids]
        doubles = [(double.seat, double.answer.factor) for double in hand.doubles]
        self._table = Table(
            Opening(bids, doubles, hand.landlord, ranks_of(public.kitty or ()), public.wild, hand.opened)
        )
        self._own = [bits_of(ranks_of(cards)) for cards in hand.held]
        self._go_on(hand)

    def _go_on(self, hand: Hand) -> None:
        self._hand, ask = hand, hand.asks
        self._turn: Turn | None = None
        if ask:
            may_show = self._rules.open_hands and not hand.moves and hand.opened[ask.seat] == 1
            self._turn = Turn(ask, hand.held[ask.seat], hand.wild, may_show)
            self.agent_selection = AGENTS[ask.seat]
        elif result := hand.result:
            self.rewards = dict(zip(AGENTS, result.scores, strict=True))
            self.terminations = dict.fromkeys(AGENTS, True)
            self._accumulate_rewards()


def _observation_space() -> spaces.Dict:
    sizes = {"observation": SIZE, "action_mask": len(ACTIONS)}
    return spaces.Dict({name: spaces.Box(0, 1, (size,), np.int8) for name, size in sizes.items()})
