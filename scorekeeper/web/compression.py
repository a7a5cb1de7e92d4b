import re

_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))")


def accepts_gzip(accept_encoding: str) -> bool:
    return bool(_GZIP.search(accept_encoding))
