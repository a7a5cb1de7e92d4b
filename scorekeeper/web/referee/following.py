"""Where a device lies at a meeting: at the boards of the link that it opened last.

It may hold many links, or be signed in, so its rights do not say where it is. Only another link
changes its boards.
"""

from dataclasses import asdict, dataclass, field

from django.http import HttpRequest

_SESSION_KEY = "following"


@dataclass
class Following:
    meeting_id: int
    boards: list[int]  # none for the whole hall
    # The slug of the division that it was led to, and whether its referee picked that.
    division: str = ""
    is_picked: bool = False
    # What there was to pick from then: see queries.meetings.boards.ready_on.
    offered: dict[str, bool] = field(default_factory=dict)

    def keep(self, request: HttpRequest) -> None:
        if request.session.get(_SESSION_KEY) != asdict(self):
            request.session[_SESSION_KEY] = asdict(self)


def following_at(request: HttpRequest, meeting_id: int | None) -> Following | None:
    kept = request.session.get(_SESSION_KEY) if meeting_id else None
    return Following(**kept) if kept and kept["meeting_id"] == meeting_id else None


def stop_following(request: HttpRequest) -> None:
    request.session.pop(_SESSION_KEY, None)
