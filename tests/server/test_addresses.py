import ifaddr
import pytest

from scorekeeper.access import networks
from scorekeeper.access.addresses import LISTENING_ON, hall_address, hall_hosts
from tests.events import make_event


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


def adapter(address, name, description=""):
    ip, _slash, prefix = address.partition("/")
    return ifaddr.Adapter(name, description or name, [ifaddr.IP(ip, int(prefix or 24), name)])


@pytest.fixture
def plug_in(monkeypatch, settings, tmp_path):
    settings.DATA_DIR = tmp_path

    def plug_in(*adapters):
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        networks._read_adapters.cache_clear()

    yield plug_in
    networks._read_adapters.cache_clear()


WIFIS = [
    ("10.20.0.7/16", "wlp3s0"),
    ("172.20.10.2/28", "en0"),
    ("10.0.0.7", "WLAN", "Intel(R) Centrino(R) Advanced-N 6205"),
    ("10.0.0.7", "Conexión 2", "Realtek PCIe GbE Family Controller"),
]
OTHERS = [
    ("127.0.0.1/8", "lo"),
    ("169.254.3.4/16", "eth0"),
    ("192.168.122.1", "virbr0"),
    ("192.168.64.1", "bridge100"),
    ("192.168.200.9/32", "utun4"),
    ("192.168.8.2", "ppp0"),
    ("192.168.7.2/32", "office"),
    ("192.168.56.1", "Ethernet 2", "VirtualBox Host-Only Ethernet Adapter"),
    ("192.168.240.1/20", "vEthernet (WSL)", "Hyper-V Virtual Ethernet Adapter"),
    ("192.168.137.1", "Local Area Connection* 2", "Microsoft Wi-Fi Direct Virtual Adapter"),
    ("192.168.99.6", "Ethernet 3", "TAP-Windows Adapter V9"),
    ("192.168.99.6", "Ethernet 4", "Cisco AnyConnect Secure Mobility Client Virtual Miniport"),
    ("192.168.99.6", "Ethernet 5", "PANGP Ethernet Adapter"),
    ("192.168.99.6", "Office", "WireGuard Tunnel"),
    ("192.168.99.1", "Ethernet 6", "An adapter of a make that is not known"),
    ("100.101.5.9/10", "Ethernet 7", "Another that is not known"),
]


@pytest.mark.parametrize("wifi", WIFIS, ids=lambda wifi: wifi[1])
def test_the_halls_network_outranks_tunnels_bridges_and_virtual_adapters(plug_in, wifi):
    plug_in(*(adapter(*each) for each in (*OTHERS, wifi)))
    assert hall_hosts("0.0.0.0")[0] == wifi[0].partition("/")[0]
    plug_in(adapter(*OTHERS[0]))
    assert hall_hosts("0.0.0.0") == ["127.0.0.1"]


def test_the_organizer_chooses_the_network_at_the_desk(plug_in, client, actor):
    desk = f"/t/{make_event(actor).slug}/desk/"
    client.force_login(actor.organizer, "django.contrib.auth.backends.ModelBackend")
    client.defaults.update({LISTENING_ON: "0.0.0.0", "HTTP_HOST": "localhost"})
    wifi = adapter("192.168.1.20", "wlan0")

    plug_in(wifi)
    assert "Wifi address" not in client.get(desk).text
    plug_in(wifi, adapter("10.0.0.7", "eth0"))
    page = client.get(desk).text
    assert "Wifi address" in page
    assert "http://192.168.1.20/r/" in page

    assert "no longer" in client.post(f"{desk}network/", {"address": "8.8.8.8"}, follow=True).text
    client.post(f"{desk}network/", {"address": "10.0.0.7"})
    assert "http://10.0.0.7/r/" in client.get(desk, HTTP_HOST="192.168.1.20").text
    plug_in(wifi, adapter("10.0.0.8", "eth0"))
    assert "http://10.0.0.8/r/" in client.get(desk).text
    plug_in(wifi, adapter("169.254.9.9", "eth0"))
    assert "http://192.168.1.20/r/" in client.get(desk).text
