"""A reverse proxy that serves a server under a sub-path, and nothing outside it."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


@contextmanager
def under_path(url, prefix):
    target = urlsplit(url)

    class Relay(socketserver.StreamRequestHandler):
        def handle(self):
            request_line = self.rfile.readline()
            if f" {prefix}".encode() not in request_line:
                self.wfile.write(b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
                return
            head = request_line.replace(prefix.encode(), b"/", 1)
            while (line := self.rfile.readline()).strip():
                # One request to a connection, so that only the first line ever needs rewriting.
                head += line.replace(b"keep-alive", b"close")
            with socket.create_connection((target.hostname, target.port)) as upstream:
                upstream.sendall(head + b"\r\n")
                threading.Thread(target=pump, args=(self.rfile.read1, upstream), daemon=True).start()
                pump(upstream.recv, self.connection)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as proxy:
        proxy.daemon_threads = True
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{proxy.server_address[1]}{prefix}"
        proxy.shutdown()


def pump(read, sink):
    with suppress(OSError, ValueError):
        while data := read(65536):
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)
