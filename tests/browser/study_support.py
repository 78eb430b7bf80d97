"""What a player does at a puzzle, in the editor and in practice."""

import json

from playwright.sync_api import expect

from landlord.rules.cards import cards_for, ranks_of
from tests.browser.support import NARROW, PHONE, own_cards
from tests.browser.table_support import card


def on_phone(visit, url, language, guest):
    """A page of this guest's, with nothing added to a selection."""
    stored = {"token": guest["token"], "completion": False}

    def prepare(page):
        for key, value in stored.items():
            page.add_init_script(
                f"if (origin != 'null') localStorage.setItem('landlord:/:{key}', {json.dumps(json.dumps(value))})"
            )

    return visit(url, before=prepare, locale=language, **PHONE | {"viewport": NARROW})


def expect_turn_or_end(page):
    """Whether it is the player's turn."""
    expect(page.locator("[data-turn-kind], [data-result]")).to_be_visible()
    return page.locator("[data-turn-kind]").count() > 0


def play(page, ranks):
    """Taps these cards and then Play, or taps Pass for none."""
    choices = page.locator("[data-turn-kind=play] > button")
    expect(choices).to_have_count(3)
    for name in cards_for(ranks, own_cards(page)):
        card(page, name).tap()
    pressed = (choices.last if ranks else choices.first).element_handle()
    pressed.tap()
    pressed.wait_for_element_state("hidden")


def expect_hand(page, ranks):
    expect(page.locator("[data-hand] [data-card]")).to_have_count(len(ranks))
    assert ranks_of(own_cards(page)) == ranks
