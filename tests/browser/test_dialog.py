"""What the `<dialog>` element would do, had every phone one."""

from playwright.sync_api import expect

from tests.browser.support import button


def test_a_dialog_keeps_the_focus_and_hands_it_back(visit, server):
    page = visit(server.url)
    dialog, opener = page.get_by_role("dialog"), button(page, "New desk")
    opener.click()
    dialog.wait_for()
    for key, stop in ("Shift+Tab", "Create desk"), ("Tab", "Close"):
        page.keyboard.press(key)
        expect(button(dialog, stop)).to_be_focused()
    page.keyboard.press("Escape")
    expect(dialog).to_be_hidden()
    expect(opener).to_be_focused()


def test_a_tap_outside_closes_a_dialog_but_a_drag_that_ends_there_does_not(visit, server):
    page = visit(server.url)
    button(page, "Enter a code").click()
    field = page.get_by_role("dialog").get_by_role("textbox")
    expect(field).to_be_focused()
    field.hover()
    page.mouse.down()
    page.mouse.move(5, 300)
    page.mouse.up()
    expect(field).to_be_visible()
    page.mouse.click(5, 500)
    expect(field).to_be_hidden()
