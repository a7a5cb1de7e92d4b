"""An update as bytes: gzip of JSON lines. The first is the head, and each other holds some rows.

Rows have the columns of the latest archive, so both ends must have the same version of that.
"""

import json
import math
import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from pydantic import BaseModel, Field

from ...models import Disc, Match, Meeting, Player, Tournament
from ...models.meeting import MOST_DIVISIONS
from ...models.mirrored import LONGEST_PLACE
from ...rules.names import tidy
from ...rules.refusals import Invalid, TooLarge
from ...services.mirroring.updates import MATCH_PARTS, SETUP_PARTS, TournamentUpdate, Update
from ..archives.reading import checked_value
from ..archives.versions import MEETING_VERSIONS, MODELS, VERSIONS, fields_of
from ..archives.writing import as_text

FORMAT = max(VERSIONS)
FORMAT_HEADER = "Scorekeeper-Format"
MOST_MEGABYTES, MOST_UNPACKED_MEGABYTES = 64, 256

_CLOCK = ("clock_ends_at", "clock_seconds_left", "clock_slot")
TOURNAMENT_FIELDS = fields_of("tournament") | {n: Tournament._meta.get_field(n) for n in _CLOCK}
MEETING_FIELDS = {
    name: Meeting._meta.get_field(name) for name in MEETING_VERSIONS[max(MEETING_VERSIONS)].split()
}
# The log and the desk's alerts stay in the hall.
_SENT = (Player, *SETUP_PARTS, Match, *MATCH_PARTS, Disc)
FIELDS = {model: list(fields_of(part).values()) for part, model in MODELS.items() if model in _SENT}

# Encoding holds the interpreter, and a referee may be waiting for it.
_ROWS_IN_A_LINE = 1000

Short = Annotated[str, Field(max_length=64, pattern=r"^[\w:.+-]*$")]
Id = Annotated[int, Field(gt=0, lt=2**63)]


class TournamentHead(BaseModel):
    uid: UUID
    settings: dict[str, Any] | None = None
    digests: dict[Short, Short] = {}
    gone: list[Id] = []
    mark: tuple[Id, Short] | tuple[()] = ()
    restamps: bool = False
    seasons: list[Short] = Field([], max_length=500)
    far_ids: dict[Short, dict[Short, Id]] = {}


class Head(BaseModel):
    uid: UUID
    key: Short = ""
    base: Short = ""
    run_at: str = Field("", max_length=LONGEST_PLACE)
    replaces: bool = False
    hands_back: bool = False
    meeting: dict[str, Any] | None = None
    tournaments: list[TournamentHead] = Field(max_length=MOST_DIVISIONS)


# Which of the head's tournaments they belong to, their model, and the rows, each with its id first.
Rows = tuple[int, Any, Sequence[Sequence[Any]]]


def columns_of(model: Any) -> list[str]:
    """A disc goes without its id."""
    return ["id"] * (model is not Disc) + [field.attname for field in FIELDS[model]]


def packed(head: dict[str, Any], rows: Iterable[Rows]) -> bytes:
    packer = zlib.compressobj(level=5, wbits=31)
    lines = (
        [index, model._meta.model_name, own[start : start + _ROWS_IN_A_LINE]]
        for index, model, own in rows
        for start in range(0, len(own), _ROWS_IN_A_LINE)
    )
    pieces = [packer.compress(_line(line)) for some in ([head], lines) for line in some]
    return b"".join([*pieces, packer.flush()])


def _line(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":"), default=as_text).encode() + b"\n"


def unpacked(data: bytes) -> Update:
    """Checks each value by itself. Whether they fit together is seen as the update is applied."""
    try:
        lines = _lines(data)
        head = Head.model_validate(next(lines))
        tournaments = list(map(_tournament, head.tournaments))
        for index, part, rows in lines:
            _add(tournaments[index], MODELS[part], rows)
        meeting = None if head.meeting is None else _settings(head.meeting, MEETING_FIELDS)
        uids = [each.uid for each in tournaments]
        if len({*uids}) < len(uids) or (head.uid in uids if meeting else uids != [head.uid]):
            raise ValueError
    except (*_NONSENSE, StopIteration) as error:
        raise Invalid(_("That is not an update, or it has been cut short.")) from error
    said = (head.key, head.base, tidy(head.run_at), head.replaces, head.hands_back)
    return Update(head.uid, *said, meeting, tournaments)


_NONSENSE = (
    zlib.error,
    ValueError,
    TypeError,
    LookupError,
    ArithmeticError,
    RecursionError,
    ValidationError,
)


def _lines(data: bytes) -> Iterator[Any]:
    unpacker = zlib.decompressobj(wbits=31)
    text = unpacker.decompress(data, MOST_UNPACKED_MEGABYTES * 2**20)
    if unpacker.unconsumed_tail:
        message = _("That is too large to send. The limit is %(size)d MB.")
        raise TooLarge(message % {"size": MOST_UNPACKED_MEGABYTES})
    if not unpacker.eof:
        raise ValueError
    return map(json.loads, text.splitlines())


def _settings(given: dict[str, Any], fields: dict[str, Any]) -> dict[str, Any]:
    return {name: checked_value(field, given[name]) for name, field in fields.items()}


def _tournament(head: TournamentHead) -> TournamentUpdate:
    settings = None if head.settings is None else _settings(head.settings, TOURNAMENT_FIELDS)
    said = (head.digests, head.gone, list(head.mark), head.restamps, head.seasons, head.far_ids)
    columns = {model: columns_of(model)[1:] for model in FIELDS}
    return TournamentUpdate(head.uid, settings, *said, columns)


def _add(update: TournamentUpdate, model: Any, rows: list[list[Any]]) -> None:
    columns = list(zip(*rows, strict=True))
    ids = () if model is Disc else columns.pop(0)
    checked = [_column(field, own) for field, own in zip(FIELDS[model], columns, strict=True)]
    if model is Disc:
        update.discs += zip(*checked, strict=True)
        return
    if {*map(type, ids)} != {int}:
        raise ValueError
    names, own = update.columns[model], update.rows.setdefault(model, {})
    for number, *values in zip(ids, *checked, strict=True):
        own[number] = model(**dict(zip(names, values, strict=True)))


def _column(field: Any, values: Sequence[Any]) -> Sequence[Any]:
    """Most columns hold a few values many times over, so each is checked once."""
    kind = field.get_internal_type()
    if kind == "JSONField":
        return [checked_value(field, value) for value in values]
    if kind == "FloatField" or field.is_relation:
        allowed = {int} if field.is_relation else {int, float}
        given = [value for value in values if value is not None or not field.null]
        if not ({*map(type, given)} <= allowed and all(map(math.isfinite, given))):
            raise ValueError
        return values
    if len({*map(type, values)} - {type(None)}) > 1:  # Or 1 would pass for True.
        raise ValueError
    checked = {value: checked_value(field, value) for value in set(values)}
    return list(map(checked.__getitem__, values))
