"""A child process that is asked over pipes, with limits on its time and its output."""

import os
import signal
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from subprocess import PIPE, Popen, TimeoutExpired
from typing import IO, NamedTuple, cast

from landlord.client.answers import Forfeit

KEEP_RUNNING = b">>>BOTZONE_REQUEST_KEEP_RUNNING<<<"
MAX_OUTPUT = 1 << 20


class Reply(NamedTuple):
    output: bytes
    keeps_running: bool


class Process:
    def __init__(self, command: Sequence[str]) -> None:
        # Many programs read their input only if USER is root, as it is on Botzone. The variable grants no rights.
        environment = {**os.environ, "PYTHONUNBUFFERED": "1", "USER": "root"}
        try:
            # A new session lets us stop the program together with any process that it starts.
            self._child = Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment, start_new_session=True)
        except OSError as error:
            raise Forfeit(f"the program did not start: {error}") from None
        self._last_error_line = b""
        self._stderr_reader = threading.Thread(target=self._read_stderr, daemon=True)
        self._stderr_reader.start()
        _running.add(self)

    def ask(self, line: bytes, seconds: float, last: bool) -> Reply:
        """Sends a line and reads until the program exits or asks to keep running. `last` closes its input."""
        replies: list[Reply] = []
        thread = threading.Thread(target=lambda: replies.append(self._exchange(line, last)), daemon=True)
        thread.start()
        thread.join(seconds)
        if not replies:
            raise Forfeit(f"the program did not finish its answer in {seconds:g} s")
        if len(replies[0].output) > MAX_OUTPUT:
            raise Forfeit("the program wrote more than 1 MiB")
        if not replies[0].output.strip():
            raise Forfeit(f"the program gave no answer{self._exit_details()}")
        return replies[0]

    def stop(self) -> None:
        _running.discard(self)
        with suppress(OSError):
            if sys.platform == "win32":
                self._child.kill()
            else:
                os.killpg(self._child.pid, signal.SIGKILL)
        self._child.wait()

    def _exchange(self, line: bytes, last: bool) -> Reply:
        stdin, stdout = cast(IO[bytes], self._child.stdin), cast(IO[bytes], self._child.stdout)
        with suppress(OSError):  # It may answer or crash without reading.
            stdin.write(line + b"\n")
            stdin.close() if last else stdin.flush()
        output = bytearray()
        while len(output) <= MAX_OUTPUT and (more := stdout.readline(MAX_OUTPUT)):
            if more.strip() == KEEP_RUNNING:
                return Reply(bytes(output), True)
            output += more
        return Reply(bytes(output), False)

    def _read_stderr(self) -> None:
        with cast(IO[bytes], self._child.stderr) as stream:
            while line := stream.readline(4096):
                self._last_error_line = line.strip() or self._last_error_line

    def _exit_details(self) -> str:
        try:
            status = self._child.wait(1)
        except TimeoutExpired:
            return ""
        self._stderr_reader.join(1)
        said = self._last_error_line.decode(errors="replace")
        return f" and ended with status {status}" + (f": {said}" if said else "")


_running: set[Process] = set()


def stop_all() -> None:
    for process in list(_running):
        process.stop()
