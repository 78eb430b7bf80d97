"""PostgreSQL, NATS and nginx, set up for loopback."""

import os
import pwd
import re
import secrets
import shutil
import signal
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from deploy.program import HOST, Program, find, run

SHIPPED_SITE = Path(__file__).with_name("nginx.conf")
SHIPPED_PATH = "/cards/"


class Postgres(Program):
    name = "postgres"
    stop_signal = signal.SIGINT  # its fast shutdown; after SIGTERM it waits for its clients to leave

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://landlord:{_secret(self.folder)}@{HOST}:{self.port}/{database}"

    def create_database(self, name: str) -> str:
        """Return its URL."""
        self._ask("createdb", name)
        return self.url(name)

    def drop_database(self, name: str) -> None:
        self._ask("dropdb", "--force", name)

    def erase(self) -> None:
        self._end(signal.SIGQUIT)  # with no last checkpoint
        shutil.rmtree(self._home, ignore_errors=True)

    def command(self) -> list[str]:
        if not (self._home / "data" / "PG_VERSION").exists():
            self._initialise()
        settings = {"listen_addresses": HOST, "port": self.port, "unix_socket_directories": "", "max_connections": 200}
        flags = [f"--{key}={value}" for key, value in settings.items()]
        return [self._tool("postgres"), "-D", str(self._home / "data"), *flags]

    def is_ready(self) -> bool:
        with suppress(FileNotFoundError):
            lines = (self._home / "data" / "postmaster.pid").read_text().split()
            return self._child is not None and lines[:1] == [str(self._child.pid)] and lines[-1] == "ready"
        return False

    def process_options(self) -> dict[str, Any]:
        """PostgreSQL refuses to run as root."""
        if os.geteuid() != 0:
            return {"cwd": self._home}
        users = {user.pw_name: user for user in pwd.getpwall()}
        user = users.get("postgres") or users["nobody"]
        return {"cwd": self._home, "user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}

    @property
    def _home(self) -> Path:
        return (self.folder / "home").resolve()

    def _initialise(self) -> None:
        home = self.folder / "home"
        if os.geteuid() == 0 and not home.exists():  # another user may not be able to reach root's folder
            home.unlink(missing_ok=True)
            home.symlink_to(tempfile.mkdtemp(prefix="landlord-postgres-", dir="/var/tmp"))
        self._home.mkdir(exist_ok=True)
        password = self._home / "password"
        password.write_text(_secret(self.folder))
        options = self.process_options()
        if "user" in options:
            for path in (self._home, password):
                os.chown(path, options["user"], options["group"])
        flags = ["--username=landlord", "--pwfile=password", "--auth=password", "--encoding=UTF8", "--locale=C"]
        run([self._tool("initdb"), *flags, "--no-sync", "data"], **options)
        password.unlink()

    def _ask(self, tool: str, *arguments: str) -> None:
        login = {"PGHOST": HOST, "PGPORT": str(self.port), "PGUSER": "landlord", "PGPASSWORD": _secret(self.folder)}
        run([self._tool(tool), *arguments], env={**os.environ, **login})

    @staticmethod
    def _tool(name: str) -> str:
        return str(Path(find("initdb", "postgresql")).resolve().with_name(name))  # all of one version


class Nats(Program):
    name = "nats"

    @property
    def url(self) -> str:
        return f"nats://landlord:{_secret(self.folder)}@{HOST}:{self.port}"

    def command(self) -> list[str]:
        config = self.folder / "nats.conf"
        login = f'user: landlord, password: "{_secret(self.folder)}"'
        config.write_text(f'listen: "{HOST}:{self.port}"\nauthorization {{ {login} }}\n')
        return [find("nats-server", "nats-server"), "--config", str(config)]


class Nginx(Program):
    """The shipped nginx.conf in front of `nodes`, with only its `listen` lines and its path changed."""

    name = "nginx"

    def __init__(
        self,
        folder: Path,
        nodes: Sequence[int],
        port: int | None = None,
        *,
        tls: bool = False,
        path: str = "/",
        ipv6: bool = False,
    ) -> None:
        super().__init__(folder, port)
        self.nodes, self.tls, self.path, self.ipv6 = nodes, tls, path, ipv6
        self.certificate = self.folder / "landlord" / "fullchain.pem"

    @property
    def url(self) -> str:
        """With no slash at the end."""
        return f"{'https' if self.tls else 'http'}://{HOST}:{self.port}{self.path}".rstrip("/")

    def command(self) -> list[str]:
        self.certificate.parent.mkdir(exist_ok=True)
        if self.tls and not self.certificate.exists():
            self._make_certificate()
        (self.folder / "landlord" / "nodes.conf").write_text(
            "".join(f"server {HOST}:{port} fail_timeout=2s;\n" for port in self.nodes)
        )
        (self.folder / "site.conf").write_text(self._site())
        temporary = "".join(f"{kind}_temp_path temp;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        (self.folder / "nginx.conf").write_text(
            "daemon off; pid nginx.pid; error_log stderr warn;\n"
            "worker_rlimit_nofile 16384; events { worker_connections 8192; }\n"
            f"http {{ access_log off; {temporary} include site.conf; }}\n"
        )
        return [find("nginx", "nginx"), "-p", str(self.folder), "-c", "nginx.conf", "-e", "stderr"]

    def _site(self) -> str:
        site = SHIPPED_SITE.read_text().replace("listen 443 ssl;", f"listen {HOST}:{self.port}{' ssl' * self.tls};")
        ipv6 = f"listen [::1]:{self.port}{' ssl' * self.tls};"
        site = site.replace("listen [::]:443 ssl;", ipv6 if self.ipv6 else "")
        if not self.tls:
            site = re.sub(r"(?m)^ *ssl_.*\n", "", site)
        return site.replace(SHIPPED_PATH, self.path)

    def _make_certificate(self) -> None:
        key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", "privkey.pem"]
        subject = ["-subj", "/CN=localhost", "-addext", f"subjectAltName=IP:{HOST},IP:::1"]
        command = [find("openssl", "openssl"), "req", "-x509", *key, *subject, "-out", self.certificate.name]
        run(command, cwd=self.certificate.parent)


def _secret(folder: Path) -> str:
    """A password that lasts as long as the folder, since every user of a machine can reach its loopback."""
    file = folder / "secret"
    if not file.exists():
        file.touch(0o600)
        file.write_text("s" + secrets.token_hex(16))
    return file.read_text()
