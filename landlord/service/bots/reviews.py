"""The coach's reviews, remembered. One follows from its record alone, so forgetting it costs only time."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from functools import partial
from hashlib import sha256

import orjson

from landlord.protocol.reviews import Review
from landlord.protocol.wire import Record
from landlord.service.bots.pool import BotPool

KEPT = 200  # of about 100 KiB each
_known: OrderedDict[bytes, asyncio.Task[Review]] = OrderedDict()  # least recently used first


async def review(bots: BotPool, record: Record, seat: int, charge: Callable[[], None]) -> Review:
    """`record` has been verified. `charge` is called, and may refuse, only if there is new work to do."""
    key = sha256(orjson.dumps([{**record, "players": None}, seat], option=orjson.OPT_SORT_KEYS)).digest()
    if key not in _known:
        charge()
        _known[key] = asyncio.create_task(bots.review(record, seat))
        _known[key].add_done_callback(partial(_forget_failure, key))
        if len(_known) > KEPT:
            _known.popitem(last=False)
    _known.move_to_end(key)
    return await asyncio.shield(_known[key])  # If this caller gives up, the next one finds the same work under way.


def _forget_failure(key: bytes, task: asyncio.Task[Review]) -> None:
    if task.cancelled() or task.exception():
        _known.pop(key, None)
