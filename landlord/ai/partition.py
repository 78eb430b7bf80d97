"""Splits a hand into plays, with as many bombs as possible. All but one must be safe, which means unbeatable.

Bodies are chosen first and their kickers last, since trying every choice of kickers along the way is slow.
"""

from collections.abc import Set

from landlord.ai.actions import BODIES, BOMB, PASS, Body, capacity, playable
from landlord.ai.packed import holds, lowest, size

IMPOSSIBLE = -99


class Partition:
    """Searches one hand and its subsets. `may_risk` is true while the one unsafe play is still unused."""

    def __init__(self, hand: int, safe: Set[int]) -> None:
        bodies = [(BODIES[action], action in safe) for action in playable(hand, PASS)]
        self._bombs = [(body.cards, is_safe) for body, is_safe in bodies if body.kind >= BOMB]
        self._carriers = [(body, is_safe) for body, is_safe in bodies if body.kickers]
        self._plain_from: list[list[tuple[int, bool]]] = [[] for _ in range(15)]
        for body, is_safe in bodies:
            if not body.kickers:
                self._plain_from[body.low].append((body.cards, is_safe))
        self._known = {(0, False): 0, (0, True): 0}

    def most_bombs(self, rest: int, begun: tuple[Body, ...] = ()) -> int:
        """Negative if `rest` cannot be shed. It must also supply the kickers of the bodies already `begun`."""
        return next((n for n in range(len(self._bombs), -1, -1) if self.can_shed(n, rest, begun)), IMPOSSIBLE)

    def can_shed(
        self, bombs: int, rest: int, begun: tuple[Body, ...] = (), may_risk: bool = True, first: int = 0
    ) -> bool:
        """Whether `rest` can be shed with at least so many bombs."""
        if not bombs:
            return self._sheds(rest, may_risk, begun, 0)
        return any(
            self.can_shed(bombs - 1, rest - bomb, begun, may_risk and is_safe, place + 1)
            for place, (bomb, is_safe) in enumerate(self._bombs[first:], first)
            if (is_safe or may_risk) and holds(rest, bomb)
        )

    def _sheds(self, rest: int, may_risk: bool, begun: tuple[Body, ...], first: int) -> bool:
        return self._fills(rest, may_risk, begun) or any(
            self._sheds(rest - body.cards, may_risk and is_safe, (*begun, body), place + 1)
            for place, (body, is_safe) in enumerate(self._carriers[first:], first)
            if (is_safe or may_risk) and holds(rest, body.cards)
        )

    def _fills(self, rest: int, may_risk: bool, begun: tuple[Body, ...], picked: int = 0, first: int = 0) -> bool:
        """Whether `rest` can give the `begun` bodies their kickers, and then be shed in plays without kickers."""
        wanted = sum(body.kicker_width * body.kickers for body in begun) - size(picked)
        if not self._fewest_left(rest, may_risk) <= wanted <= size(rest):
            return False
        if not wanted:
            return True
        body = begun[0]
        if size(picked) == body.kicker_width * body.kickers:
            return self._fills(rest, may_risk, begun[1:])
        kickers = ((r, body.kicker_width << 4 * r) for r in range(first, 15) if capacity(body, rest, picked, r))
        return any(self._fills(rest - kicker, may_risk, begun, picked + kicker, rank) for rank, kicker in kickers)

    def _fewest_left(self, rest: int, may_risk: bool) -> int:
        """The fewest cards that plays without kickers leave over."""
        if (fewest := self._known.get((rest, may_risk))) is None:
            rank = lowest(rest)
            fewest = 1 + self._fewest_left(rest - (1 << 4 * rank), may_risk)
            for cards, is_safe in self._plain_from[rank]:
                if fewest and (is_safe or may_risk) and holds(rest, cards):
                    fewest = min(fewest, self._fewest_left(rest - cards, may_risk and is_safe))
            self._known[rest, may_risk] = fewest
        return fewest
