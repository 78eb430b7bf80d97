"""`landlord`, dealing the same cards every time, so that a test can name them. Seat 0 bids first."""

from landlord.rules import deal
from landlord.rules.cards import DECK, cards_for

HANDS = ["33334456789TJQQBR", "55566677788KKKK22", "8999TTTJJJQAAAA22"]
KITTY = "44Q"
WILD = "7"


def stacked(*_, wild=False, **__):
    left, piles = set(DECK), []
    for ranks in [*HANDS, KITTY]:
        piles.append(tuple(cards_for(ranks, left)))
        left -= set(piles[-1])
    return deal.Deal(tuple(piles[:3]), piles[3], 0, WILD if wild else None)


if __name__ == "__main__":
    deal.deal = stacked
    from landlord.cli import main

    main()
