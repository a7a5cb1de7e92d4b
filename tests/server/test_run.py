"""run.py, in a copy of its own with nothing to download."""

import os
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import version

import pytest

from run import why_it_failed
from tests.harness.servers import ROOT


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a checkout")
    shutil.copy(ROOT / "run.py", folder)
    (folder / "manage.py").write_text("import sys; print(*sys.argv[1:]); sys.exit(7)")
    return folder


def run(checkout, requirements, *arguments):
    (checkout / "requirements.txt").write_text(f"--no-index\n{requirements}\n")
    command = [sys.executable, checkout / "run.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def test_it_installs_once_and_again_only_when_the_requirements_change(checkout):
    runs = [run(checkout, requirements) for requirements in ("pip>=1", "pip>=1", "pip>=2")]
    assert ["Installing" in each.stderr for each in runs] == [True, False, True]
    assert [each.stdout for each in runs] == ["serve\n"] * 3


def test_options_alone_go_to_serve_and_a_commands_status_comes_back(checkout):
    assert run(checkout, "pip", "--port", "1").stdout == "serve --port 1\n"
    result = run(checkout, "pip", "standings", "demo")
    assert (result.stdout, result.returncode) == ("standings demo\n", 7)


def test_a_failed_install_is_explained_and_tried_again(checkout):
    for _ in range(2):
        result = run(checkout, "./no-such-wheel.whl")
        assert "Could not install" in result.stderr
        assert (result.stdout, result.returncode) == ("", 1)


def test_a_package_that_is_not_built_for_this_python_is_not_blamed_on_the_internet(checkout):
    said = run(checkout, "psycopg-binary>=3").stderr.splitlines()[-1]
    assert "psycopg-binary is not ready-made for this Python" in said


def test_32_bit_windows_does_without_what_only_postgresql_needs(checkout):
    (checkout / "requirements.txt").write_text("--no-index\npsycopg-binary>=3\npip\n")
    script = "import run; run.sysconfig.get_platform = lambda: 'win32'; run.main(['check'])"
    result = subprocess.run([sys.executable, "-c", script], cwd=checkout, capture_output=True)
    assert result.stdout.split() == [b"check"]


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        (
            "WARNING: Retrying (Retry(total=0)) after connection broken by 'NewConnectionError'\n"
            "ERROR: No matching distribution found for a2wsgi<2,>=1.10",
            "internet",
        ),
        (
            "Collecting django\nCollecting uvloop<1\nerror: subprocess-exited-with-error",
            "uvloop is",
        ),
        ("ERROR: Could not install packages: [Errno 28] No space left on device", "disk is full"),
        ("ERROR: Could not install packages: [WinError 5] Access is denied", "lines above"),
    ],
)
def test_the_cause_of_a_failed_install_is_named(output, cause):
    assert cause in why_it_failed(output)


@pytest.mark.skipif(os.name != "posix", reason="It is a shell script")
def test_the_file_for_macos_serves_and_opens_the_browser_from_any_folder(checkout, tmp_path):
    run(checkout, "pip")
    launcher = shutil.copy(ROOT / "start-mac.command", checkout)
    path = {**os.environ, "PATH": f"{checkout}/.venv/bin:{os.environ['PATH']}"}
    result = subprocess.run([launcher], cwd=tmp_path, env=path, capture_output=True, text=True)
    assert result.stdout == "serve --open\n"


def test_the_file_for_windows_has_the_line_ends_that_cmd_needs():
    script = (ROOT / "start-windows.bat").read_bytes()
    assert script.count(b"\n") == script.count(b"\r\n") > 0


def test_the_uvicorn_whose_insides_the_server_uses_is_the_only_one_allowed():
    assert f"uvicorn=={version('uvicorn')}" in (ROOT / "requirements.txt").read_text().split()


def test_an_old_python_is_told_so():
    script = "import sys, run; sys.version_info = (3, 9); run.main(['check'])"
    result = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True
    )
    assert "needs Python 3.11" in result.stderr


def test_the_requirements_are_the_wheels_and_pytest_django():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    *shared, last = [line for line in lines if not line.startswith("#")]
    assert shared == project["dependencies"]
    assert last.startswith("pytest-django")
