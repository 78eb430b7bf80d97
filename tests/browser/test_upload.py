"""Open a record, given a file of many hands."""

import json

from playwright.sync_api import expect
from typer.testing import CliRunner

from landlord.cli import arena
from tests.browser.support import MARKUP, PHONE, axe, button, overflows_sideways
from tests.support.accounts import call, finished_hand, store_hands


def test_any_hand_of_a_data_file_opens_and_its_names_are_marked_unchecked(server, visit, tmp_path):
    guest, saved = server.guest(MARKUP), tmp_path / "my data.json"
    page = visit(f"{server.url}/#/replay", **PHONE)

    def upload():
        saved.write_text(json.dumps(call(server, "GET", "/me/export", guest), indent=2), "utf-8-sig")
        page.get_by_label("Choose a file").set_input_files(saved)

    upload()
    expect(page.get_by_role("alert")).to_contain_text("no hands")
    store_hands(server, [finished_hand(number, [guest["player"]]) for number in range(21)])
    upload()
    button(page, "Show more").click()
    hands = page.get_by_role("region", name="The 21 hands in this file").get_by_role("button")
    expect(hands).to_have_count(21)
    assert axe(page) == [] and not overflows_sideways(page)
    for hand in hands.first, hands.last:
        hand.click()
        expect(page.get_by_text("names and date cannot be checked")).to_be_in_viewport()
        button(page, "Open another").click()


def test_the_arenas_games_open(server, visit, tmp_path):
    saved = tmp_path / "games.jsonl"
    CliRunner().invoke(arena.app, ["easy", "random", "--decks=2", "--workers=1", f"--records={saved}"])
    page = visit(f"{server.url}/#/replay", **PHONE)
    page.get_by_label("Choose a file").set_input_files(saved)
    page.get_by_role("region", name="The 4 hands in this file").get_by_role("button").last.click()
    expect(page.locator(".replay-who bdi", has_text="easy (program)")).to_have_count(2)
    button(page, "Open another").click()
    saved.write_bytes(saved.read_bytes()[:-20])
    page.get_by_label("Choose a file").set_input_files(saved)
    expect(page.get_by_role("alert")).to_contain_text("line 4")
