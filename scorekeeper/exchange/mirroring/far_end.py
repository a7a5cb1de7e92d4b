"""Speaks to the hosted site, which is trusted with nothing but the token and the event."""

import json
import ssl
from contextlib import suppress
from http import HTTPStatus
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import BaseModel, ValidationError

from ...queries.uplinks import NEEDS_A_DECISION, fault_text
from ...rules.names import tidy
from ...rules.refusals import Refusal
from .deadline import Deadline
from .wire import FORMAT, FORMAT_HEADER, MOST_MEGABYTES

if TYPE_CHECKING:
    import httpx  # Slow to import, and most installations never mirror.

CONNECT_SECONDS, ANSWER_SECONDS = 8, 15
# A large update takes a while to send and to store, and so does a large answer to arrive.
BYTES_IN_AN_EXTRA_SECOND = 20_000
_MOST_ANSWERED = 8 * 2**20

Answer = TypeVar("Answer", bound=BaseModel)


class Fault(Refusal):
    """`code` is one of queries.uplinks.FAULTS, or else "stale" or "handed-back"."""

    status = 502

    def __init__(self, code: str, site: str, detail: str = "") -> None:
        is_worded = code not in ("stale", "handed-back")
        super().__init__(fault_text(code if is_worded else "busy", site, detail))
        self.code, self.detail = code, detail


class FarEnd:
    def __init__(self, site: str, token: str) -> None:
        self.site, self.token = site, token
        self._client: httpx.Client | None = None
        self._deadline = Deadline()

    def close(self) -> None:
        if self._client:
            self._client.close()

    def _connected(self) -> "httpx.Client":
        import httpx

        headers = {FORMAT_HEADER: str(FORMAT), "Accept-Encoding": "identity"}
        try:
            # Plain http is only for this computer, and a proxy must not be shown the token.
            self._client = self._client or httpx.Client(
                headers=headers, follow_redirects=False, trust_env=self.site.startswith("https:")
            )
        except OSError:  # SSL_CERT_FILE cannot be read.
            raise Fault("certificate", self.site) from None
        return self._client

    def ask(self, route: str, body: bytes | dict[str, Any], answer: type[Answer]) -> Answer:
        try:
            return answer.model_validate_json(self.send(route, body, _MOST_ANSWERED))
        except ValidationError:
            raise Fault("busy", self.site) from None

    def send(
        self, route: str, body: bytes | dict[str, Any], most: int = MOST_MEGABYTES * 2**20
    ) -> bytes:
        import httpx

        if not self.token:
            raise Fault("no-token", self.site)
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        seconds = ANSWER_SECONDS + len(content) / BYTES_IN_AN_EXTRA_SECOND
        kind = "application/gzip" if isinstance(body, bytes) else "application/json"
        try:
            # As long again for the answer as for the sending.
            with (
                self._deadline.running(CONNECT_SECONDS + 2 * seconds),
                self._connected().stream(
                    "POST",
                    f"{self.site}/api/v1/mirrors/{route}",
                    content=content,
                    headers={"Authorization": f"Bearer {self.token}", "Content-Type": kind},
                    timeout=httpx.Timeout(seconds, connect=CONNECT_SECONDS),
                    extensions={"trace": self._deadline.trace},
                ) as response,
            ):
                answered = self._read(response, most)
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            raise Fault(_why_unreachable(error), self.site) from None
        if response.status_code != HTTPStatus.OK:
            raise self._fault(response.status_code, answered)
        return answered

    def _read(self, response: "httpx.Response", most: int) -> bytes:
        answered = bytearray()
        self._deadline.restart(ANSWER_SECONDS)
        for chunk in response.iter_raw():
            answered += chunk
            self._deadline.extend(len(chunk) / BYTES_IN_AN_EXTRA_SECOND)
            if len(answered) > most:
                raise Fault("busy", self.site)
        if self._deadline.has_passed:  # An answer with no stated length seems whole when it is cut.
            raise Fault("busy", self.site)
        return bytes(answered)

    def _fault(self, status: int, answered: bytes) -> Fault:
        said = _Refused()
        with suppress(ValidationError):
            said = _Refused.model_validate_json(answered)
        if said.code in (
            *NEEDS_A_DECISION,
            "stale",
            "handed-back",
            "upgrade-here",
            "upgrade-there",
        ):
            return Fault(said.code, self.site)
        if HTTPStatus.MULTIPLE_CHOICES <= status < HTTPStatus.BAD_REQUEST:
            return Fault("redirect", self.site)
        if status == HTTPStatus.UNAUTHORIZED:
            return Fault("token", self.site)
        if status in (HTTPStatus.NOT_FOUND, HTTPStatus.METHOD_NOT_ALLOWED):
            return Fault("upgrade-there", self.site)
        if status in (400, 403, 409, 413, 422):
            return Fault("refused", self.site, tidy(said.detail.replace(self.token, ""))[:300])
        return Fault("busy", self.site)


class _Refused(BaseModel):
    code: str = ""
    detail: str = ""


def _why_unreachable(error: BaseException | None) -> str:
    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    return "certificate" if error else "unreachable"
