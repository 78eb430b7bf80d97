"""A real `landlord serve` process on loopback."""

import json
import os
import re
import signal
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path

from tests.support.forked import Forked

ADMIN_TOKEN = "admin-token-for-tests"
NEVER = 600  # seconds: a clock that no test outlasts
PATIENCE = 60
DEFAULTS = {
    "admin_token": ADMIN_TOKEN,
    "bid_seconds": NEVER,
    "turn_seconds": NEVER,
    "grace_seconds": NEVER,
    "ready_seconds": NEVER,
    "bot_fill_seconds": NEVER,
    "bot_delay_seconds": 0,
    "rate_limits": "false",
}
LANDLORD = [sys.executable, "-m", "landlord"]
direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def clean_environment():
    """Bytecode is always kept, since the tests start the program hundreds of times."""
    unwanted = ("LANDLORD_", "PYTHONDONTWRITEBYTECODE")
    return {key: value for key, value in os.environ.items() if not key.startswith(unwanted)}


class Server:
    """A setting given as None keeps the product's default. Started again, it takes the same port and database."""

    def __init__(self, folder, command=LANDLORD, **settings):
        self.folder, self.command = Path(folder), command
        self.folder.mkdir(parents=True, exist_ok=True)
        self.settings = {**DEFAULTS, "port": 0, "db": self.folder / "test.db", **settings}
        self.admin_token = self.settings["admin_token"]
        self.log = self.folder / "server.log"
        self.env = {}
        self.process = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.settings['port']}"

    @property
    def output(self):
        """Of every run so far."""
        return self.log.read_text(errors="replace")

    def launch(self):
        flags = [f"--{key.replace('_', '-')}={value}" for key, value in self.settings.items() if value is not None]
        with self.log.open("ab") as log:
            if self.command == LANDLORD and not self.env:  # Anything else needs an interpreter of its own.
                self.process = Forked(["serve", *flags], self.folder, clean_environment(), self.log)
                return
            self.process = subprocess.Popen(
                [*self.command, "serve", *flags],
                cwd=self.folder,
                env={**clean_environment(), **self.env},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def start(self):
        seen = len(self.output) if self.log.exists() else 0
        self.launch()
        deadline = time.monotonic() + PATIENCE
        while not (found := re.search(r"Landlord is at http://\S+:(\d+)\n", self.output[seen:])):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise AssertionError(f"the server did not start:\n{self.output}")
            time.sleep(0.02)
        self.settings["port"] = int(found[1])
        return self

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def stop(self, number=signal.SIGTERM):
        """Return the exit status."""
        self.process.send_signal(number)
        return self.process.wait(PATIENCE)

    def request(self, method, path, token=None, body=None, headers=None):
        """The status, and the body as JSON if it is that."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        headers = {**({"Authorization": f"Bearer {token}"} if token else {}), **(headers or {})}
        try:
            response = direct.open(
                urllib.request.Request(self.url + path, data, headers, method=method), timeout=PATIENCE
            )
        except urllib.error.HTTPError as error:
            response = error
        with response:
            text = response.read().decode(errors="replace")
        return response.status, json.loads(text) if response.headers.get_content_type() == "application/json" else text

    def admin(self, method, path, body=None):
        """Call a route under /api/v1/admin, which must succeed."""
        status, reply = self.request(method, f"/api/v1/admin{path}", self.admin_token, body)
        assert status < 300, (status, reply)
        return reply

    def guest(self, name="guest"):
        status, reply = self.request("POST", "/api/v1/guests", body={"name": name})
        assert status == 201, reply
        return reply

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
