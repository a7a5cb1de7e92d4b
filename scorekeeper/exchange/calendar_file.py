"""An event as an iCalendar file."""

from datetime import UTC, date, datetime, timedelta

from django.utils import timezone


def calendar_file(
    name: str, start: date, last_day: date, venue: str, description: str, url: str
) -> bytes:
    """A `start` with no time is for whole days. Nobody knows at what time play will end."""
    from icalendar import Calendar, Event

    event = Event()
    # The address, so that a calendar takes a second download for the same event.
    own = {"uid": url, "url": url, "summary": name, "location": venue, "description": description}
    for key, value in own.items():
        if value:
            event.add(key, value)
    event.add("dtstamp", timezone.now())
    if isinstance(start, datetime):
        event.add("dtstart", start.astimezone(UTC))
    else:
        event.add("dtstart", start)
        event.add("dtend", min(last_day, date.max - timedelta(1)) + timedelta(1))
    calendar = Calendar()
    calendar.add("prodid", "-//Crokinole Scorekeeper//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    return bytes(calendar.to_ical())
