"""Installs a wheel or a git URL into a new environment, and runs the demo outside the checkout."""

import re
import signal
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import ProxyHandler, Request, build_opener

ASSET = re.compile(r'(?:href|src)="(/static/[^"]+)"')
IMPORT = re.compile(r"""(?:from|import)\s+["'](\.[^"']+)["']""")


def fetch(url: str, language: str = "en") -> str:
    request = Request(url, headers={"Accept-Language": language})
    with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
        return str(response.read().decode(errors="replace"))


def check_pages(links: list[str]) -> None:
    waiting = [urljoin(link, path) for link in links for path in ASSET.findall(fetch(link))]
    served = set()
    while waiting:
        if (url := waiting.pop()) not in served:
            waiting += [urljoin(url, path) for path in IMPORT.findall(fetch(url))]
            served.add(url)
    for ending in (".css", "/live.js", "/htmx-2.min.js"):
        assert any(url.endswith(ending) for url in served), f"No page loads {ending}"
    print(f"{len(links)} pages and {len(served)} styles, scripts and images are served.")


def check_languages(link: str) -> None:
    # Django has none of these words, so they can only come from the catalogs that were installed.
    for language, disc in (("es", "ficha"), ("eu", "fitxa"), ("hu", "korong")):
        assert disc in fetch(urljoin(link, "/rules/"), language), f"No rules in {language}"
    print("The rules are served in Spanish, Basque and Hungarian.")


def main(source: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True)
        programs = Path(folder, "bin")
        pip = [programs / "pip", "install", "--quiet", "--disable-pip-version-check", source]
        subprocess.run(pip, check=True)
        command = [str(programs / "scorekeeper"), "demo", "--host", "127.0.0.1", "--port", "0"]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as demo:
            try:
                assert demo.stdout
                links = []
                for line in demo.stdout:
                    links += re.findall(r"^  \w+ +(http://\S+)", line)
                    if "Ctrl-C" in line:
                        break
                assert len(links) == 9, f"Five roles, three pages and a photo are due: {links}"
                check_pages(links)
                check_languages(links[0])
            finally:
                demo.send_signal(signal.SIGTERM)
        assert demo.returncode == 0, f"The demo ended with status {demo.returncode}"


if __name__ == "__main__":
    main(sys.argv[1])
