"""Static files straight from where they are installed, with no collectstatic step.

Every address carries one fingerprint of all the files, as a folder: /static/v-1a2b3c/js/live.js.
A module's relative imports inherit it, so browsers may keep everything until an upgrade.
Without the present fingerprint a file is still served, but must be checked at each use.
"""

import gzip
import hashlib
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from whitenoise.middleware import WhiteNoiseMiddleware

from ..web.compression import accepts_gzip

_ADDRESS = re.compile(r"/static/(?:(?P<fingerprint>v-[0-9a-f]{12})/)?(?P<name>.+)")
_COMPRESSIBLE = (".css", ".js", ".json", ".svg", ".txt", ".webmanifest")


@cache
def _files() -> dict[str, Path]:
    found: dict[str, Path] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list([]):
            found.setdefault(Path(name).as_posix(), Path(storage.path(name)))
    return found


@cache
def fingerprint() -> str:
    digest = hashlib.sha256()
    for name, path in sorted(_files().items()):
        digest.update(name.encode() + b"\0" + path.read_bytes())
    return f"v-{digest.hexdigest()[:12]}"


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_files()[name].read_bytes(), mtime=0)


class FingerprintedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(f"{fingerprint()}/{name}")


class StaticFilesMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response
        self._whitenoise = WhiteNoiseMiddleware(get_response)

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        address = _ADDRESS.fullmatch(request.path_info)
        if not (address and address["name"] in _files()):
            return self.get_response(request)
        request.path_info = f"{settings.STATIC_URL}{address['name']}"
        response: StreamingHttpResponse = self._whitenoise(request)
        is_text = address["name"].endswith(_COMPRESSIBLE)
        if is_text and response.status_code == 200 and _may_compress(request):
            response.streaming_content = [_compressed(address["name"])]
            response["Content-Encoding"] = "gzip"
            response["Content-Length"] = len(_compressed(address["name"]))
        if is_text:
            response["Vary"] = "Accept-Encoding"
        if address["fingerprint"] == fingerprint():
            response["Cache-Control"] = "max-age=31536000, public, immutable"
        return response


def _may_compress(request: HttpRequest) -> bool:
    is_whole = request.method == "GET" and "Range" not in request.headers
    return is_whole and accepts_gzip(request.headers.get("Accept-Encoding", ""))
