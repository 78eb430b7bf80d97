"""Someone else's program behind pipes, with a limit on its time and its output."""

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
MOST_OUTPUT = 1 << 20


class Reply(NamedTuple):
    output: bytes
    keeps_running: bool


class Process:
    def __init__(self, command: Sequence[str]) -> None:
        environment = {**os.environ, "PYTHONUNBUFFERED": "1"}
        try:
            # In a session of its own, so that whatever it starts can be stopped with it.
            self._child = Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment, start_new_session=True)
        except OSError as error:
            raise Forfeit(f"the program did not start: {error}") from None
        self._complaint = b""
        self._listener = threading.Thread(target=self._note_complaints, daemon=True)
        self._listener.start()
        _running.add(self)

    def ask(self, line: bytes, seconds: float, last: bool) -> Reply:
        """Its output up to its end, or to the line that asks to keep running. `last` closes its input."""
        replies: list[Reply] = []
        talker = threading.Thread(target=lambda: replies.append(self._talk(line, last)), daemon=True)
        talker.start()
        talker.join(seconds)
        if not replies:
            raise Forfeit(f"the program did not finish its answer in {seconds:g} s")
        if len(replies[0].output) > MOST_OUTPUT:
            raise Forfeit("the program wrote more than 1 MiB")
        if not replies[0].output.strip():
            raise Forfeit(f"the program gave no answer{self._last_words()}")
        return replies[0]

    def stop(self) -> None:
        _running.discard(self)
        with suppress(OSError):
            if sys.platform == "win32":
                self._child.kill()
            else:
                os.killpg(self._child.pid, signal.SIGKILL)
        self._child.wait()

    def _talk(self, line: bytes, last: bool) -> Reply:
        inward, outward = cast(IO[bytes], self._child.stdin), cast(IO[bytes], self._child.stdout)
        with suppress(OSError):  # it may answer, or crash, without reading
            inward.write(line + b"\n")
            inward.close() if last else inward.flush()
        output = bytearray()
        while len(output) <= MOST_OUTPUT and (more := outward.readline(MOST_OUTPUT)):
            if more.strip() == KEEP_RUNNING:
                return Reply(bytes(output), True)
            output += more
        return Reply(bytes(output), False)

    def _note_complaints(self) -> None:
        with cast(IO[bytes], self._child.stderr) as stream:
            while line := stream.readline(4096):
                self._complaint = line.strip() or self._complaint

    def _last_words(self) -> str:
        try:
            status = self._child.wait(1)
        except TimeoutExpired:
            return ""
        self._listener.join(1)
        said = self._complaint.decode(errors="replace")
        return f" and ended with status {status}" + (f": {said}" if said else "")


_running: set[Process] = set()


def stop_all() -> None:
    for process in list(_running):
        process.stop()
