"""Turns the environment into values for the settings, or says plainly what is wrong with it."""

import os
import re
import secrets
import tempfile
from email.utils import parseaddr
from pathlib import Path
from typing import Any, Literal, NamedTuple
from urllib.parse import unquote, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from .data_folder import DATABASE_FILE, unusable

SQLITE = "django.db.backends.sqlite3"
POSTGRESQL = "django.db.backends.postgresql"


def secret_key(folder: Path) -> str:
    if given := os.environ.get("SCOREKEEPER_SECRET_KEY"):
        return given
    path = folder / "secret-key"
    try:
        if not path.exists():
            _write_once(path, secrets.token_urlsafe(48))
        key = path.read_text(encoding="ascii", errors="replace").strip()
    except OSError as error:
        raise unusable(folder, error) from error
    if not key:
        raise ImproperlyConfigured(f"{path} is empty. Delete it, and a new key will be made.")
    return key


def _write_once(path: Path, text: str) -> None:
    """Of several processes that start together one wins, and none sees half a file."""
    descriptor, name = tempfile.mkstemp(dir=path.parent)
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "w") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)
        try:
            path.hardlink_to(draft)
        except OSError:
            # Either another process won, or this is a disk without hard links.
            if not path.exists():
                draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def database(folder: Path, *, most_connections: int) -> dict[str, Any]:
    config = _database_from_url() or {"ENGINE": SQLITE, "NAME": str(folder / DATABASE_FILE)}
    options: dict[str, Any]
    if config["ENGINE"] == SQLITE:
        # A deferred transaction that turns into a writer fails at once instead of waiting.
        options = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # On macOS, only fullfsync gets a commit out of the drive's own cache.
            # Without secure_delete, an erased address would stay in the file and its backups.
            "init_command": "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; "
            "PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
        }
        config["CONN_MAX_AGE"] = None
    else:
        # Giving up early keeps the pool's back-off short, so it is quick to see a server return.
        pool = {"min_size": 2, "max_size": most_connections, "timeout": 5, "reconnect_timeout": 3}
        options = {"pool": pool, "connect_timeout": 5, "tcp_user_timeout": 15_000}
        config.update(CONN_MAX_AGE=0, CONN_HEALTH_CHECKS=True)
    return {**config, "OPTIONS": options | config.get("OPTIONS", {})}


def _database_from_url() -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL", "").strip()
    if not url:
        return {}
    # The message leaves the value out, since it may hold a password.
    refusal = ImproperlyConfigured(
        "DATABASE_URL should look like postgresql://USER:PASSWORD@HOST:5432/NAME, with any "
        "special characters percent-encoded. Leave it unset to use SQLite."
    )
    try:
        config = dict(dj_database_url.parse(url))
    except ValueError:
        raise refusal from None
    if config["ENGINE"] not in {SQLITE, POSTGRESQL} or config["NAME"] in {"", ":memory:"}:
        raise refusal
    return config


def public_url() -> str:
    """The origin that links and QR codes use, or "" to work it out from each request."""
    url = os.environ.get("SCOREKEEPER_PUBLIC_URL", "").strip().rstrip("/")
    if not url:
        return ""
    refusal = ImproperlyConfigured(
        f"The public URL should look like https://scores.example.org, with no path, not {url!r}."
    )
    try:
        parts = urlsplit(url)
        is_origin = parts.hostname and parts.port != 0 and "@" not in url and " " not in url
    except ValueError:
        raise refusal from None
    has_more = parts.path or parts.query or parts.fragment
    if parts.scheme not in {"http", "https"} or not is_origin or has_more:
        raise refusal
    return f"{parts.scheme}://{parts.netloc.lower()}"


class MailServer(NamedTuple):
    """With no `host`, no mail is sent."""

    host: str = ""
    port: int = 0
    user: str = ""
    password: str = ""
    security: Literal["", "starttls", "tls"] = ""
    sender: str = ""


def mail_server() -> MailServer:
    """Mail holds private links, so only a server on this computer is spoken to in the clear."""
    url = os.environ.get("SCOREKEEPER_MAIL_URL", "").strip()
    if not url:
        return MailServer()
    # The message leaves the value out, since it may hold a password.
    refusal = ImproperlyConfigured(
        "SCOREKEEPER_MAIL_URL should look like smtp://USER:PASSWORD@HOST:587, or begin with "
        "smtps://, with any special characters percent-encoded."
    )
    try:
        parts = urlsplit(url)
        host, port = parts.hostname, parts.port
    except ValueError:
        raise refusal from None
    if parts.scheme not in {"smtp", "smtps"} or not host or parts.path.strip("/"):
        raise refusal
    sender = os.environ.get("SCOREKEEPER_MAIL_FROM", "").strip()
    if "@" not in parseaddr(sender)[1]:
        raise ImproperlyConfigured("Set SCOREKEEPER_MAIL_FROM to the address that mail comes from.")
    server = MailServer(host, 0, unquote(parts.username or ""), unquote(parts.password or ""))
    if parts.scheme == "smtps":
        return server._replace(port=port or 465, security="tls", sender=sender)
    if host in {"localhost", "127.0.0.1", "::1"}:
        return server._replace(port=port or 25, sender=sender)
    return server._replace(port=port or 587, security="starttls", sender=sender)


def host_names(variable: str) -> list[str]:
    """Each may be pasted as a tunnel prints it, as in https://hall.example.org/."""
    words = os.environ.get(variable, "").lower().replace(",", " ").split()
    return [re.sub(r"^\w+://|^\*(?=\.)|(:[0-9]+)?(/.*)?$", "", word) for word in words]


def https_origins(hosts: list[str]) -> list[str]:
    """
    >>> https_origins(["hall.example.org", ".example.net", "*"])
    ['https://hall.example.org', 'https://*.example.net']
    """
    return [f"https://{'*' * host.startswith('.')}{host}" for host in hosts if host != "*"]


def whole_number(variable: str, default: int) -> int:
    text = os.environ.get(variable, "").strip() or str(default)
    if not text.isdecimal():
        raise ImproperlyConfigured(f"{variable} should be a whole number, not {text!r}.")
    return int(text)


def log_level() -> str:
    level = os.environ.get("SCOREKEEPER_LOG_LEVEL", "").upper() or "WARNING"
    if level not in {"INFO", "WARNING", "ERROR"}:
        raise ImproperlyConfigured("SCOREKEEPER_LOG_LEVEL should be info, warning or error.")
    return level
