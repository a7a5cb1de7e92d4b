"""Splits text into cells, working out what separates them."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

# Each line is one cell.
LINES = "lines"
SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", LINES: "\n"}

# How many of a row's cells are headings, if that row could be the header; otherwise 0.
HeaderTest = Callable[[Sequence[str]], int]

HEADER_DEPTH = 30


def records(text: str, separator: str) -> Iterator[list[str]]:
    """Unlike the csv module, this allows spaces around quotes, and takes a stray quote as text.

    >>> list(records('"Lark, Elm" ;"a ""b"" c"\\n"Big" Al;"7', ";"))
    [['Lark, Elm', 'a "b" c'], ['"Big" Al', '"7']]
    """
    if '"' not in text:
        yield from (line[0].split(separator) for line in re.finditer(r"(?m)^.*$", text))
        return
    ends = re.escape(separator) + r"\n"
    cell = re.compile(rf'(?: *+"((?:[^"]++|"")*+)" *+|([^{ends}]*+))([{ends}]|\Z)')
    row = []
    for found in cell.finditer(text):
        quoted, plain, end = found.groups()
        row.append(plain if quoted is None else quoted.replace('""', '"'))
        if end in ("\n", ""):
            yield row
            row = []
        if not end:
            return


def likeliest_separator(text: str, header_test: HeaderTest) -> str:
    """The separator that reveals a header, or else the one that most lines contain."""

    def merit(name: str) -> tuple[int, bool, float]:
        read = records(text[:100_000], SEPARATORS[name])
        rows = list(islice((row for row in read if "".join(row).strip()), 200))
        headings, header = max(
            ((header_test(row[:500]), row) for row in rows[:HEADER_DEPTH]),
            key=lambda tested: tested[0],
            default=(0, []),
        )
        if name == LINES:
            return headings, False, 0.5
        widths = Counter(len(row) for row in rows if len(row) > 1)
        share = widths.total() / max(len(rows), 1)
        if headings:
            # Under a header of one cell, a comma is part of a name.
            return (headings, True, share) if len(header) > 1 else (0, False, 0)
        # No name has a tab in it, and few have a semicolon.
        return 0, name != "comma" and share > (0 if name == "tab" else 0.3), share

    return max([LINES, *SEPARATORS], key=merit)
