import pytest

from .scene import Caller, Scene


@pytest.fixture
def scene(actor):
    return Scene(actor, "ours")


@pytest.fixture
def owner(organizer):
    return Caller.signed_in(organizer)
