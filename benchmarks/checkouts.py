"""The versions of Landlord under test: this one, and perhaps an earlier commit in another folder."""

import os
import sys
from pathlib import Path
from typing import NamedTuple

from landlord.loadtest.processes import Child
from landlord.loadtest.sockets import BenchError


class Checkout(NamedTuple):
    name: str
    root: Path

    @property
    def variables(self) -> dict[str, str]:
        kept = {name: value for name, value in os.environ.items() if not name.startswith("LANDLORD_")}
        return kept | {"PYTHONPATH": str(self.root)}

    def command(self, *words: str) -> list[str]:
        """With the checkout's own virtual environment if it has one, and otherwise with ours."""
        own = self.root / ".venv" / "bin" / "python"
        return [str(own) if own.exists() and self != THIS else sys.executable, "-m", "landlord", *words]

    def server(self, folder: Path, *flags: str) -> Child:
        return Child(self.command("serve", "--port={port}", "--rate-limits=false", *flags), folder, self.variables)


THIS = Checkout("Landlord", Path(__file__).parent.parent)


def earlier(root: Path) -> Checkout:
    if not (root / "landlord" / "__main__.py").is_file():
        raise BenchError(f"{root} is not a checkout of Landlord")
    return Checkout("Landlord, earlier", root.resolve())
