import pytest

from scorekeeper.web.addresses import LISTENING_ON, hall_address, hall_hosts, rank_interfaces


def address_for(rf, host, listening_on):
    extra = {"SERVER_PORT": "8000", LISTENING_ON: listening_on}
    return hall_address(rf.get("/", headers={"Host": host}, **extra))


def test_the_public_url_comes_first(rf, settings):
    settings.PUBLIC_URL = "https://scores.example.org"
    assert address_for(rf, "localhost:8000", "0.0.0.0") == "https://scores.example.org"


def test_an_address_that_the_browser_reached_over_the_network_is_kept(rf):
    assert address_for(rf, "laptop.local:8000", "0.0.0.0") == "http://laptop.local:8000"


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1:8000", "[::1]:8000", "0.0.0.0:8000"])
def test_an_organizer_on_the_laptop_itself_gets_the_halls_address(rf, host):
    assert address_for(rf, host, "192.168.1.20") == "http://192.168.1.20:8000"


def test_a_server_on_every_interface_gives_its_best(rf):
    best = hall_hosts("0.0.0.0")[0]
    assert address_for(rf, "127.0.0.1:8000", "0.0.0.0") == f"http://{best}:8000"


def test_a_server_on_loopback_has_no_better_address(rf):
    assert address_for(rf, "localhost:8000", "127.0.0.1") == "http://localhost:8000"


def test_the_wifi_outranks_virtual_and_unconfigured_interfaces():
    interfaces = [
        ("lo", "127.0.0.1"),
        ("eth0", "169.254.3.4"),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("wlan0", "10.0.0.7"),
    ]
    assert rank_interfaces(interfaces) == ["10.0.0.7", "192.168.56.1", "169.254.3.4"]
    assert rank_interfaces(interfaces[:1]) == ["127.0.0.1"]
