"""One server reached by https through a tunnel, and by plain http on the laptop and in the hall."""

import pytest

from tests.harness.servers import Server
from tests.releases.stored import KEYS, data_folder, sign_in

NAME = "hall.example.org"


def serve(tmp_path_factory, **variables):
    folder = tmp_path_factory.mktemp("tunnel")
    return Server(folder, data_dir=data_folder(folder / "data"), env=variables)


@pytest.fixture(scope="module")
def listed(tmp_path_factory):
    server = serve(tmp_path_factory, SCOREKEEPER_HOSTS=f"https://{NAME}/, *.example.net")
    yield server.start()
    server.kill()


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    server = serve(tmp_path_factory, SCOREKEEPER_PUBLIC_URL=f"https://{NAME}")
    yield server.start()
    server.kill()


@pytest.mark.parametrize(
    ("origin", "headers", "status"),
    [
        (f"https://{NAME}", {"Host": NAME, "X-Forwarded-Proto": "https"}, 302),
        (f"https://{NAME}:8443", {"Host": f"{NAME}:8443"}, 302),
        ("https://random.example.net", {"Host": "localhost:8000"}, 302),
        ("http://localhost:8000", {"Host": "localhost:8000"}, 302),
        ("https://stranger.example.com", {"Host": NAME, "X-Forwarded-Proto": "https"}, 403),
    ],
)
def test_listing_a_tunnels_name_is_enough_to_sign_in(listed, origin, headers, status):
    assert sign_in(listed, origin, headers).status == status


def test_links_made_through_the_tunnel_use_https(listed):
    headers = {"Host": NAME, "X-Forwarded-Proto": "https", "Cookie": f"sessionid={KEYS['session']}"}
    assert f"https://{NAME}/r/" in listed.request("/t/spring-open/desk/", headers=headers).text


@pytest.mark.parametrize("host", ["localhost:8000", "192.168.1.20:8000", "laptop.local"])
def test_the_laptop_and_the_hall_keep_plain_http_beside_an_https_public_url(public, host):
    reply = sign_in(public, f"http://{host}", {"Host": host})
    assert (reply.status, reply.headers["location"]) == (302, "/")
    assert "Secure" not in "".join(reply.headers.get_all("set-cookie"))


@pytest.mark.parametrize(
    "headers",
    [{"Host": NAME}, {"Host": "8.8.8.8"}, {"Host": "127.0.0.1", "X-Forwarded-Proto": "http"}],
)
def test_plain_http_from_outside_is_sent_to_the_public_url(public, headers):
    reply = public.request("/sign-in/?next=/", headers=headers)
    assert (reply.status, reply.headers["location"]) == (301, f"https://{NAME}/sign-in/?next=/")


def test_cookies_under_the_public_name_stay_secure(public):
    reply = sign_in(public, f"https://{NAME}", {"Host": NAME, "X-Forwarded-Proto": "https"})
    assert ["Secure" in cookie for cookie in reply.headers.get_all("set-cookie")] == [True, True]
