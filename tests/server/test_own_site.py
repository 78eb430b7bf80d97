"""The host's own words, and what a chat app sees of a link."""

import io
import json
from html.parser import HTMLParser

import pytest
from PIL import Image

from landlord.settings import SettingsError, load_settings
from tests.support.players import seat
from tests.support.server import Server, direct

NAME = '</title><b>"周五" \\1 & co'
LINKS = "Privacy = https://example.com/?a=1&b=2 | <i>Licence</i> 123"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), site_name=NAME, site_notice="At\r\neight", site_links=LINKS) as own:
        yield own


class Preview(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.meta = set(), {}
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        found = dict(attributes)
        if tag == "meta":
            self.meta[found.get("property") or found.get("name")] = found.get("content")


def picture_at(url):
    with direct.open(url) as response:
        assert response.headers.get_content_type() == "image/png"
        return Image.open(io.BytesIO(response.read()))


async def test_every_link_unfurls_alike_with_a_name_a_line_and_a_picture(server, connect):
    address = await seat([await connect(server, "Ann")], private=True)
    page = server.request("GET", "/?to=/join/{desk}/{invite}".format(**address))[1]
    assert page == server.request("GET", "/")[1]
    meta = Preview(page).meta
    assert meta["og:title"] == NAME and "斗地主" in meta["og:description"]
    assert picture_at(meta["og:image"]).size == (1200, 630)
    assert picture_at(f"{server.url}/favicon.ico").size == (192, 192)


@pytest.mark.parametrize("headers", [{"Host": '"><b>'}, {"X-Forwarded-For": "127.0.0.1"}])
def test_the_pictures_address_is_relative_where_the_sites_own_is_unknown(server, headers):
    assert Preview(server.request("GET", "/", headers=headers)[1]).meta["og:image"] == "preview.png"


def test_the_hosts_words_stay_text(server):
    preview = Preview(server.request("GET", "/")[1])
    assert not preview.tags & {"b", "i"}
    links = [{"text": "Privacy", "url": "https://example.com/?a=1&b=2"}, {"text": "<i>Licence</i> 123", "url": None}]
    words = {"name": NAME, "notice": "At eight", "links": links, "admit": "anyone"}
    assert json.loads(preview.meta["landlord-site"]) == words
    assert words.items() <= server.request("GET", "/api/v1/site")[1].items()
    assert json.loads(server.request("GET", "/manifest.webmanifest")[1])["name"] == NAME


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("site_links", "Win = javascript:alert(1)", "must begin with https://"),
        ("site_links", "Privacy = example.com/privacy", "must begin with https://"),
        ("site_links", "https://example.com/?a=1", "its text first"),
        ("site_links", "|".join("123456789"), "8"),
        ("site_name", "x" * 41, "40"),
        ("site_notice", "a\x1b[31m", "control"),
        ("admit", "friends", "approved"),
    ],
)
def test_a_bad_setting_is_named(key, value, cause):
    with pytest.raises(SettingsError, match=f"(?s){key}.*{cause}"):
        load_settings({key: value}, None)
