"""`landlord train FOLDER`."""

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer
from filelock import FileLock, Timeout
from rich.console import Console
from rich.progress import Progress

from landlord.cli.errors import Failure, printable
from landlord.training.recipe import Recipe, Reward, TrainingError

if TYPE_CHECKING:
    from landlord.training.run import Run

SAVE_SECONDS = 30
app = typer.Typer(add_completion=False)


def _setting(name: str, least: int, most: int, meaning: str) -> Any:
    return typer.Option(min=least, max=most, help=meaning, show_default=f"the run's, or {getattr(Recipe(), name):,}")


@app.command()
def train(
    folder: Annotated[Path, typer.Argument(help="Where the run is kept. Give it again to resume.")],
    device: Annotated[Literal["cuda", "cpu"], typer.Option(help="A CPU will do for small runs only.")] = "cuda",
    decisions: Annotated[int | None, _setting("decisions", 1, 10**15, "The length of the whole run.")] = None,
    games: Annotated[int | None, _setting("games", 1, 1 << 20, "Played at once.")] = None,
    width: Annotated[int | None, _setting("width", 8, 4096, "Of the networks.")] = None,
    depth: Annotated[int | None, _setting("depth", 1, 64, "Blocks in the policy.")] = None,
    seed: Annotated[int | None, _setting("seed", 0, 2**32, "Of the first weights and the deals.")] = None,
    auctions: Annotated[float | None, _setting("auctions", 0, 1, "The share of deals with an auction.")] = None,
    weak_partners: Annotated[
        float | None, _setting("weak_partners", 0, 1, "The share of deals with a weak peasant.")
    ] = None,
    reward: Annotated[Reward | None, typer.Option(help="What to play for.", show_default="the run's, or score")] = None,
    from_shipped: Annotated[bool, typer.Option("--from-shipped", help="Go on from the shipped weights.")] = False,
    fit_games: Annotated[int, typer.Option(min=20, max=10**6, help="Played to fit the small networks.")] = 150_000,
    stop_after: Annotated[int | None, typer.Option(min=0, metavar="SECONDS", help="Then save and stop.")] = None,
) -> None:
    """Train the champion's networks by self-play. Ctrl-C saves and stops."""
    if not find_spec("torch"):
        raise Failure("training needs PyTorch: install the `train` extra, or `pip install torch`")
    from landlord.training.run import Run

    given = decisions, games, width, depth, seed, auctions, weak_partners, reward, from_shipped or None
    asked = dict(zip(Recipe._fields, given, strict=True))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "lock", timeout=0):
            run = Run(folder, {name: value for name, value in asked.items() if value is not None}, device)
            if _self_play(run, stop_after):
                _fit(run, fit_games)
            else:
                print("saved and stopped: run it again to go on")
    except Timeout:
        raise Failure(f"another run is using {folder}") from None
    except OSError as error:
        raise Failure(f"cannot use {folder}: {error.strerror}") from None
    except TrainingError as error:
        raise Failure(str(error)) from None


def _fit(run: "Run", games: int) -> None:
    console = Console(stderr=True)
    with console.status("fitting the bidder"):
        right = run.fit_bidder(games)
    print(f"the bidder names the winner of {right:.1%} of held-out deals", flush=True)
    with console.status("fitting the small networks, on the CPU"):
        weights = run.fit_the_rest(games)
    print(f"finished: the champion's files are in {printable(str(weights))}")


def _self_play(run: "Run", stop_after: int | None) -> bool:
    """Whether to go on to the fitting."""
    console, total = Console(stderr=True), run.recipe.decisions
    started, saved, begun_at = time.monotonic(), time.monotonic(), run.done
    with _stop_requests() as stop, Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("self-play", total=total, completed=run.done)
        last = run.finished
        while not last:
            stats = run.round()
            now = time.monotonic()
            bar.update(task, completed=run.done)
            last = run.finished or stop.is_set() or (stop_after is not None and now - started >= stop_after)
            if last or now - saved >= SAVE_SECONDS or run.done == begun_at + run.recipe.round_size:
                run.save()
                saved = now
                print(
                    f"{min(run.done / total, 1):6.1%}  {run.done:,} decisions, "
                    f"{(run.done - begun_at) / (now - started):,.0f} a second; entropy {stats.entropy:.3f}, "
                    f"KL {stats.kl:.4f}, critic error {stats.critic_error:.3f}, "
                    f"landlord wins {stats.landlord_wins:.0%}",
                    flush=True,
                )
    return run.finished and not stop.is_set()


@contextmanager
def _stop_requests() -> Iterator[Event]:
    """The first Ctrl-C or SIGTERM waits for the round's end, so that it can be saved. The second does not."""
    stop = Event()

    def restore() -> None:
        for number, handler in earlier.items():
            signal.signal(number, handler)

    def request(*_: object) -> None:
        stop.set()
        restore()

    earlier = {number: signal.signal(number, request) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield stop
    finally:
        restore()
