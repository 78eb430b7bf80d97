import socket
import threading
import time
from contextlib import suppress
from urllib.parse import urlsplit


class FaultyProxy:
    """A TCP proxy on loopback that fails as networks do.

    A connection that is swallowed stays open at both ends, and nothing sent on it ever arrives.
    """

    def __init__(self, url):
        self.target = urlsplit(url)
        self.swallows_new = False
        self.swallows_upgrades = False
        self.delay = 0
        self._sockets, self._swallowed = set(), set()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"

    def cut(self):
        for end in list(self._sockets):
            self._sockets.discard(end)
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def swallow_open(self):
        self._swallowed.update(list(self._sockets))

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        self.cut()

    def _accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self._serve, args=self._listener.accept()[:1], daemon=True).start()

    def _serve(self, client):
        self._sockets.add(client)
        if self.swallows_new:
            self._swallowed.add(client)
        with client, suppress(OSError):
            head = client.recv(65536, socket.MSG_PEEK)
            if client in self._swallowed or (self.swallows_upgrades and b"transport=websocket" in head):
                while client.recv(65536):
                    pass
                return
            with socket.create_connection((self.target.hostname, self.target.port)) as server:
                self._sockets.add(server)
                answers = threading.Thread(target=self._relay, args=(server, client, client), daemon=True)
                answers.start()
                self._relay(client, server, client)
                answers.join()

    def _relay(self, source, sink, client):
        with suppress(OSError):
            while data := source.recv(65536):
                time.sleep(self.delay)
                if client not in self._swallowed:
                    sink.sendall(data)
        if client not in self._swallowed:
            with suppress(OSError):
                sink.shutdown(socket.SHUT_RDWR)
