"""What the terminal shows at the start: where the hall can find the server."""

import io
import os
import socket
import sys

import segno
from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _

from ..access.addresses import hall_hosts, is_loopback, origin
from .data_folder import is_deleted_with_python, other_databases

_WHITE_ON_BLACK = "\x1b[97;40m{}\x1b[0m"


def addresses(listener: socket.socket) -> list[str]:
    """The server's addresses, the one to give the hall first."""
    if settings.PUBLIC_URL:
        return [settings.PUBLIC_URL]
    host, port = listener.getsockname()[:2]
    return [origin(name, port) for name in hall_hosts(host)]


def welcome(listener: socket.socket, *, is_terminal: bool) -> str:
    best, *others = addresses(listener)
    lines = ["", _("Crokinole Scorekeeper is running at %(address)s") % {"address": f"{best}/"}]
    if others:
        lines.append(_("Other addresses: %(addresses)s") % {"addresses": "  ".join(others)})
    if not settings.PUBLIC_URL and is_loopback(hall_hosts(listener.getsockname()[0])[0]):
        lines.append(_("Only this computer can reach that address."))
    elif sys.platform == "win32":
        lines.append(_("If Windows asks, allow Python on both private and public networks."))
    return "\n".join([*lines, "", *_qr_lines(f"{best}/", is_terminal), ""])


def data_notes() -> str:
    folder = settings.DATA_DIR
    lines = [_("The data folder is %(folder)s") % {"folder": folder}]
    if connection.vendor == "sqlite" and is_deleted_with_python(folder):
        lines.append(_("Windows deletes it if this Python is uninstalled, so keep a backup."))
    for other in other_databases(folder):
        found = _("There is other data in %(folder)s. Set SCOREKEEPER_DATA_DIR to open it.")
        lines.append(found % {"folder": other})
    return "\n".join([*lines, "", ""])


def _qr_lines(address: str, is_terminal: bool) -> list[str]:
    drawing = io.StringIO()
    segno.make_qr(address).terminal(drawing, border=2, compact=True)
    lines = drawing.getvalue().splitlines()
    # The blocks are the light squares, so a light terminal would show the code's negative.
    has_colours = is_terminal and os.name == "posix"
    return [_WHITE_ON_BLACK.format(line) for line in lines] if has_colours else lines
