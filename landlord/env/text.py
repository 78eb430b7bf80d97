"""A hand as a few lines of text."""

from landlord.rules.cards import ranks_of
from landlord.rules.hand import Hand


def text_of(hand: Hand) -> str:
    ask, result = hand.asks, hand.result
    facts = [f"kitty {ranks_of(hand.kitty)}"]
    facts += [f"wild {hand.wild}"] if hand.wild else []
    facts += [f"stake {hand.stake}"] if hand.stake else []
    said = [(bid.seat, f"bid {bid.answer.value}") for bid in hand.bids]
    said += [(double.seat, f"double {double.answer.factor}") for double in hand.doubles]
    said += [(move.seat, ranks_of(move.answer.cards) or "pass") for move in hand.moves]
    last = dict(said)
    lines = [", ".join(facts)]
    for seat, cards in enumerate(hand.held):
        mark = ">" if ask and ask.seat == seat else " "
        role = "" if hand.landlord is None else "landlord" if seat == hand.landlord else "peasant"
        score = f"  scores {result.scores[seat]:+}" if result else ""
        lines.append(f"{mark} player_{seat} {role:<8}  {ranks_of(cards):<20}  {last.get(seat, ''):<8}{score}".rstrip())
    return "\n".join(lines)
