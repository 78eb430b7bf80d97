"""The cookies that bring a player back and let a link download their data, and all that they must not open."""

import json
from urllib.request import Request

import pytest

from tests.support.accounts import call
from tests.support.server import direct

JSON = {"Content-Type": "application/json"}
PAGE = {"origin": "http://cards.example:8000"}


def set_cookie(server, route, guest, page=PAGE):
    headers = {"Authorization": f"Bearer {guest['token']}"}
    with direct.open(Request(f"{server.url}/api/v1/browser/{route}", json.dumps(page).encode(), headers)) as response:
        return response.headers["Set-Cookie"].split("; ")


def recover(server, cookie, page=PAGE, headers=JSON):
    return server.request("POST", "/api/v1/browser/recovery", None, page, {"Cookie": cookie, **headers})


def test_the_cookie_gives_the_token_back_until_it_is_logged_out(server):
    guest = server.guest()
    cookie, *flags = set_cookie(server, "memory", guest)
    assert set(flags) == {"Max-Age=34560000", "HttpOnly", "SameSite=Strict"}
    assert "Secure" in set_cookie(server, "memory", guest, {"origin": "https://cards.example"})
    assert recover(server, cookie) == (200, {"token": guest["token"]})
    assert recover(server, cookie, {"origin": "http://cards.example:9000"}) == (200, {"token": None})
    call(server, "DELETE", "/me/sessions/current", guest)
    assert recover(server, cookie) == (200, {"token": None})


@pytest.mark.parametrize(
    "headers",
    [{"Content-Type": "text/plain"}, JSON | {"Sec-Fetch-Site": "same-site"}, JSON | {"Sec-Fetch-Site": "cross-site"}],
)
def test_what_another_page_could_send_recovers_nothing(server, headers):
    assert recover(server, set_cookie(server, "memory", server.guest())[0], headers=headers)[0] == 403


def test_a_cookie_opens_no_other_route(server):
    guest = server.guest()
    memory, download = (set_cookie(server, route, guest)[0] for route in ("memory", "download"))
    for method, path in [("GET", "me"), ("GET", "me/export"), ("POST", "me/deletion"), ("POST", "browser/memory")]:
        assert server.request(method, f"/api/v1/{path}", headers={"Cookie": f"{memory}; {download}"})[0] == 401

    def fetch(**headers):
        return server.request("GET", "/api/v1/browser/my-data.json", headers=headers)

    assert fetch(Cookie=download)[1]["profile"]["player"] == guest["player"]
    for headers in [{}, {"Cookie": memory}, {"Cookie": download, "Sec-Fetch-Site": "same-site"}]:
        status, text = fetch(**headers)
        assert status == 403 and "Play on another device" in text
