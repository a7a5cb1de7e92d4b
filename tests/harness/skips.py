"""Tests skip when a program is missing, unless SCOREKEEPER_NO_SKIPS=1 says that none should be."""

import os

import pytest

_MARKER_OF_FIXTURE = {"chromium": "browser", "postgres_programs": "postgres"}


def missing(reason):
    if os.environ.get("SCOREKEEPER_NO_SKIPS") == "1":
        pytest.fail(f"{reason}, and SCOREKEEPER_NO_SKIPS is set", pytrace=False)
    pytest.skip(reason)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        for fixture, marker in _MARKER_OF_FIXTURE.items():
            if fixture in getattr(item, "fixturenames", ()):
                item.add_marker(marker)
