from dataclasses import dataclass


@dataclass(frozen=True)
class Capacity:
    """How many streams a process keeps open, and how many more for referees and organizers."""

    viewers: int
    reserve: int

    def has_room(self, streams: int, *, for_staff: bool) -> bool:
        return streams < self.viewers + (self.reserve if for_staff else 0)
