import json
import re
import sys

from playwright.sync_api import expect

from landlord.desk.absence import Absence
from landlord.records.verify import read_record
from tests.browser.support import MARKUP, PHONE, axe, button, insecure, overflows_sideways, own_cards
from tests.support.accounts import PASSWORD, call, finished_hand, register, store_hands
from tests.support.server import Server


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def deal_with_bots(page):
    button(page, "Play with bots").click()
    expect(page.locator("[data-turn-kind]")).to_be_visible()


def let_the_stand_in_finish(page):
    page.get_by_role("switch", name="Autoplay").click()
    expect(page.locator("[data-result]")).to_be_visible()


def ask_the_coach(page):
    button(page, "Review this seat").click()
    expect(page.locator(".coach .chart")).to_be_visible(timeout=130_000)  # it runs only when nothing else wants to


def submit(page, action, **fields):
    for label, text in fields.items():
        page.get_by_label(label, exact=True).fill(text)
    page.locator("form").get_by_role("button", name=action).click()


def as_player(guest):
    script = f"localStorage['landlord:/:token'] ??= JSON.stringify('{guest['token']}')"
    return lambda page: page.add_init_script(script)


def check_access_and_width(page):
    expect(page.locator(".pending")).to_have_count(0)
    assert (axe(page), overflows_sideways(page)) == ([], False)


def test_from_guest_to_account_to_a_second_device_to_a_reviewed_replay(server, visit):
    url = insecure(server.url)
    laptop = visit(url, "Ann")
    assert laptop.evaluate("crypto.subtle") is None
    link(laptop, "Account").click()
    submit(laptop, "Create account", Username="Zoë", Password=PASSWORD)
    expect(laptop.get_by_text("Username: Zoë")).to_be_visible()
    link(laptop, "Lobby").click()
    deal_with_bots(laptop)
    laptop.reload()

    visit.allow("401")
    phone = visit(f"{url}/#/account", **PHONE)
    button(phone, "I have an account").click()
    submit(phone, "Log in", Username="ZOË", Password="not the password")
    expect(phone.get_by_role("alert")).to_have_text("The username or password is wrong")
    submit(phone, "Log in", Password=PASSWORD)
    for page in (laptop, phone):
        expect(page.locator("[data-turn-kind]")).to_be_visible()
    assert own_cards(phone) == own_cards(laptop)

    let_the_stand_in_finish(phone)
    expect(button(laptop, "Fair deal")).to_be_visible()
    expect(button(phone, "Deal partly checked")).to_be_visible()  # the entropy was the laptop's
    laptop.close()

    phone.locator("[data-result] a").click()
    ask_the_coach(phone)
    expect(phone.get_by_role("img", name=re.compile(r"Chance of winning, from \d+% to (0|100)%"))).to_be_visible()
    button(phone, "To the end").click()
    expect(phone.locator(".coach-chance")).to_have_text(re.compile("^(0|100)%$"))


def test_the_browser_flags_a_server_that_stacks_the_deck(tmp_path, visit):
    with Server(tmp_path, command=[sys.executable, __file__.replace("test_records", "cheating_server")]) as cheat:
        page = visit(insecure(cheat.url), "Ann")
        deal_with_bots(page)
        let_the_stand_in_finish(page)
        button(page, "Deal failed the check").click()
        expect(page.locator("[data-outcome=fail]")).to_have_text(["The cards dealt do not follow from that shuffle"])
        assert axe(page) == []
        page.close()


def test_a_replay_steps_hides_hands_shows_advice_and_survives_a_file(server, visit, tmp_path):
    (record,) = store_hands(server, [finished_hand(77, [server.guest(MARKUP)["player"]])])
    landlord, bids = record["result"]["landlord"], len(record["bids"])
    page = visit(f"{server.url}/#/replay/{record['id']}", **PHONE)
    held = page.locator(f"[data-seat='{landlord}'] .replay-hand .card")
    expect(held).to_have_count(17)
    page.get_by_role("slider").fill(str(bids))
    expect(held).to_have_count(20)
    button(page, "Step forward").click()
    expect(held).to_have_count(20 - len(record["moves"][0]["cards"]))
    page.keyboard.press("ArrowLeft")
    page.get_by_role("switch", name="All hands open").click()
    expect(page.locator(".replay-hand .card-back")).to_have_count(34)

    button(page, MARKUP).click()
    ask_the_coach(page)
    page.locator(".coach-mistake", has_text="%").first.click()
    review = call(server, "POST", "/reviews", server.guest(), {"record": record, "seat": 0})
    worst = review["mistakes"][0]
    expect(page.get_by_role("slider")).to_have_value(str(bids + worst["move"]))
    expect(page.locator("[data-advice] .card")).to_have_count(len(worst["better"]))
    expect(page.locator(".coach-grade")).to_have_attribute("data-grade", review["grade"])
    expect(page.locator(f".coach a[href='#/play/{record['id']}/0/{bids + worst['move']}']").first).to_be_visible()
    alternatives = next(play["alternatives"] for play in review["plays"] if play["move"] == worst["move"])
    expect(page.locator(".coach-option")).to_have_count(len(alternatives))
    page.locator(".coach-option").last.click()
    expect(page.locator(".coach-line .card")).to_have_count(
        sum(len(move["cards"]) for move in alternatives[-1]["line"])
    )
    check_access_and_width(page)

    with page.expect_download() as download:
        link(page, "Download").click()
    assert read_record(download.value.path().read_bytes()) == record
    assert download.value.url == f"{server.url}/api/v1/hands/{record['id']}/file"

    visit.allow("400")
    page.goto(f"{server.url}/#/replay")
    saved = tmp_path / "hand.json"
    for text, cause in [
        (json.dumps(record)[:500], "not a whole hand record"),
        (json.dumps(record | {"moves": record["moves"][:-1]}), "every seat still holds cards"),
    ]:
        saved.write_text(text)
        page.get_by_label("Choose a file").set_input_files(saved)
        expect(page.get_by_role("alert")).to_contain_text(cause)
    check_access_and_width(page)
    saved.write_text(json.dumps(record, indent=4, sort_keys=True), "utf-16", newline="\r\n")
    page.get_by_label("Choose a file").set_input_files(saved)
    expect(held).to_have_count(17)


def test_a_returning_player_finds_their_result_and_records_in_chinese(server, visit):
    guest = server.guest(MARKUP)
    played = [finished_hand(number, [guest["player"]]) for number in range(31)]
    store_hands(server, [*played, finished_hand(1, [guest["player"]], absence=Absence.GONE)])
    narrow = PHONE | {"viewport": {"width": 320, "height": 568}}
    page = visit(server.url, before=as_player(guest), locale="zh-CN", color_scheme="dark", **narrow)
    expect(page.get_by_text("你离开期间，有一局打完了")).to_be_visible()
    button(page, "知道了").click()
    expect(page.locator(".missed")).to_have_count(0)

    page.goto(f"{server.url}/#/history")
    button(page, "显示更多").click()
    expect(page.locator(".hand-row")).to_have_count(32)
    check_access_and_width(page)
    rating = str(call(server, "GET", f"/players/{guest['player']['id']}")["rating"])
    for tab, shown in [("排行榜", rating), ("战绩", rating), ("账号", "游客")]:
        link(page, tab).click()
        expect(page.get_by_role("main")).to_contain_text(shown)
        expect(page.get_by_role("main")).to_contain_text(MARKUP)
        check_access_and_width(page)


def test_a_link_moves_a_player_once_and_they_can_take_and_delete_their_data(server, visit):
    account = register(server, "Bea")
    old = visit(f"{server.url}/#/account", before=as_player(account))
    button(old, "Play on another device").click()
    address = old.get_by_label("Link", exact=True).input_value()
    check_access_and_width(old)

    visit.allow("404")
    new = visit(address)
    button(new, "Continue here").click()
    expect(new.locator(".name-field input")).to_have_value("Bea")
    old.goto(address)
    button(old, "Continue here").click()
    expect(old.get_by_role("alert")).to_contain_text("has been used")
    old.close()

    link(new, "Account").click()
    with new.expect_download() as download:
        button(new, "Download my data").click()
    assert json.loads(download.value.path().read_text())["username"] == account["login"]["username"]
    assert download.value.url == f"{server.url}/api/v1/browser/my-data.json"
    assert download.value.suggested_filename == "landlord-my-data.json"
    button(new, "Delete my data").click()
    submit(new, "Delete for good", Password=PASSWORD)
    expect(new.locator(".name-field input")).to_have_value(re.compile("^(?!Bea$).+"))
    assert call(server, "GET", "/me", account) == (401, "unauthorized")
