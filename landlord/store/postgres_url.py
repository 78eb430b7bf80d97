"""Where a PostgreSQL database is: a URL, or libpq's `keyword=value` form. No error repeats a secret."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from urllib.parse import unquote

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from landlord.store.errors import CannotOpen

_SECRETS = {"password", "sslpassword"}
_FOR_THE_DRIVER = {
    *_SECRETS,
    *("host", "port", "user", "dbname", "passfile", "service", "target_session_attrs", "krbsrvname", "gsslib"),
    *("sslmode", "sslrootcert", "sslcert", "sslkey", "sslcrl", "sslnegotiation"),
    *("ssl_min_protocol_version", "ssl_max_protocol_version", "application_name", "options"),
}
FOR_US = {"connect_timeout", "channel_binding", "gssencmode", "schema"}
# These tune other clients, and change neither where the data goes nor who can read it.
_IGNORED = {
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count", "tcp_user_timeout"),
    *("client_encoding", "fallback_application_name", "sslsni", "sslcompression", "load_balance_hosts"),
    *("pgbouncer", "supa", "connection_limit", "pool_timeout", "prepared_statement_cache_size", "statement_cache_size"),
}
_ALIASES = {"database": "dbname", "ssl": "sslmode"}
_VALUES = {
    "port": (r"\d{1,5}(,\d{1,5})*", "a number"),
    "connect_timeout": (r"\d{1,6}", "a whole number of seconds"),
    "sslmode": ("disable|allow|prefer|require|verify-ca|verify-full", "disable, prefer, require or verify-full"),
    "channel_binding": ("disable|prefer|require", "disable, prefer or require"),
    "gssencmode": ("disable|prefer", "disable or prefer; use sslmode for encryption"),
    "schema": ("public", "public"),
}
_PAIR = r"\s*(\w+)\s*=\s*(?:'((?:[^'\\]|\\.)*)'|((?:[^\s'\\]|\\.)+)(?=\s|$))"
_NOT_A_FILE = re.compile(
    r"://|^\s*postgres(ql)?:|^[^/\\:]{2,}:[^/\\]*@|(^|[\s;])(host|hostaddr|dbname|user|password|service)\s*=", re.I
)
_EXAMPLE = "postgresql://user:password@host:5432/name"


@dataclass(frozen=True)
class PostgresUrl:
    """`parameters` go by libpq's keywords."""

    parameters: dict[str, str] = field(repr=False)

    def __str__(self) -> str:
        user, host, port, name = (self.parameters.get(key, "") for key in ("user", "host", "port", "dbname"))
        return f"postgresql://{user and f'{user}@'}{host}{port and f':{port}'}/{name}"


def names_a_server(db: str) -> bool:
    """Also if it does so badly, since it must not become the name of a new file, password and all."""
    return bool(_NOT_A_FILE.search(db))


def parse(db: str) -> PostgresUrl:
    """Raises CannotOpen."""
    db = db.strip()
    parameters: dict[str, str] = {}
    after_secret = False
    for key, value in _url_pairs(db) if "://" in db.partition("=")[0] else _keyword_pairs(db):
        key = _ALIASES.get(key, key)
        if key == "sslmode":
            value = {"true": "require", "false": "disable"}.get(value, value)
        if key not in _FOR_THE_DRIVER | FOR_US | _IGNORED:  # it may be the rest of a badly quoted password
            which = "after the password" if after_secret else key
            raise CannotOpen(f"db has a parameter that Landlord cannot follow ({which}): remove or quote it")
        if key in _VALUES and not re.fullmatch(_VALUES[key][0], value, re.ASCII):
            raise CannotOpen(f"in db, {key} must be {_VALUES[key][1]}")
        after_secret = key in _SECRETS
        if value and key not in _IGNORED:
            parameters[key] = value
    if any(not 0 < int(port) < 2**16 for port in parameters.get("port", "1").split(",")):
        raise CannotOpen("in db, port must be from 1 to 65535")
    _settle_tls(parameters)
    if hosts := parameters.get("host"):
        parameters["host"] = ",".join(map(_bracketed, hosts.split(",")))
    return PostgresUrl(parameters)


def _url_pairs(db: str) -> Iterable[tuple[str, str]]:
    try:
        url = make_url(db)
    except (ArgumentError, ValueError):
        raise CannotOpen(f"db is not a valid URL; it should look like {_EXAMPLE}") from None
    if url.get_backend_name() not in ("postgresql", "postgres"):
        raise CannotOpen("db must be a SQLite path or a postgresql:// URL")
    if "@" in f"{url.host}{url.database}" or re.search(r"\?\w+=", f"{url.username}:{url.password}"):
        raise CannotOpen("db is not a valid URL; in a password, write @ as %40")
    parts = {"password": url.password, "user": url.username, "port": url.port, "dbname": url.database}
    yield from ((key, str(value)) for key, value in parts.items() if value is not None)
    yield "host", unquote(url.host or "")
    yield from ((key, ",".join(values)) for key, values in url.normalized_query.items())


def _keyword_pairs(db: str) -> Iterable[tuple[str, str]]:
    if not re.fullmatch(f"(?:{_PAIR})+", db) or re.search(r";\s*\w+=", db):
        raise CannotOpen(f"db is neither a file's path, a URL like {_EXAMPLE}, nor libpq's host=HOST dbname=NAME")
    return [(key, re.sub(r"\\(.)", r"\1", quoted or bare)) for key, quoted, bare in re.findall(_PAIR, db)]


def _settle_tls(parameters: dict[str, str]) -> None:
    """The driver has no channel binding. A checked certificate keeps out a man in the middle as that would."""
    if parameters.get("channel_binding") == "require":
        parameters.setdefault("sslrootcert", "system")
        if parameters.get("sslmode") != "verify-ca":
            parameters["sslmode"] = "verify-full"
    if parameters.get("sslrootcert") == "system":
        parameters["sslmode"] = "verify-full"


def _bracketed(host: str) -> str:
    return f"[{host}]" if host.count(":") > 1 and not host.startswith(("[", "/")) else host
