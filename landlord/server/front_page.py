"""The page and its manifest, with the host's own words written in. They are the same at every link to the site,
so what a chat app shows of a link can give no secret away."""

import re
from html import escape

import orjson
from aiohttp import web

from landlord.settings import Settings

NAME = "Landlord 斗地主"
LINE = "来一起斗地主\uff01点开就能玩。Come and play Dou Dizhu, right in the browser."
PICTURE = "preview.png"


def page(built: str, request: web.Request, settings: Settings) -> str:
    name = settings.site_name or NAME
    unfurl = {
        "og:type": "website",
        "og:site_name": name,
        "og:title": name,
        "og:description": LINE,
        "og:image": _base(request, settings) + PICTURE,
    }
    named = {
        "description": LINE,
        "twitter:card": "summary_large_image",
        "landlord-site": orjson.dumps(settings.own_site).decode(),
    }
    head = [f"<title>{escape(name)}</title>"] + [
        f'<meta {kind}="{key}" content="{escape(value)}" />'
        for kind, tags in (("property", unfurl), ("name", named))
        for key, value in tags.items()
    ]
    return re.sub("<title>.*?</title>", lambda _: "\n    ".join(head), built, count=1)


def manifest(built: str, _: web.Request, settings: Settings) -> str:
    names = dict.fromkeys(("name", "short_name"), settings.site_name) if settings.site_name else {}
    return orjson.dumps(orjson.loads(built) | names).decode()


def _base(request: web.Request, settings: Settings) -> str:
    """Most apps want a whole address. Behind a proxy only `public_url` tells it, and a relative one is next best."""
    if settings.public_url:
        return settings.public_url
    host = request.headers.get("Host", "")
    proxied = any(header in request.headers for header in ("X-Forwarded-For", "X-Forwarded-Host", "Forwarded"))
    return f"http://{host}/" if re.fullmatch(r"[\w.:\[\]-]+", host, re.ASCII) and not proxied else ""
