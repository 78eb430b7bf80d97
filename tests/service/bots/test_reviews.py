import asyncio

import pytest

from landlord.protocol.refusal import Refusal
from landlord.service.bots import reviews
from tests.support.records import played_record


class BusyOnce:
    asked = 0

    async def review(self, record, seat):
        self.asked += 1
        if self.asked == 1:
            raise Refusal("unavailable", "busy")
        return {"seat": seat}


async def test_a_review_is_made_once_for_all_who_wait_and_a_failure_is_forgotten():
    bots, charges = BusyOnce(), []

    def ask():
        return reviews.review(bots, played_record(11), 2, lambda: charges.append(1))

    with pytest.raises(Refusal, match="busy"):
        await ask()
    assert await asyncio.gather(ask(), ask(), ask()) == [{"seat": 2}] * 3
    assert (bots.asked, len(charges)) == (2, 2)
