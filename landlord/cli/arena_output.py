"""The tables that `landlord arena` prints."""

from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from landlord.arena.report import Conditions, Estimate, Report, Results, SeatsReport
from landlord.arena.round_robin import Standings
from landlord.cli.errors import printable

FIGURES = ("games", "WP", "ADP")
ROLES = ("landlord", "after the landlord", "before the landlord")

Rows = Sequence[Sequence[str]]


def show_contest(result: Report) -> None:
    first, second = (player["name"] for player in result["players"][:2])
    roles = {"overall": result["overall"], "as landlord": result["landlord"], "as peasants": result["peasants"]}
    _show(f"{first} against {second}", result, (FIGURES, [[role, *_cells(each)] for role, each in roles.items()]))


def show_seats(result: SeatsReport) -> None:
    seats = [f"seat {seat}" for seat in range(3)] if result["bidding"] else ROLES
    rows = zip(seats, result["players"], result["seats"], strict=False)
    table = [[f"{seat}: {player['name']}", *_cells(figures)] for seat, player, figures in rows]
    _show("a player for each seat", result, (FIGURES, table))


def show_standings(result: Standings) -> None:
    ranked = [[row["name"], _cell(row["rating"], "+.0f"), *_cells(row)] for row in result["standings"]]
    pairs = [[f"{pair['first']} against {pair['second']}", *_cells(pair)] for pair in result["pairs"]]
    _show(f"round robin of {len(ranked)} players", result, (("rating", *FIGURES), ranked), (FIGURES, pairs))


def _show(title: str, result: Conditions, *tables: tuple[Sequence[str], Rows]) -> None:
    rules = [f"{result['bidding']} bidding" if result["bidding"] else "card play alone"]
    rules += ["doubling"] * result["doubling"] + [mode.replace("_", " ") for mode in result["modes"]]
    rules += [f"cap {result['cap']:,}"] if result["cap"] else []
    decks = "1 deck" if result["decks"] == 1 else f"{result['decks']:,} decks"
    print(f"{printable(title)}: {decks}, {', '.join(rules)}")
    for number, (headings, rows) in enumerate(tables, 1):
        table = Table(box=box.SIMPLE, caption="± is a 95% confidence interval" if number == len(tables) else None)
        table.add_column(overflow="fold")
        for heading in headings:
            table.add_column(heading, justify="right", no_wrap=True)
        for label, *cells in rows:
            table.add_row(Text(printable(label)), *cells)
        Console().print(table)
    for player in result["players"]:
        print(
            f"{printable(player['name'])}: {player['moves']:,} moves, {player['mean_ms']:.2f} ms on average, "
            f"{player['worst_ms']:.1f} ms at worst, {player['forfeits']:,} forfeited"
        )
        if player["first_forfeit"]:
            print(f"  first forfeit: {printable(player['first_forfeit'])}")


def _cells(figures: Results) -> list[str]:
    return [f"{figures['games']:,}", _cell(figures["wp"], ".4f"), _cell(figures["adp"], "+.3f")]


def _cell(estimate: Estimate, style: str) -> str:
    mean, margin = estimate["mean"], estimate["margin"]
    if mean is None:
        return "-"
    return format(mean, style) + ("" if margin is None else f" ± {margin:{style.lstrip('+')}}")
