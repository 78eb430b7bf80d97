"""`landlord serve`."""

import asyncio
import signal
import sys
from contextlib import suppress
from inspect import Parameter, Signature
from io import StringIO
from pathlib import Path
from typing import Annotated, Any

import segno
import typer

from landlord.cli.errors import Failure
from landlord.server import runtime
from landlord.server.app import Running, running
from landlord.server.logs import configure_logs
from landlord.settings import Settings, SettingsError, load_settings
from landlord.store.errors import CannotOpen, StorageError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


def serve(config: Path | None, **flags: str | None) -> None:
    """Migrate the database and run the server. Each flag is also a LANDLORD_ variable and a key of the config file."""
    try:
        settings = load_settings(flags, config)
        configure_logs(settings)
        with suppress(KeyboardInterrupt):
            runtime.run(_serve(settings))
    except (SettingsError, CannotOpen) as error:
        raise Failure(str(error)) from None
    except StorageError as error:
        raise Failure(f"cannot use the database: {error}") from None


async def _serve(settings: Settings) -> None:
    serving = asyncio.current_task()

    def stop() -> None:
        """Also while it is starting. A second signal must not cut the shutdown short."""
        if serving and not serving.cancelling():
            serving.cancel()

    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # on Windows, Ctrl-C cancels this task by itself
            asyncio.get_running_loop().add_signal_handler(number, stop)
    with suppress(asyncio.CancelledError):
        async with running(settings) as server:
            _announce(server)
            with suppress(asyncio.CancelledError):  # so that `running` ends as after no fault
                await asyncio.Event().wait()


def _announce(server: Running) -> None:
    if server.new_admin_token:
        print(f"The admin token, shown only this once: {server.new_admin_token}")
    print(f"Landlord is at {server.url}")
    print(f"The console is at {server.url}/admin")
    if server.shared_url:
        print(f"Others can join at {server.shared_url}")
        segno.make(server.shared_url, micro=False).terminal(code := StringIO(), compact=True, border=2)
        with suppress(UnicodeEncodeError):  # a terminal with no block characters is spared their escapes
            code.getvalue().encode(sys.stdout.encoding)
            print(code.getvalue(), end="")
    sys.stdout.flush()


def _flag(name: str, kind: Any, description: str | None, metavar: str) -> Parameter:
    option = typer.Option(f"--{name.replace('_', '-')}", help=description, metavar=metavar, show_default=False)
    return Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind | None, option])


# Every flag is taken as text, so that Settings judges flags, variables and keys alike.
_FLAGS = [_flag("config", Path, "A TOML file of settings.", "FILE")] + [
    _flag(
        name,
        str,
        field.description,
        "VALUE" if field.default is None or field.default_factory else str(field.default).lower(),
    )
    for name, field in Settings.model_fields.items()
]
serve.__signature__ = Signature(_FLAGS)  # type: ignore[attr-defined]
serve.__annotations__ = {flag.name: flag.annotation for flag in _FLAGS}
app.command()(serve)
