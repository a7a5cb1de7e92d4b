"""A link between two ends that can be cut, and far ends that misbehave."""

import socket
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

EXPORTS = ("entrants", "schedule", "results", "standings", "places", "winners", "twenties")


class Link:
    """Passes bytes on to a port on loopback, until `allowance` of them have gone by."""

    def __init__(self, port):
        self.allowance, self._port, self._sockets = float("inf"), port, []
        # A connection is cut in place of passing these bytes on.
        self.loses = None
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        for each in (self._listener, *self._sockets):
            _end(each)

    def _accept(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                try:
                    far = socket.create_connection(("127.0.0.1", self._port))
                except OSError:
                    _end(near)
                    continue
                self._sockets += [near, far]
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._pass_on, args=ends, daemon=True).start()

    def _pass_on(self, source, target):
        with suppress(OSError):
            while self.allowance > 0 and (data := source.recv(int(min(self.allowance, 4096)) or 1)):
                if self.loses and self.loses in data:
                    break
                if self.allowance > 0:
                    self.allowance -= len(data)
                    target.sendall(data)
        _end(source)
        _end(target)


def _end(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()


@contextmanager
def answering(status, body=b"", headers=(), until=None):
    """Gives every request that answer, once the event `until` is set. Lists the paths asked."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            asked.append(self.path)
            self.rfile.read(int(self.headers["Content-Length"]))
            if until:
                until.wait()
            with suppress(OSError):
                self.send_response(status)
                for header in (*headers, ("Content-Length", len(body))):
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(body)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", asked
        finally:
            server.shutdown()


@contextmanager
def dripping(beginning):
    """Answers one request with that, and then with a byte now and then, for ever."""
    done = threading.Event()

    def drip():
        with suppress(OSError), listener.accept()[0] as connection:
            connection.recv(4096)
            connection.sendall(beginning)
            while not done.wait(0.05):
                connection.sendall(b"0")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=drip, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            done.set()
