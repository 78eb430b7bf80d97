"""Cards as people type them."""

import re
import unicodedata

from landlord.rules.cards import RANKS
from landlord.solver.position import BadPosition, check_deck, in_order

LONGEST_TEXT = 500

_NAMES = {
    **{rank: rank for rank in RANKS},
    **dict(zip("三四五六七八九十二勾钩圈尖", "3456789T2JJQA", strict=True)),
    **dict.fromkeys(["10", "0"], "T"),
    **dict.fromkeys(["小王", "小鬼", "BLACK JOKER", "SMALL JOKER", "LITTLE JOKER"], "B"),
    **dict.fromkeys(["大王", "大鬼", "RED JOKER", "BIG JOKER"], "R"),
    **dict.fromkeys(["大小王", "大小鬼", "双王", "雙王", "王王", "王炸", "火箭"], "BR"),
}
_TOKEN = re.compile(
    r"""(?P<which_joker>JOKERS?|🃏)
      | (?P<number>十[一二三])
      | (?P<coded>(?<!R)BJ|RJ)
      | (?P<name>{names})
      | (?P<letter>[SHDC])
      | [♠♥♦♣♤♡♢♧❤] | 黑桃 | [红紅][桃心] | 方[块塊片] | [梅草]花 | [\s,.;、。+'"‘’“”()\[\]【】]
      | (?P<other>.)""".format(names="|".join(map(re.escape, sorted(_NAMES, key=len, reverse=True)))),
    re.VERBOSE,
)


def read_cards(text: str) -> str:
    """The ranks, low to high. Raises BadPosition for anything that would need a guess."""
    if len(text) > LONGEST_TEXT:
        raise BadPosition("too_long", f"cards may be typed in {LONGEST_TEXT} characters at most")
    # Pasted text carries invisible marks, such as the one that turns a suit into an emoji.
    visible = "".join(char for char in text if unicodedata.category(char) not in ("Cf", "Mn"))
    ranks, coded, letters = "", [], []
    for token in _TOKEN.finditer(" ".join(unicodedata.normalize("NFKC", visible).upper().split())):
        match token.lastgroup:
            case "name":
                ranks += _NAMES[token[0]]
            case "coded":
                coded.append(token[0])
            case "letter":
                letters.append(token[0])
            case "which_joker" | "number" | "other":
                raise _not_a_card(token[0])
    # Some programs write the red joker as D, so a letter is a suit only where every card has one.
    if letters and len(letters) != len(ranks) - ranks.count("B") - ranks.count("R"):
        message = f"is {letters[0]} a suit? Give every card its suit, or none; the jokers are B and R"
        raise BadPosition("suits", message, letters[0])
    if coded and not letters:
        message = f"is {coded[0]} a joker, or a joker and a jack? Type {coded[0][0]} alone, with a space before a J"
        raise BadPosition("ambiguous", message, coded[0])
    ranks += "".join(card[0] for card in coded)
    check_deck(ranks)
    return in_order(ranks)


def _not_a_card(text: str) -> BadPosition:
    if text in ("JOKER", "JOKERS", "🃏", "王", "鬼"):
        return BadPosition("which_joker", "which joker? Type B or 小王 for the black one, R or 大王 for the red", text)
    if text == "1":
        return BadPosition("one", "is 1 an ace or part of a number? Type A, 10, J, Q or K", text)
    return BadPosition("unknown", f"{text!r} is not a card: type 3 to 10, J, Q, K, A, 2, and B or R for a joker", text)
