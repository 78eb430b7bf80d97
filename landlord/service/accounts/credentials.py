"""What a username and a password may be, and the hashing of passwords."""

import asyncio
import re
import secrets
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from landlord.protocol.refusal import Refusal

T = TypeVar("T")

BACKLOG = 32  # hashes waiting or running
_ARGON2 = PasswordHasher(parallelism=1)  # RFC 9106's 64 MiB and three passes, on one core
_BLANK_LETTERS = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_READABLE = "abcdefghjkmnpqrstuvwxyz23456789"  # none that is read as another
_RUNS = ("01234567890123456789", "abcdefghijklmnopqrstuvwxyz", "qwertyuiopasdfghjklzxcvbnm", "1qaz2wsx3edc4rfv")
_WORDS = {"password", "passw0rd", "landlord", "doudizhu", "iloveyou", "woaini", "qwerty"}


def username_key(username: str) -> str:
    """Equal for usernames that differ only in case or Unicode form."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", username).strip().casefold())


def clean_username(typed: str) -> str:
    username = unicodedata.normalize("NFKC", typed).strip()
    spelled = all(unicodedata.category(char)[0] in "LMN" or char in "._-" for char in username)
    if not (2 <= len(username) <= 20 and spelled and any(map(str.isalnum, username))) or _BLANK_LETTERS.search(
        username
    ):
        message = "a username is 2 to 20 letters or digits of any script, dots, dashes or underscores"
        raise Refusal("bad_request", message, rule="username")
    return username


def check_password(password: str, username: str) -> None:
    if not 8 <= len(_normal(password)) <= 128:
        raise Refusal("bad_request", "a password has 8 to 128 characters", rule="password_length")
    plain = _normal(password).casefold()
    is_run = any(plain in run or plain in run[::-1] for run in _RUNS)
    is_word = {plain, plain.rstrip("0123456789!")} & {*_WORDS, username_key(username)}
    if is_run or is_word or len(set(plain)) < 4:
        raise Refusal(
            "bad_request", "that password is among the first that anyone would try", rule="password_guessable"
        )


def random_password() -> str:
    return "-".join("".join(secrets.choice(_READABLE) for _ in range(4)) for _ in range(3))


def hash_password(password: str) -> str:
    return _ARGON2.hash(_normal(password))


def matches(password: str, hashed: str | None) -> bool:
    """With no hash it takes just as long, so that the time does not tell whether an account exists."""
    if hashed is None:
        hash_password(password)
        return False
    try:
        return _ARGON2.verify(hashed, _normal(password))
    except VerifyMismatchError:
        return False


def _normal(password: str) -> str:
    """Keyboards differ in how they write accents, and Chinese ones may write full-width letters."""
    return unicodedata.normalize("NFKC", password)


class Hasher:
    """Hashes off the loop, one at a time, so that logins take at most one core and 64 MiB from the desks."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "argon2")
        self._waiting = 0

    async def hash(self, password: str) -> str:
        return await self._run(lambda: hash_password(password))

    async def matches(self, password: str, hashed: str | None) -> bool:
        return await self._run(lambda: matches(password, hashed))

    async def _run(self, work: Callable[[], T]) -> T:
        if self._waiting >= BACKLOG:
            raise Refusal("unavailable", "too many people are logging in; try again shortly")
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        finally:
            self._waiting -= 1


HASHER = Hasher()
