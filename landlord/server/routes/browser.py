"""The two cookies of the browser client. Each holds a token, and no route outside this module reads one.

They name no Path, so a browser sends them only to the folder of the route that set them, wherever a proxy mounts it.
"""

from hashlib import sha256
from typing import Annotated

from aiohttp import web
from pydantic import Field

from landlord.protocol.refusal import Refusal
from landlord.server.parsing import Strict
from landlord.server.rest import Call, json_response, route
from landlord.server.routes.export import stream_my_data
from landlord.server.routes.standings_file import FileQuery, standings_file
from landlord.service.accounts.sanctions import check_not_banned
from landlord.store.players import Identity

MEMORY_SECONDS = 400 * 86_400  # the longest that browsers allow; each visit renews it
DOWNLOAD_SECONDS = 120
DOWNLOAD_COOKIE = "landlord-download"
NO_DOWNLOAD = """\
This download works only in the browser that asked for it. To get your data here, choose "Play on another device" \
in that browser, open its link in this one, and press "Download my data" again.

只能在发起下载的浏览器里下载。请在原来的浏览器里点“换一台设备玩”\uff0c用本浏览器打开那个链接\uff0c再点一次“下载我的数据”。
"""
NO_STANDINGS = """\
A club's standings download only in a browser where you play as a member.

俱乐部比赛的排名只能在你以成员身份登录的浏览器里下载。
"""


class Page(Strict):
    origin: Annotated[str, Field(max_length=300, pattern=r"^https?://[!-~]+$")]

    @property
    def memory_cookie(self) -> str:
        """Cookies ignore ports, so two servers on one machine need names of their own."""
        return f"landlord-{sha256(self.origin.encode()).hexdigest()[:12]}"

    def set_cookie(self, response: web.Response, name: str, token: str, seconds: int) -> web.Response:
        secure = "; Secure" if self.origin.startswith("https:") else ""
        response.headers["Set-Cookie"] = f"{name}={token}; Max-Age={seconds}; HttpOnly; SameSite=Strict{secure}"
        return response


@route("POST", "/api/v1/browser/memory", "newcomer", status=204)
async def remember_browser(call: Call, body: Page) -> web.Response:
    """Keep the token in a cookie, which outlasts what a browser lets the page store itself."""
    return body.set_cookie(web.Response(status=204), body.memory_cookie, call.token, MEMORY_SECONDS)


@route("POST", "/api/v1/browser/recovery")
async def recover_browser(call: Call, body: Page) -> web.Response:
    """`{token}` from that cookie, or `{token: null}` if it holds none that is valid. For the server's own page."""
    # Another origin cannot send JSON without a preflight, which this server never grants.
    if call.request.content_type != "application/json" or not _is_from_own_page(call):
        raise Refusal("forbidden", "only this server's own page may ask this")
    token = call.request.cookies.get(body.memory_cookie)
    if token and await call.services.identities.of(token):
        return json_response({"token": token})
    return json_response({"token": None})


@route("POST", "/api/v1/browser/download", "newcomer", status=204)
async def allow_download(call: Call, body: Page) -> web.Response:
    """Let this browser fetch the files below for two minutes, since a link can send no Authorization header."""
    # The page can show a refusal now, where the link would only fail.
    call.site.limits.exports.take(call.address)
    call.site.limits.exports.refund(call.address)
    return body.set_cookie(web.Response(status=204), DOWNLOAD_COOKIE, call.token, DOWNLOAD_SECONDS)


@route("GET", "/api/v1/browser/my-data.json")
async def download_my_data(call: Call) -> web.StreamResponse:
    """What `GET /me/export` gives, as a file, to the browser that has just asked for it."""
    call.identity = await _downloader(call)
    if call.identity is None:
        # A person reads this, when an app hands the link to another browser.
        return web.Response(status=403, text=NO_DOWNLOAD)
    check_not_banned(call.me.banned)
    return await stream_my_data(call)


@route("GET", "/api/v1/browser/tournaments/{id}/standings.csv")
async def download_standings(call: Call, id: str, query: FileQuery) -> web.Response:
    """The standings of a club's tournament, which no invite opens, to the browser that has just asked for them."""
    call.identity = await _downloader(call)
    if call.identity is None:
        return web.Response(status=403, text=NO_STANDINGS)
    return await standings_file(call, id, query)


async def _downloader(call: Call) -> Identity | None:
    token = call.request.cookies.get(DOWNLOAD_COOKIE)
    return await call.services.identities.of(token) if token and _is_from_own_page(call) else None


def _is_from_own_page(call: Call) -> bool:
    """SameSite keeps other sites out. This also refuses other ports and subdomains, where the browser tells."""
    return call.request.headers.get("Sec-Fetch-Site", "none") in ("same-origin", "none")
