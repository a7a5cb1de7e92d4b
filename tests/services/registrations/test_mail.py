import json
from dataclasses import replace

import pytest
from django.utils import timezone

from scorekeeper.models import Contact
from scorekeeper.queries.register import Register
from scorekeeper.server import environment
from scorekeeper.services.registrations.mailing import send_next
from scorekeeper.web.entries.at_the_door import to_tell
from tests.entries import SENDER, cancel, change, enter, enter_all, make_open
from tests.harness.servers import on_test_database
from tests.harness.waiting import PATIENCE, wait_until

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def post(smtp, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", smtp.port
    settings.DEFAULT_FROM_EMAIL = "entries@example.org"

    def send_all():
        Contact.objects.exclude(mail_after=None).update(mail_after=timezone.now())
        while send_next():
            pass

    return send_all


@pytest.mark.filterwarnings("ignore:Session.login_data")  # aiosmtpd, of itself
def test_a_mail_is_tried_again_once_the_certificate_is_trusted(
    actor, smtp, post, settings, tmp_path, monkeypatch
):
    certificate = smtp.require_sign_in(tmp_path, "mill", "secret")
    settings.EMAIL_USE_TLS = True
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "mill", "secret"
    enter(make_open(actor), "Elm")
    post()
    assert not smtp.received

    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    post()
    assert len(smtp.to("elm@example.org")) == 1


def test_a_confirmation_and_news_of_a_place_go_once_each_in_their_language(actor, smtp, post):
    tournament = make_open(actor, 1, fee=15, currency="€", payment="Cash at the door")
    elm = enter(tournament, "Elm").contact
    yew = enter(tournament, "Yew", sender=replace(SENDER, language="es")).contact
    post()
    cancel(elm)
    post()
    post()

    first, second = smtp.to("elm@example.org")
    assert first["Subject"] == "Spring Open: You are in"
    assert "To pay: 15\N{NBSP}€\r\nCash at the door" in first.get_content()
    assert second["Subject"] == "Spring Open: Your entry is cancelled"
    subjects = [message["Subject"] for message in smtp.to("yew@example.org")]
    assert subjects == ["Spring Open: Estás en la lista de espera", "Spring Open: Tienes plaza"]
    assert (
        f"https://scores.example.org/entry/{yew.secret}/"
        in smtp.received[-1][1].get_content() + smtp.received[-2][1].get_content()
    )


def test_nothing_that_is_typed_reaches_a_header_or_another_person(actor, smtp, post):
    name = "Elm\r\nBcc: other\r\n.\r\nRCPT TO:<other> {{ link }}"
    enter(make_open(actor, 2, 2), name, "o'elm+x@example.org", partner="Yew\nCc: another")
    post()
    ((recipients, message),) = smtp.received
    assert recipients == [message["To"]] == ["o'elm+x@example.org"]
    assert not any("other" in value for value in message.values())
    assert "Elm Bcc: other . RCPT TO:<other> {{ link }}" in message.get_content()


@pytest.mark.parametrize("fault", ["down", "451 Try later"])
def test_a_mail_that_fails_is_sent_later_and_says_how_things_stand_then(
    actor, smtp, post, caplog, fault
):
    tournament = make_open(actor, 1)
    contacts = enter_all(tournament, "Elm", "Yew")
    smtp.refusal = fault
    smtp.stop()
    if fault != "down":
        smtp.start()
    post()
    cancel(contacts["Elm"])
    assert [row.name for row in to_tell(Register(tournament))] == ["Yew"]
    assert not send_next()

    smtp.stop()
    smtp.refusal = ""
    smtp.start()
    post()
    assert [each["Subject"] for each in smtp.to("yew@example.org")] == ["Spring Open: You are in"]
    assert to_tell(Register(tournament)) == []
    assert "could not be sent" in caplog.text
    assert "example.org" not in caplog.text


def test_a_refused_address_is_given_up_until_it_is_corrected(actor, smtp, post):
    contact = enter(make_open(actor), "Elm", "elm@example.ogr").contact
    smtp.refusal = "550 No such user"
    post()
    smtp.refusal = ""
    post()
    assert smtp.received == []
    change(contact, email="elm@example.org")
    post()
    assert [recipients for recipients, _message in smtp.received] == [["elm@example.org"]]


def test_asking_again_and_again_sends_a_bounded_number(actor, smtp, post):
    tournament = make_open(actor)
    for _again in range(25):
        enter(tournament, "Elm")
        post()
    assert len(smtp.received) == 20


def test_a_real_server_takes_entries_while_its_mail_server_stalls(actor, smtp, start_server):
    make_open(actor, 1)
    smtp.is_stalled = True
    variables = {**on_test_database(), **smtp.variables, "SCOREKEEPER_LOG_LEVEL": "info"}
    server = start_server(env=variables)

    def state_of(name):
        body = json.dumps({"name": name, "email": f"{name}@example.org"})
        reply = server.request("/api/v1/tournaments/open/registrations", "POST", body)
        return json.loads(reply.body)["state"]

    assert state_of("elm") == "entered"
    assert smtp.was_called.wait(PATIENCE)
    assert state_of("yew") == "waiting"
    assert (server.request("/t/open/").status, smtp.received) == (200, [])

    smtp.is_stalled = False
    wait_until(lambda: len(smtp.received) == 2, "both mails")
    assert smtp.received[0][1]["From"] == "Old Mill <entries@example.org>"
    server.stop()
    assert "example.org" not in server.output


@pytest.mark.parametrize(
    ("url", "port", "security"),
    [
        ("smtp://me%40x:p%2Fw@mail.example.org", 587, "starttls"),
        ("smtps://me%40x:p%2Fw@mail.example.org", 465, "tls"),
        ("smtp://me%40x:p%2Fw@localhost:2525", 2525, ""),
    ],
)
def test_only_a_local_mail_server_is_spoken_to_in_the_clear(monkeypatch, url, port, security):
    monkeypatch.setenv("SCOREKEEPER_MAIL_URL", url)
    monkeypatch.setenv("SCOREKEEPER_MAIL_FROM", "entries@example.org")
    assert environment.mail_server()[1:5] == (port, "me@x", "p/w", security)
