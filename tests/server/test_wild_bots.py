"""Bots and hints at a desk with every mode, through the real worker."""

import pytest

from landlord.client import Client, legal_answers
from landlord.rules import Combo
from landlord.rules.cards import ranks_of

MODES = {"wild": True, "no_shuffle": True, "open_hands": True, "super_double": True}


@pytest.mark.parametrize("bots", [["easy", "club"], ["champion", "champion"]])
async def test_bots_play_and_each_hint_names_its_reading(server, bots):
    async def follow_hints(view):
        legal = legal_answers(view)
        if view["turn"]["kind"] != "play":
            return legal[-1]
        reply = await client.send("hand:hint", turn=view["turn"]["id"])
        for cards, combo in zip(reply["plays"], reply["combos"], strict=True):
            assert ((ranks_of(cards), Combo(**combo)) if cards else combo or "") in legal
        return {"cards": reply["plays"][0], "combo": reply["combos"][0]}

    async with Client(server.url) as client:
        await client.create(options=MODES, bots=bots)
        result = await client.play(follow_hints)
    assert result["wild"]
    assert "the AI failed" not in server.output
