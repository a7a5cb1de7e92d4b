"""WebKitGTK, which shares Safari's engine, on a screen of its own. It has a mouse, but no touch."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from .skips import missing


@contextmanager
def _screen(xvfb):
    """Gives a DISPLAY. Xvfb picks a free one, and prints its number when it is ready."""
    command = [xvfb, "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            number = process.stdout.readline().strip()
            assert number, "Xvfb did not start"
            yield f":{number}"
        finally:
            process.terminate()


@pytest.fixture
def webkit(tmp_path):
    """A Selenium driver. Its browser knows no hall.test, so give it `server.local_url`."""
    try:
        from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService
    except ImportError:
        missing("Selenium is not installed")
    driver_path, xvfb = shutil.which("WebKitWebDriver"), shutil.which("Xvfb")
    browser = max(Path("/usr/lib").glob("*/webkit*gtk-*/MiniBrowser"), default=None)
    if not (driver_path and xvfb and browser):
        missing("WebKit needs the packages webkit2gtk-driver and xvfb")

    # Given both paths, Selenium looks for nothing and downloads nothing.
    options = WebKitGTKOptions()
    options.binary_location = str(browser)
    options.add_argument("--automation")
    with _screen(xvfb) as display:
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(tmp_path),
            "LANG": "C.UTF-8",
            "DISPLAY": display,
            "NO_AT_BRIDGE": "1",
            # With no graphics card, compositing is most of the work.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        with WebKitGTK(options, WebKitGTKService(driver_path, env=environment)) as driver:
            driver.set_window_rect(0, 0, 1024, 820)
            yield driver
