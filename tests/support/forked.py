"""`landlord serve`, forked from a process that has already imported it, which spares over a second at each start."""

import multiprocessing
import os
import sys

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["landlord.cli.serve", "uvloop"])


class Forked(FORKS.Process):
    """Has the methods of `subprocess.Popen` that the tests use."""

    def __init__(self, arguments, folder, env, log):
        super().__init__(target=_run, args=(arguments, folder, env, log), daemon=True)
        self.start()

    def poll(self):
        return self.exitcode

    def wait(self, timeout=None):
        self.join(timeout)
        assert self.exitcode is not None, "the server is still running"
        return self.exitcode

    def send_signal(self, number):
        os.kill(self.pid, number)


def _run(arguments, folder, env, log):
    from landlord.cli import main

    for stream in (1, 2):
        os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND), stream)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    sys.argv = ["landlord", *arguments]
    main()
