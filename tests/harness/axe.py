"""The accessibility checker."""

import pytest

from .skips import missing


@pytest.fixture
def axe():
    try:
        from axe_playwright_python.sync_playwright import Axe
    except ImportError:
        missing("axe-playwright-python is not installed")
    return Axe()


def serious_faults(axe, page, **options):
    violations = axe.run(page, options={"resultTypes": ["violations"], **options}).response
    return [
        (violation["id"], violation["nodes"][0]["html"][:200])
        for violation in violations["violations"]
        if violation["impact"] in ("serious", "critical")
    ]
