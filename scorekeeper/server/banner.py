"""What the terminal shows at the start: where the hall can find the server."""

import io
import os
import socket

import segno
from django.conf import settings
from django.utils.translation import gettext as _

from ..web.addresses import hall_hosts, is_loopback, origin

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
    return "\n".join([*lines, "", *_qr_lines(f"{best}/", is_terminal), ""])


def _qr_lines(address: str, is_terminal: bool) -> list[str]:
    drawing = io.StringIO()
    segno.make_qr(address).terminal(drawing, border=2, compact=True)
    lines = drawing.getvalue().splitlines()
    # The blocks are the light squares, so a light terminal would show the code's negative.
    has_colours = is_terminal and os.name == "posix"
    return [_WHITE_ON_BLACK.format(line) for line in lines] if has_colours else lines
