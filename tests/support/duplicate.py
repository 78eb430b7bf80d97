"""Duplicate standings worked out from hand records, straight from the rules and with none of the server's code."""

from collections import defaultdict
from fractions import Fraction


def standings(entrants, boards, records):
    """`{player id: (place, percent, each board's percent or None)}`, in exact fractions.

    `boards` lists the commitments in order. `records` has every hand of them once, the reference hands included.
    """
    fields = defaultdict(list)
    for record in records:
        for seat, score in enumerate(record["result"]["scores"]):
            fields[record["result"]["fairness"]["commitment"], seat].append((record["players"][seat]["id"], score))

    percents = {player: [None] * len(boards) for player in entrants}
    for (commitment, _), field in fields.items():
        for at, (player, score) in enumerate(field):
            if player in percents:
                others = [other for _, other in field[:at] + field[at + 1 :]]
                points = sum(score > other for other in others) + Fraction(others.count(score), 2)
                assert percents[player][boards.index(commitment)] is None, f"{player} played a board twice"
                percents[player][boards.index(commitment)] = 100 * points / len(others)

    means = {player: Fraction(sum(filter(None, own)), len(boards)) for player, own in percents.items()}
    return {
        player: (1 + sum(other > mean for other in means.values()), mean, percents[player])
        for player, mean in means.items()
    }
