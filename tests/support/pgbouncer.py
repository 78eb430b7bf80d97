"""A real PgBouncer in front of a test's database."""

import os
from urllib.parse import urlsplit

from deploy.program import HOST, Program, find


class PgBouncer(Program):
    name = "pgbouncer"

    def __init__(self, folder, behind, mode="transaction"):
        super().__init__(folder)
        self.behind, self.mode = urlsplit(behind), mode
        self.url = behind.replace(f":{self.behind.port}/", f":{self.port}/")

    def command(self):
        (self.folder / "users.txt").write_text(f'"{self.behind.username}" "{self.behind.password}"\n')
        settings = {
            "listen_addr": HOST,
            "listen_port": self.port,
            "unix_socket_dir": "",
            "auth_file": "users.txt",
            "pool_mode": self.mode,
            "default_pool_size": 3 if self.mode == "transaction" else 20,
            "server_round_robin": 1,  # so that each transaction does get another session
        }
        lines = [f"{key} = {value}" for key, value in settings.items()]
        (self.folder / "pgbouncer.ini").write_text(
            "\n".join(["[databases]", f"* = host={HOST} port={self.behind.port}", "[pgbouncer]", *lines, ""])
        )
        unprivileged = ["--user", "nobody"] if os.geteuid() == 0 else []  # it refuses to run as root
        if unprivileged:
            self.folder.chmod(0o755)
        return [find("pgbouncer", "pgbouncer"), *unprivileged, "pgbouncer.ini"]
