"""`landlord`, changed so that seat 0's best card trades places with seat 1's worst. All else is honest."""

from landlord.cli import main
from landlord.rules import deal as rules
from landlord.rules.cards import sort_cards

honest = rules.deal


def stacked(*deal, **modes):
    dealt = honest(*deal, **modes)
    first, second, third = dealt.hands
    return dealt._replace(hands=(sort_cards(first[:-1] + second[:1]), sort_cards(second[1:] + first[-1:]), third))


if __name__ == "__main__":
    rules.deal = stacked
    main()
