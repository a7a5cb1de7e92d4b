import pytest
from django.utils import translation

from scorekeeper.access.actors import as_organizer
from scorekeeper.models import Organizer


@pytest.fixture
def organizer(db):
    return Organizer.objects.create_user("olga", password="a long test password")


@pytest.fixture
def actor(organizer):
    return as_organizer(organizer)


@pytest.fixture
def desk(actor):
    """The organizer as the desk's pages see them: asked about every effect."""
    return actor.sitting_at_the_desk()


@pytest.fixture
def stranger(db):
    """An organizer of nothing that the test makes."""
    return Organizer.objects.create_user("sven", password="a long test password")


@pytest.fixture(autouse=True)
def _in_english():
    """The test client leaves its last request's language active."""
    translation.deactivate()
