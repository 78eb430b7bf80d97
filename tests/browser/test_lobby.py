"""The first visit: light, readable by everyone in both languages, installable, and able to teach the game."""

import gzip

import pytest
from playwright.sync_api import expect

from tests.browser.support import (
    axe,
    button,
    expect_phase,
    has_turn,
    overflows_sideways,
    play_hand,
    play_until,
)
from tests.support.server import Server

SMALLEST = {"width": 320, "height": 568}
FIRST_LOAD_BYTES = 100_000
WORDS = {
    "en-GB": ["Settings", "Bot level", "Enter a code", "New desk", "Create desk", "Invite", "Desk", "Chat"],
    "zh-CN": ["设置", "电脑水平", "输入房号", "创建牌桌", "创建", "邀请好友", "牌桌", "聊天"],
}


@pytest.fixture
def url(server):
    return server.url


def test_the_first_load_is_light_and_cached(visit, url):
    responses = []
    page = visit(url, before=lambda page: page.on("response", lambda response: responses.append(response)))
    button(page, "Play with bots").click()
    expect(page.locator("[data-hand] [data-card]").first).to_be_visible()
    # Counted with gzip, since browsers take Brotli only from secure origins.
    bodies = [response.body() for response in responses if response.status != 204]
    assert sum(len(gzip.compress(body)) for body in bodies) <= FIRST_LOAD_BYTES
    assets = [response for response in responses if "/assets/" in response.url]
    assert assets
    for asset in assets:
        assert "immutable" in asset.headers["cache-control"]
        assert asset.headers["content-encoding"] in ("br", "gzip")
    assert responses[0].headers["cache-control"] == "no-cache"


@pytest.mark.parametrize("locale", WORDS)
def test_axe_finds_nothing_and_nothing_overflows_the_smallest_phone(visit, url, locale):
    def check():
        for scheme in "light", "dark":
            page.emulate_media(color_scheme=scheme)
            expect(page.locator("html")).to_have_attribute("data-theme", scheme)
            assert axe(page) == []
        assert not overflows_sideways(page)

    settings, bots, code, new_desk, create, *at_the_desk = WORDS[locale]
    page = visit(url + "/#/rules", locale=locale, viewport=SMALLEST)
    expect(page.locator(".rules")).to_be_visible()
    check()
    page.locator(".frame-bar a").click()
    expect(page.locator(".online-count")).to_be_visible()
    check()
    for name in settings, bots, code, new_desk:
        page.keyboard.press("Escape")
        page.get_by_role("button", name=name).click()
        check()
    button(page, create).click()
    for name in at_the_desk:
        button(page, name).click()
        expect(page.get_by_role("dialog")).to_be_visible()
        check()
        page.keyboard.press("Escape")


def test_settings_are_remembered(visit, url):
    page = visit(url, locale="zh-TW", viewport=SMALLEST)
    button(page, "设置").click()
    button(page, "English").click()
    button(page, "Dark").click()
    page.get_by_role("switch", name="Large type").click()
    page.reload()
    expect(button(page, "Play now")).to_be_visible()
    assert page.evaluate("(({lang, dataset}) => [lang, dataset.theme, dataset.type])(document.documentElement)") == [
        "en",
        "dark",
        "large",
    ]
    assert not overflows_sideways(page)
    button(page, "New desk").click()
    assert not overflows_sideways(page)


def test_a_name_is_saved_by_the_click_that_uses_it_and_a_bad_one_is_explained(visit, url):
    visit.allow("400")
    page = visit(url)
    field = page.get_by_label("Your name")
    expect(field).not_to_have_value("")
    field.fill("x" * 21)
    field.press("Enter")
    expect(page.get_by_text("A name has 1 to 20 visible characters.")).to_be_visible()
    field.fill("\u202a" + "🀄" * 20 + "\u202c")
    button(page, "Play now").click()
    expect(page.locator(".seat-self")).to_contain_text("🀄" * 20)


def test_the_guide_explains_one_hand_and_the_screen_stays_awake(visit, url):
    count_locks = """
        window.locks = 0;
        navigator.wakeLock.request = async () => (locks++, {release: async () => locks--});
    """
    page = visit(url, before=lambda page: page.add_init_script(count_locks))
    button(page, "New to the game? Learn in one hand").click()
    guide = page.get_by_role("note", name="Guide")
    expect(page.locator("[data-turn-kind]")).to_be_visible()
    expect(guide).to_contain_text("Be first to run out of cards")  # though the bots have had their say
    button(guide, "Next tip").click()
    expect(guide).not_to_contain_text("Be first to run out of cards")
    play_until(lambda: has_turn(page, "play"), [page])
    assert page.evaluate("locks") == 1
    page.reload()
    expect(guide).to_be_visible()
    play_hand([page])
    assert page.evaluate("locks") == 0
    page.locator(".actions .primary").click()
    expect(page.locator("[data-hand] [data-card]").first).to_be_visible()
    expect(guide).to_be_hidden()


def test_the_app_is_installable_and_waits_for_a_server_that_is_down(visit, tmp_path):
    visit.allow("ERR_|WebSocket")
    with Server(tmp_path) as server:
        page = visit(server.url)
        page.evaluate("navigator.serviceWorker.ready")
        errors = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert [error["errorId"] for error in errors if error["errorId"] != "in-incognito"] == []
        button(page, "New desk").click()
        button(page, "Create desk").click()
        expect_phase([page], "wait")
        server.kill()
        page.reload()
        expect(page.get_by_text("The server cannot be reached")).to_be_visible()
        server.start()
        expect_phase([page], "wait")
