import asyncio

import pytest

from landlord.protocol.refusal import Refusal
from landlord.service.accounts import credentials
from landlord.service.accounts.credentials import Hasher, check_password, clean_username, username_key


def rule(check, *values):
    with pytest.raises(Refusal) as caught:
        check(*values)
    return caught.value.details["rule"]


@pytest.mark.parametrize(
    "spellings",
    [
        ("Zoë", "ZOË", "Zoe\u0308", " Ｚｏë\u3000"),
        ("Straße", "STRASSE"),
        ("ΟΔΟΣ", "οδος", "οδοσ"),
        ("小明_1", "小明＿１"),
    ],
)
def test_usernames_are_equal_whatever_their_case_or_form(spellings):
    assert len({username_key(form) for typed in spellings for form in (typed, clean_username(typed))}) == 1


@pytest.mark.parametrize("username", ["小明", "a.b-c_d", "प्रिया", "x" * 20])
def test_a_username_may_be_of_any_script(username):
    assert clean_username(username) == username


@pytest.mark.parametrize(
    "typed", ["", "a", "x" * 21, "a b", "<b>", "..", "a\u200bb", "a\u3164b", "ab\ufe0f", "\u202eab"]
)
def test_a_username_hides_nothing(typed):
    assert rule(clean_username, typed) == "username"


@pytest.mark.parametrize("password", ["12345678", "87654321", "Password1!", "woaini1314", "88888888", "Zoë12345"])
def test_the_first_guesses_are_no_passwords(password):
    assert rule(check_password, password, "zoë") == "password_guessable"


def test_a_password_needs_only_length():
    check_password("green tea at four", "zoë")
    check_password("斗地主真好玩啊朋友", "zoë")
    assert [rule(check_password, password, "zoë") for password in ("k3#x9!q", "abcd" * 33)] == ["password_length"] * 2


async def test_hashing_is_argon2_off_the_loop_with_a_bounded_queue(monkeypatch):
    monkeypatch.setattr(credentials, "BACKLOG", 1)
    hasher = Hasher()
    hashing = asyncio.create_task(hasher.hash("cafe\u0301 au lait"))
    await asyncio.sleep(0)
    assert not hashing.done()
    with pytest.raises(Refusal, match="too many people"):
        await hasher.hash("another")
    hashed = await hashing
    assert hashed.startswith("$argon2id$")
    assert [await hasher.matches(each, hashed) for each in ("café au lait", "Café au lait")] == [True, False]
