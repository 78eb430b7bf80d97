"""Inside a chat app's own browser: forwarding the address bar, and saving a picture."""

from playwright.sync_api import expect

from tests.browser.support import PHONE, button, expect_phase, open_desk

WECHAT = "Mozilla/5.0 (Linux; Android 12; wv) AppleWebKit/537.36 Chrome/107.0 Mobile Safari/537.36 MicroMessenger/8.0"
CROWDED = True


def token_of(page):
    return page.evaluate("JSON.parse(localStorage['landlord:/:token'])")


def test_the_address_bar_invites_others_and_is_never_the_sender(visit, server):
    host = visit(server.url, "Host", user_agent=WECHAT, **PHONE)
    link = open_desk(host)
    path = link.partition("#")[2]
    expect(host).to_have_url(f"{server.url}/?to={path}#{path}")

    # The app cuts the fragment off and adds a mark of its own, or it hands the whole address to a real browser.
    friend = visit(host.url.partition("#")[0] + "&from=singlemessage", user_agent=WECHAT)
    expect(friend.locator(".seat-self")).to_have_attribute("data-seat", "1")
    third = visit(friend.url)
    expect(third.locator(".seat-self")).to_have_attribute("data-seat", "2")
    expect(third).to_have_url(link)
    assert len({token_of(page) for page in (host, friend, third)}) == 3

    # A watcher's address invites too, and neither a reload nor Back takes it for a wish to sit.
    watcher = visit(link)
    expect(watcher.locator(".wait-panel")).to_contain_text("You are watching")
    expect(watcher).to_have_url(link)
    button(third, "Leave").click()
    expect(third).to_have_url(f"{server.url}/#/")
    watcher.reload()
    expect(button(watcher, "Take a seat")).to_be_visible()
    watcher.evaluate("location.hash = '/rules'")
    button(watcher, "Settings").wait_for()
    watcher.go_back()
    expect(button(watcher, "Take a seat")).to_be_visible()

    # Another page is forwarded as itself, without the invite; and a transfer's secret never enters the query.
    host.evaluate("location.hash = '/leaderboard'")
    expect(host).to_have_url(f"{server.url}/?to=/leaderboard#/leaderboard")
    host.evaluate("location.hash = '/transfer/secret'")
    expect(host).to_have_url(f"{server.url}/#/transfer/secret")
    host.get_by_role("link", name="Back to the table").click()
    expect_phase([host], "wait")
    expect(host).to_have_url(f"{server.url}/?to={path}#{path}")
