"""Tests skip when a program is missing, unless SCOREKEEPER_NO_SKIPS=1 says that none should be."""

import os
import re

import pytest

_MARKER_OF_FIXTURE = {
    "chromium": "browser",
    "webkit": "browser",
    "postgres_programs": "postgres",
    "django_db_setup": "database",
}
_PURE = re.compile(r"tests/(rules|draws|standings)/|scorekeeper/")
_NO_SKIPS = os.environ.get("SCOREKEEPER_NO_SKIPS") == "1"
_MISSING_TOOL = re.compile(
    r"No module named '(hypothesis|playwright|axe_playwright_python|polib|selenium)'"
)


def missing(reason):
    if _NO_SKIPS:
        pytest.fail(f"{reason}, and SCOREKEEPER_NO_SKIPS is set", pytrace=False)
    pytest.skip(reason)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    """With only requirements.txt installed, a file that needs more is skipped, not an error."""
    report = yield
    if report.failed and not _NO_SKIPS and (tool := _MISSING_TOOL.search(str(report.longrepr))):
        report.outcome = "skipped"
        report.longrepr = (str(collector.path), 1, f"Needs {tool[1]}, from requirements-dev.txt")
    return report


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        for fixture, marker in _MARKER_OF_FIXTURE.items():
            if fixture in getattr(item, "fixturenames", ()):
                item.add_marker(marker)
        if item.get_closest_marker("django_db"):
            item.add_marker("database")
        if _PURE.match(item.nodeid):
            item.add_marker("pure")
