"""What was pasted or uploaded, carried in the preview's own form until it is saved."""

import base64
import hashlib
from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from ...exchange.tabular.delimited import HEADER_DEPTH
from ...exchange.tabular.grid import ENCODINGS, MOST_MEGABYTES, Source, check_size, whole_number
from ...exchange.tabular.headings import IGNORED, Layout, row_text
from ...rules.refusals import Invalid

_READING = ("encoding", "separator", "sheet", "header")


def uploaded(request: HttpRequest, most_megabytes: int = MOST_MEGABYTES) -> bytes | None:
    file = request.FILES.get("file")
    if file is None:
        return None
    check_size(file.size or 0, most_megabytes)
    return bytes(file.read())


def source_of(request: HttpRequest) -> Source:
    content: bytes | str | None = uploaded(request)
    if content is None and request.POST.get("held"):
        try:
            content = base64.b64decode(request.POST["held"])
        except ValueError as error:
            raise Invalid(_("The file did not arrive whole. Choose it again.")) from error
        content = content.decode(errors="replace") if request.POST.get("pasted") else content
    if content is None:
        content = request.POST.get("text", "")
    encoding, separator, sheet, header = (request.POST.get(name, "") for name in _READING)
    return Source(content, encoding, separator, sheet, whole_number(header))


def pasted_text(request: HttpRequest) -> str:
    """For going back from a preview to the box, with what was in it."""
    content = source_of(request).content
    return content if isinstance(content, str) else ""


def near_miss_answers(request: HttpRequest) -> dict[str, str]:
    sent = request.POST.items()
    return {key.removeprefix("is:"): str(name) for key, name in sent if key.startswith("is:")}


def chosen_columns(request: HttpRequest, source: Source) -> list[str]:
    """The columns chosen in the preview, unless they are still the reader's own, or have moved."""
    chosen = request.POST.getlist("column")
    is_same = request.POST.get("columns_for") == _columns_for(source)
    return chosen if is_same and request.POST.get("suggested") != fingerprint(*chosen) else []


def _columns_for(source: Source) -> str:
    return fingerprint(source.separator, source.sheet, source.header)


def fingerprint(*shown: object) -> str:
    """A hash of what a preview showed, so that saving can check that it is still the same."""
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]


def reading(
    request: HttpRequest, source: Source, layout: Layout | None, roles: Mapping[str, Any]
) -> dict[str, Any]:
    """The context of files/reading.html: how the file was read, ready to be changed."""
    content = source.content
    context: dict[str, Any] = {
        "held": base64.b64encode(
            content.encode() if isinstance(content, str) else content
        ).decode(),
        "pasted": isinstance(content, str),
        "source": source,
        "encodings": ENCODINGS,
        "separators": {
            "comma": _("Commas"),
            "semicolon": _("Semicolons"),
            "tab": _("Tabs"),
            "bar": _("Vertical bars"),
            "lines": _("Nothing: each line is one cell"),
        }.items(),
        "columns_for": _columns_for(source),
        "roles": {IGNORED: _("Not used"), **roles}.items(),
    }
    if layout:
        context["grid"], context["header"] = layout.grid, layout.header
        context["top_rows"] = [
            (row.number, row_text(row)) for row in layout.grid.rows[:HEADER_DEPTH]
        ]
        context["suggested"] = "" if chosen_columns(request, source) else fingerprint(*layout.roles)
        context["columns"] = [
            {
                "role": role,
                "heading": layout.header.cell(index) if layout.header else "",
                "samples": [cell[:40] for row in layout.body[:3] if (cell := row.cell(index))],
            }
            for index, role in enumerate(layout.roles)
        ]
    return context
