"""The flags for the modes, which `landlord arena` and `landlord bot` share."""

from typing import Annotated

import typer

Wild = Annotated[bool, typer.Option("--wild", help="One rank is wild in each hand.")]
NoShuffle = Annotated[bool, typer.Option("--no-shuffle", help="Cards of a rank tend to stay together.")]
OpenHands = Annotated[bool, typer.Option("--open-hands", help="Open hands. In the arena, seat 0 plays open.")]
SuperDouble = Annotated[bool, typer.Option("--super-double", help="Each seat chooses a factor of 1, 2 or 4.")]
Cap = Annotated[int | None, typer.Option(min=1, max=10**6, help="The most that a peasant wins or pays in a hand.")]


def modes_on(**flags: bool) -> tuple[str, ...]:
    """The names of the desk options that these flags turn on."""
    return tuple(name for name, given in flags.items() if given)
