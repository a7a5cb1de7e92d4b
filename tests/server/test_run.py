"""run.py, in a copy of its own with nothing to download."""

import shutil
import subprocess
import sys
import tomllib

import pytest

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
