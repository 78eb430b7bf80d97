"""A day may have 10,000 entrants, and going through them in one go would hold up every desk."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from typing import TypeVar

T = TypeVar("T")
AT_ONCE = 500


async def slices(items: Sequence[T], cost: int = 1) -> AsyncIterator[Sequence[T]]:
    """The event loop runs between them. `cost` is the work for one item, counted in results."""
    size = max(1, AT_ONCE // cost)
    for start in range(0, len(items), size):
        if start:
            await asyncio.sleep(0)
        yield items[start : start + size]
