import pytest

from .pages import Browser


@pytest.fixture
def olga(client, organizer):
    """The organizer's browser, without JavaScript."""
    return Browser(client, organizer)
