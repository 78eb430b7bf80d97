"""Inside a chat app's own browser: forwarding the address bar, faces, pictures and sounds."""

import base64
import io
import re

from PIL import Image
from playwright.sync_api import expect

from landlord.protocol.wire import FACES
from tests.browser.support import PHONE, axe, button, expect_phase, open_desk
from tests.browser.table_support import SPRING

WECHAT = "Mozilla/5.0 (Linux; Android 12; wv) AppleWebKit/537.36 Chrome/107.0 Mobile Safari/537.36 MicroMessenger/8.0"
CROWDED = True
# Notes each tone's frequency, and what is spoken. The device has no voice until it is given one.
EARS = """
window.heard = {notes: [], words: []};
window.voices = [];
const set = AudioParam.prototype.setValueAtTime;
AudioParam.prototype.setValueAtTime = function (hertz, at) { heard.notes.push(hertz); set.call(this, hertz, at); };
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => voices;
speechSynthesis.speak = ({text, pitch}) => text && heard.words.push([text, pitch]);
"""


def token_of(page):
    return page.evaluate("JSON.parse(localStorage['landlord:/:token'])")


def test_the_address_bar_invites_others_and_is_never_the_sender(visit, stacked):
    host = visit(stacked.url, "Host", user_agent=WECHAT, **PHONE)
    link = open_desk(host)
    path = link.partition("#")[2]
    expect(host).to_have_url(f"{stacked.url}/?to={path}#{path}")

    # The app cuts the fragment off and adds a mark of its own, or it hands the whole address to a real browser.
    friend = visit(host.url.partition("#")[0] + "&from=singlemessage", user_agent=WECHAT)
    expect(friend.locator(".seat-self")).to_have_attribute("data-seat", "1")
    third = visit(friend.url)
    expect(third.locator(".seat-self")).to_have_attribute("data-seat", "2")
    expect(third).to_have_url(link)
    assert len({token_of(page) for page in (host, friend, third)}) == 3
    assert path.rpartition("/")[2] not in stacked.output

    # A watcher's address invites too, and neither a reload nor Back takes it for a wish to sit.
    watcher = visit(link)
    expect(watcher.locator(".wait-panel")).to_contain_text("You are watching")
    expect(watcher).to_have_url(link)
    button(third, "Leave").click()
    expect(third).to_have_url(f"{stacked.url}/#/")
    watcher.reload()
    expect(button(watcher, "Take a seat")).to_be_visible()
    watcher.evaluate("location.hash = '/rules'")
    button(watcher, "Settings").wait_for()
    watcher.go_back()
    expect(button(watcher, "Take a seat")).to_be_visible()

    # Another page is forwarded as itself, without the invite; and a transfer's secret never enters the query.
    host.evaluate("location.hash = '/leaderboard'")
    expect(host).to_have_url(f"{stacked.url}/?to=/leaderboard#/leaderboard")
    host.evaluate("location.hash = '/transfer/secret'")
    expect(host).to_have_url(f"{stacked.url}/#/transfer/secret")
    host.get_by_role("link", name="Back to the table").click()
    expect_phase([host], "wait")
    expect(host).to_have_url(f"{stacked.url}/?to={path}#{path}")


def test_a_chosen_face_sounds_and_voices_and_a_result_as_a_picture(desk, visit):
    visit.preferences = {}
    page = desk.seat().open(before=lambda page: page.add_init_script(EARS), user_agent=WECHAT, **PHONE)
    page.evaluate("location.hash = '/account'")
    button(page, "Choose your face").tap()
    faces = page.locator(".faces svg")
    expect(faces).to_have_count(FACES)
    assert len(set(faces.evaluate_all("all => all.map(face => face.innerHTML)"))) == FACES
    assert axe(page) == []
    button(page, "Face 14").tap()
    assert desk.run(desk.players[1].event("renamed"))["player"]["face"] == 13
    page.get_by_role("link", name="Back to the table").tap()
    expect_phase([page], "wait")

    # With no voice a phrase is two notes, higher from a later seat. With one it is spoken, in a pitch for each seat.
    for at, hertz in (1, 1047), (2, 1397):
        desk.run(desk.players[at].ok("desk:phrase", phrase="hello"))
        page.wait_for_function("hertz => heard.notes.some(note => Math.abs(note - hertz) < 1)", arg=hertz)
    page.evaluate("voices.push({lang: 'en-US', localService: true})")
    for player in desk.players:
        desk.run(player.ok("desk:phrase", phrase="thanks"))
    page.wait_for_function("() => heard.words.length == 3")
    words, pitches = zip(*page.evaluate("heard.words"), strict=True)
    assert len(set(words)) == 1 and "Thank" in words[0] and len(set(pitches)) == 3

    page.evaluate("voices.pop()")
    for player in desk.players:
        desk.run(player.ok("desk:ready"))
    desk.answer(0, 3)
    desk.moves(SPRING)
    button(page, "Save as picture").tap()
    notes = page.evaluate("heard.notes.map(Math.round).filter(Boolean).join()")
    assert "262,392,587,880" in notes and "659,523,392,262" in notes  # the rocket's figure, and the bomb's
    picture = page.get_by_role("dialog").get_by_role("img", name=re.compile(r"Wallenstein \+48"))
    expect(page.get_by_text("Press and hold the picture")).to_be_visible()
    # A long press opens the app's own menu, if it lands on a real image and the page does not cancel it.
    press = "image => image.dispatchEvent(new MouseEvent('contextmenu', {bubbles: true, cancelable: true}))"
    picture.hover()
    assert picture.evaluate(press)
    kind, _, data = picture.get_attribute("src").partition(",")
    drawn = Image.open(io.BytesIO(base64.b64decode(data))).convert("RGB")
    assert (kind, drawn.width, drawn.getpixel((0, 0))) == ("data:image/png;base64", 750, (0x11, 0x64, 0x4C))
