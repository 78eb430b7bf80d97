"""The bound on a search. It counts work and not time, so a position has one answer on every machine."""

from collections.abc import Iterator
from contextlib import contextmanager


class TooHard(Exception):
    """The search would have to visit more positions than its limit."""


class Budget:
    """Whatever a search stores is counted here first, so this bounds its memory too."""

    def __init__(self, limit: int) -> None:
        if not isinstance(limit, int) or limit < 0:
            raise ValueError(f"the limit must be a whole number of positions, not {limit!r}")
        self._limit, self.spent = limit, 0

    def spend(self, positions: int) -> None:
        self.spent += positions
        if self.spent > self._limit:
            raise TooHard(f"the position is not settled within {self._limit:,} positions")

    @contextmanager
    def apart(self, positions: int) -> Iterator[None]:
        """A limit of its own, for work that may be given up."""
        limit, began = self._limit, self.spent
        self._limit = began + positions
        try:
            yield
        finally:
            self._limit = limit + self.spent - began
