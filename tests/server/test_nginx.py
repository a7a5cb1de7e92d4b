"""The site in docs/hosting.md, in a real nginx with TLS. Only addresses and paths differ."""

import http.client
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import closing, suppress
from types import SimpleNamespace

import pytest

from scorekeeper.models.kitchen import new_game_slug
from tests.harness.servers import ROOT
from tests.harness.skips import missing
from tests.harness.waiting import free_port, wait_until
from tests.live.showing import LIVE, TOY

NAME = "scores.example.org"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def write_configuration(folder, http_port, https_port, upstream_port):
    guide = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    site = re.search(r"```nginx\n(.*?)```", guide, re.DOTALL)[1]
    for old, new in {
        "127.0.0.1:8000": f"127.0.0.1:{upstream_port}",
        "listen 80;": f"listen 127.0.0.1:{http_port};",
        "listen 443 ": f"listen 127.0.0.1:{https_port} ",
        f"/etc/letsencrypt/live/{NAME}": str(folder),
        "/var/log/nginx": str(folder),
    }.items():
        assert old in site
        site = site.replace(old, new)
    paths = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in TEMPORARY)
    top = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    (folder / "nginx.conf").write_text(f"{top} http {{ access_log off; {paths}\n{site} }}")


def make_certificate(folder):
    request = (
        f"req -x509 -newkey rsa:2048 -nodes -subj /CN={NAME} -addext subjectAltName=DNS:{NAME}"
    )
    files = "-keyout privkey.pem -out fullchain.pem"
    subprocess.run(
        ["openssl", *f"{request} {files}".split()], cwd=folder, check=True, capture_output=True
    )


@pytest.fixture
def site(tmp_path, start_server):
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not (nginx and shutil.which("openssl")):
        missing("nginx or openssl is not installed")
    variables = {"SCOREKEEPER_LOG_LEVEL": "info", "SCOREKEEPER_PUBLIC_URL": f"https://{NAME}"}
    server = start_server(program=TOY, env=variables)
    http_port, https_port = free_port(), free_port()
    make_certificate(tmp_path)
    write_configuration(tmp_path, http_port, https_port, server.port)
    trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")

    def connect():
        client = http.client.HTTPConnection(NAME)
        client.auto_open = False
        plain = socket.create_connection(("127.0.0.1", https_port), timeout=60)
        client.sock = trust.wrap_socket(plain, server_hostname=NAME)
        return client

    def request(path, method="GET", body=None, headers=None):
        with closing(connect()) as client:
            client.request(method, path, body, headers or {})
            response = client.getresponse()
            response.body = response.read()
            return response

    def answers():
        assert proxy.poll() is None, "nginx stopped"
        with suppress(OSError):
            return request("/healthz").status == 200

    command = [nginx, "-e", "stderr", "-p", tmp_path, "-c", tmp_path / "nginx.conf"]
    with subprocess.Popen(command) as proxy:
        try:
            wait_until(answers, "nginx")
            yield SimpleNamespace(server=server, connect=connect, request=request, logs=tmp_path)
        finally:
            proxy.kill()


@pytest.mark.parametrize("headers", [{}, {"Accept-Encoding": "gzip"}])
def test_a_stream_passes_through_unbuffered(site, watch, headers):
    site.request("/toy/toy/", "POST", '{"one": "first"}')
    stream = watch(site.server, LIVE, headers, client=site.connect())
    assert "first" in stream.next().data
    site.request("/toy/toy/", "POST", '{"one": "second"}')
    assert stream.next().data == "second"


def test_pages_are_served_securely_and_no_log_holds_a_secret(site):
    setup = re.search(rf"https://{NAME}(/setup/\w+/)", site.server.output)[1]
    page = site.request(setup, headers={"X-Forwarded-For": "203.0.113.9"})
    assert page.status == 200
    assert "max-age" in page.headers["strict-transport-security"]
    assert "Secure" in page.headers["set-cookie"]
    assert site.request("/import/", "POST", bytes(3_000_000)).body == b"3000000"
    plain = site.server.request(setup, headers={"Host": NAME})
    assert plain.headers["location"] == f"https://{NAME}{setup}"

    site.server.kill()
    game = new_game_slug()
    assert {site.request(path).status for path in (f"/g/{game}/", f"/t/{game}/live")} == {502}
    assert site.request("/r/TopSecret/").status == 502
    access = site.logs / "scorekeeper.log"
    wait_until(lambda: "/r/[secret] 502" in access.read_text(), "nginx to log")
    logged = "".join(log.read_text() for log in site.logs.glob("*.log"))
    assert "TopSecret" not in logged
    assert setup not in logged
    assert game not in logged
    assert "203.0.113.9" not in site.server.output
